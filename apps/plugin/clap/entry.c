// What a host finds in the file. Each layout of channels is a plugin of its own, since few hosts let a person choose
// among a plugin's port configurations.
#include "base/numbers.h"
#include "plugin/clap/plugin.h"
#include "plugin/common/hosted_player.h"

#include <string.h>

typedef struct layout {
    clap_plugin_descriptor_t descriptor;
    size_t inputs, outputs;
} layout;

#define DESCRIPTOR(id, name, channels)                                                                                \
    {                                                                                                                 \
        CLAP_VERSION_INIT, id, name, PLUGIN_VENDOR, "", "", "", PLUGIN_VERSION, "Plays neural models of guitar amps", \
            (const char *[])                                                                                          \
        {                                                                                                             \
            CLAP_PLUGIN_FEATURE_AUDIO_EFFECT, CLAP_PLUGIN_FEATURE_DISTORTION, channels, NULL                          \
        }                                                                                                             \
    }

// Projects hold these ids, so they must never change.
static const layout LAYOUTS[] = {
    {DESCRIPTOR("org.tonewright.mono", MONO_NAME, CLAP_PLUGIN_FEATURE_MONO), 1, 1},
    {DESCRIPTOR("org.tonewright.stereo", STEREO_NAME, CLAP_PLUGIN_FEATURE_STEREO), 2, 2},
    {DESCRIPTOR("org.tonewright.mono-to-stereo", MONO_TO_STEREO_NAME, CLAP_PLUGIN_FEATURE_STEREO), 1, 2},
};

static uint32_t count_plugins(const clap_plugin_factory_t *factory)
{
    (void)factory;
    return TW_COUNT_OF(LAYOUTS);
}

static const clap_plugin_descriptor_t *describe_plugin(const clap_plugin_factory_t *factory, uint32_t index)
{
    return index < count_plugins(factory) ? &LAYOUTS[index].descriptor : NULL;
}

static const clap_plugin_t *create_plugin(const clap_plugin_factory_t *factory, const clap_host_t *host, const char *id)
{
    for (const layout *each = LAYOUTS; each != LAYOUTS + count_plugins(factory); each++) {
        if (strcmp(id, each->descriptor.id) == 0 && clap_version_is_compatible(host->clap_version)) {
            return create_instance(host, &each->descriptor, each->inputs, each->outputs);
        }
    }
    return NULL;
}

static bool init(const char *path)
{
    (void)path;
    return true;
}

static void deinit(void)
{
}

static const void *get_factory(const char *id)
{
    static const clap_plugin_factory_t factory = {count_plugins, describe_plugin, create_plugin};
    return strcmp(id, CLAP_PLUGIN_FACTORY_ID) == 0 ? &factory : NULL;
}

const clap_plugin_entry_t clap_entry = {CLAP_VERSION_INIT, init, deinit, get_factory};
