// What a host finds in the file: a factory with a class for each layout of channels. They differ only in how they
// start, which is all that counts in a host that never asks for other channels, such as Ardour.
#include "base/numbers.h"
#include "plugin/common/hosted_player.h"
#include "plugin/vst3/plugin.h"

#include <stdlib.h>

enum { UNICODE_STRINGS = 0x10, MANY_INSTANCES = 0x7FFFFFFF };

typedef struct layout {
    struct v3_class_info_2 info;
    size_t inputs, outputs;
} layout;

#define CLASS_INFO(id_end, name)                                                                          \
    {                                                                                                     \
        V3_ID(0x546F6E65, 0x77726967, 0x6874A1C4, id_end), MANY_INSTANCES, "Audio Module Class", name, 0, \
            "Fx|Distortion", PLUGIN_VENDOR, PLUGIN_VERSION, "VST 3.7.4"                                   \
    }

// Projects hold these ids, so they must never change.
static const layout LAYOUTS[] = {
    {CLASS_INFO(0x5E0D3B72, MONO_NAME), 1, 1},
    {CLASS_INFO(0x5E0D3B73, STEREO_NAME), 2, 2},
    {CLASS_INFO(0x5E0D3B74, MONO_TO_STEREO_NAME), 1, 2},
};

static v3_result V3_API get_factory_info(void *self, struct v3_factory_info *info)
{
    (void)self;
    *info = (struct v3_factory_info){.vendor = PLUGIN_VENDOR, .flags = UNICODE_STRINGS};
    return V3_OK;
}

static int32_t V3_API count_classes(void *self)
{
    (void)self;
    return TW_COUNT_OF(LAYOUTS);
}

static v3_result copy_class_info(void *self, int32_t index, void *info, size_t size)
{
    if (index < 0 || index >= count_classes(self)) {
        return V3_INVALID_ARG;
    }
    memcpy(info, &LAYOUTS[index].info, size);
    return V3_OK;
}

/// The older description is the start of the newer.
static v3_result V3_API get_class_info(void *self, int32_t index, struct v3_class_info *info)
{
    return copy_class_info(self, index, info, sizeof *info);
}

static v3_result V3_API get_class_info_2(void *self, int32_t index, struct v3_class_info_2 *info)
{
    return copy_class_info(self, index, info, sizeof *info);
}

static const layout *find_layout(const v3_tuid class_id)
{
    for (size_t i = 0; i < TW_COUNT_OF(LAYOUTS); i++) {
        if (v3_tuid_match(class_id, LAYOUTS[i].info.class_id)) {
            return &LAYOUTS[i];
        }
    }
    return NULL;
}

static v3_result V3_API create(void *self, const v3_tuid class_id, const v3_tuid interface_id, void **instance)
{
    (void)self;
    *instance = NULL;
    const layout *found = find_layout(class_id);
    if (found == NULL) {
        return V3_NO_INTERFACE;
    }
    void *component = create_instance(found->inputs, found->outputs);
    if (component == NULL) {
        return V3_NOMEM;
    }
    const v3_result result = object_query(component, interface_id, instance);
    object_unref(component);
    return result;
}

struct v3_plugin_factory **GetPluginFactory(void);
bool ModuleEntry(void *library);
bool ModuleExit(void);

struct v3_plugin_factory **GetPluginFactory(void)
{
    static const struct v3_plugin_factory_2 functions = {OBJECT_FUNCTIONS,
                                                         .get_factory_info = get_factory_info,
                                                         .num_classes = count_classes,
                                                         .get_class_info = get_class_info,
                                                         .create_instance = create,
                                                         .get_class_info_2 = get_class_info_2};
    vst3_object *factory = calloc(1, sizeof *factory);
    if (factory == NULL) {
        return NULL;
    }
    factory->references = 1;
    factory->destroy = free;
    add_interface(factory, v3_plugin_factory_2_iid, &functions);
    return add_interface(factory, v3_plugin_factory_iid, &functions);
}

bool ModuleEntry(void *library)
{
    (void)library;
    return true;
}

bool ModuleExit(void)
{
    return true;
}
