// The plugin's saved state, through the functions that a host calls.
#include "base/numbers.h"
#include "fuzz/contracts.h"
#include "fuzz/model_playing.h"
#include "fuzz/model_repair.h"
#include "fuzz/state_input.h"
#include "plugin/lv2/ports.h"
#include "support/tiny_models.h"

#include <lv2/atom/atom.h>
#include <lv2/log/log.h>
#include <lv2/state/state.h>
#include <math.h>

enum { KEYS = sizeof STATE_LETTERS, FRAMES = 100 };

/// By URID, which is a letter's place counted from 1.
typedef struct state {
    written values[KEYS];
    LV2_URID types[KEYS];
} state;

static LV2_URID map_uri(LV2_URID_Map_Handle handle, const char *uri)
{
    (void)handle;
    static const char *known[100] = {NULL, STATE_URIS};
    LV2_URID id = 1;
    while (known[id] != NULL && strcmp(known[id], uri) != 0) {
        id++;
    }
    REQUIRE(id + 1 < TW_COUNT_OF(known));
    known[id] = known[id] != NULL ? known[id] : strdup(uri);
    return id;
}

static LV2_URID id_of(uint8_t letter)
{
    const char *found = memchr(STATE_LETTERS, letter, KEYS - 1);
    return 1 + (found != NULL ? (LV2_URID)(KEYS - 1 - strlen(found)) : letter % (KEYS - 1U));
}

static size_t messages;

LV2_LOG_FUNC(3, 0)
static int check_message(LV2_Log_Handle handle, LV2_URID type, const char *format, va_list arguments)
{
    (void)handle, (void)type;
    char line[4096];
    const int length = vsnprintf(line, sizeof line, format, arguments);
    REQUIRE(length > 0 && strcspn(line, "\n\r\x1B") == (size_t)length - 1);
    messages++;
    return length;
}

/// Whatever path a state names, the plugin is led to one of the harness's own files.
static char *confine_path(LV2_State_Map_Path_Handle handle, const char *path)
{
    (void)handle;
    static const char wave[] =
        "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\xBB\0\0\0\x77\1\0\2\0\x10\0data\4\0\0\0\0\x40\0\x20";
    static FILE *files[2];
    static temporary_path paths[2];
    if (files[0] == NULL) {
        char *model = unquote(WAVENET(""));
        paths[0] = write_temporary(bytes_of_text(model), &files[0]);
        paths[1] = write_temporary((tw_bytes){(const uint8_t *)wave, sizeof wave - 1}, &files[1]);
        free(model);
    }
    return strdup(paths[strstr(path, "wav") != NULL || strcmp(path, paths[1].text) == 0].text);
}

static char *keep_path(LV2_State_Map_Path_Handle handle, const char *path)
{
    (void)handle;
    return strdup(path);
}

static LV2_URID_Map map = {NULL, map_uri};
static LV2_Log_Log logger = {NULL, NULL, check_message};
static LV2_State_Map_Path mapping = {NULL, keep_path, confine_path};
static const LV2_Feature OFFERS[] = {{LV2_URID__map, &map}, {LV2_LOG__log, &logger}, {LV2_STATE__mapPath, &mapping}};
static const LV2_Feature *const FEATURES[] = {&OFFERS[0], &OFFERS[1], &OFFERS[2], NULL};

static LV2_State_Status store(LV2_State_Handle handle, uint32_t key, const void *value, size_t size, uint32_t type,
                              uint32_t flags)
{
    (void)flags;
    state *saved = handle;
    REQUIRE(key < KEYS);
    free(saved->values[key].data);
    saved->values[key] = (written){present_file((tw_bytes){value, size}), size};
    saved->types[key] = type;
    return LV2_STATE_SUCCESS;
}

static const void *retrieve(LV2_State_Handle handle, uint32_t key, size_t *size, uint32_t *type, uint32_t *flags)
{
    const state *saved = handle;
    REQUIRE(key < KEYS);
    *size = saved->values[key].size;
    *type = saved->types[key];
    *flags = LV2_STATE_IS_POD;
    // As in Carla, a value lasts only until the next is retrieved.
    static uint8_t *latest;
    free(latest);
    latest = saved->values[key].data != NULL ? present_file(bytes_of(saved->values[key])) : NULL;
    return latest;
}

static void free_state(state *saved)
{
    for (size_t key = 0; key < KEYS; key++) {
        free(saved->values[key].data);
    }
}

static state parse_state(tw_bytes text)
{
    state parsed = {0};
    for (size_t start = 0, end = 0; end < text.size; end++) {
        if (end >= start + 2 && tw_bytes_start_with(tw_bytes_from(text, end), STATE_SEPARATOR)) {
            store(&parsed, id_of(text.data[start]), text.data + start + 2, end - start - 2, id_of(text.data[start + 1]),
                  0);
            start = end + strlen(STATE_SEPARATOR);
        }
    }
    return parsed;
}

/// Also repairs its checksum.
static bool can_afford_file(written file)
{
    seal_model(file);
    tw_model *model = NULL;
    const bool affordable =
        tw_model_load_memory(file.data, file.size, NULL, &model, NULL) != TW_OK || can_afford(model);
    tw_model_free(model);
    return affordable;
}

static void play(const LV2_Descriptor *plugin, LV2_Handle instance)
{
    static float samples[FRAMES];
    rng_fill(&dice, samples, FRAMES, 1);
    plugin->connect_port(instance, PORT_IN, samples);
    plugin->connect_port(instance, PORT_OUT, samples);
    plugin->run(instance, FRAMES);
    for (size_t i = 0; i < FRAMES; i++) {
        REQUIRE(isfinite(samples[i]));
    }
}

static bool names_a_file(const state *given)
{
    bool found = false;
    for (const char *letter = "mpcsxyz"; *letter != '\0'; letter++) {
        found = found || given->values[id_of((uint8_t)*letter)].data != NULL;
    }
    return found;
}

/// A rig could name any file of this machine, or hold a costly model. Its files have a fuzzer of their own.
static bool has_no_files(written rig)
{
    tw_rig_file *sound = NULL;
    bool empty = true;
    if (rig.data != NULL && tw_rig_file_load_memory(rig.data, rig.size, NULL, &sound, NULL) == TW_OK) {
        for (size_t slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
            empty = empty && tw_rig_file_slot(sound, (tw_file_slot)slot) == NULL;
        }
    }
    tw_rig_file_free(sound);
    return empty;
}

static void check_restoring(const LV2_Descriptor *plugin, LV2_Handle instance, state *given)
{
    const LV2_State_Interface *states = plugin->extension_data(LV2_STATE__interface);
    state before = {0};
    char *filter = unquote(FILTER(""));
    store(&before, id_of('M'), filter, strlen(filter), id_of('#'), 0);
    free(filter);
    REQUIRE(states->restore(instance, retrieve, &before, 0, FEATURES) == LV2_STATE_SUCCESS);
    plugin->activate(instance);
    play(plugin, instance);

    messages = 0;
    const bool restored = states->restore(instance, retrieve, given, 0, FEATURES) == LV2_STATE_SUCCESS;
    REQUIRE(restored || messages > 0);
    play(plugin, instance);

    // It saves what it can restore, or else the very bytes that it refused, unless they only named a bad file.
    state after = {0};
    REQUIRE(states->save(instance, store, &after, 0, FEATURES) == LV2_STATE_SUCCESS);
    bool kept = !restored;
    for (const char *letter = "MPCRAv"; *letter != '\0'; letter++) {
        const LV2_URID key = id_of((uint8_t)*letter);
        kept = kept && (given->types[key] == id_of('/') ||
                        same_bytes(bytes_of(given->values[key]), bytes_of(after.values[key])));
    }
    REQUIRE(restored || kept || names_a_file(given));
    REQUIRE(kept || rng_chance(&dice, 0.75) ||
            states->restore(instance, retrieve, &after, 0, FEATURES) == LV2_STATE_SUCCESS);
    free_state(&before);
    free_state(&after);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    // Starting one is slow, so it is kept. Each input begins by restoring the same state.
    static LV2_Handle instance;
    const LV2_Descriptor *plugin = lv2_descriptor(0);
    instance = instance != NULL ? instance : plugin->instantiate(plugin, 48000, "", FEATURES);
    REQUIRE(instance != NULL);

    const written text = begin_input(data, size);
    state given = parse_state(bytes_of(text));
    const bool built_in = given.values[id_of('M')].data == NULL && given.values[id_of('m')].size < 2;
    if (has_no_files(given.values[id_of('R')]) && can_afford_file(given.values[id_of('M')]) &&
        can_afford_file(given.values[id_of('P')]) && (!built_in || rng_chance(&dice, 0.1))) {
        check_restoring(plugin, instance, &given);
    }
    free_state(&given);
    free(text.data);
    return 0;
}
