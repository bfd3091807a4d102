// Reading an editor's voice file: JSON with each array as the hex of its floats. An array may also be a list of
// numbers, and the file may be what `tonewright voice show --json` prints.
#include "bank/bank.h"
#include "bank/limits.h"
#include "base/numbers.h"
#include "base/sniff.h"
#include "json/parse.h"
#include "json/read.h"

#include <math.h>
#include <stdlib.h>

static tw_status read_hex(json_object *value, tw_arena *arena, tw_voice_array *array, tw_error *error)
{
    TW_TRY(tw_json_expect(value, json_type_string, error));
    const char *hex = json_object_get_string(value);
    const size_t length = (size_t)json_object_get_string_len(value);
    if (length == 0 || length % 8 != 0 || strspn(hex, "0123456789abcdefABCDEF") != length) {
        return TW_FAIL(error, TW_ERR_INVALID,
                       "must be 8 hex digits for each float, and nothing else; it has %zu characters", length);
    }
    float *values = tw_arena_take(arena, length / 8, sizeof(float));
    if (values == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < length / 8; i++) {
        uint8_t bytes[4];
        for (size_t byte = 0; byte < sizeof bytes; byte++, hex += 2) {
            bytes[byte] = (uint8_t)strtoul((const char[]){hex[0], hex[1], '\0'}, NULL, 16);
        }
        values[i] = tw_bytes_f32((tw_bytes){bytes, sizeof bytes}, 0);
    }
    array->values = values;
    array->count = length / 8;
    return TW_OK;
}

/// Takes the member `key`, as hex or as a list of numbers.
static tw_status read_array(const json_object *object, const char *key, tw_arena *arena, tw_voice_array *array,
                            tw_error *error)
{
    if (!json_object_is_type(tw_json_member(object, key), json_type_array)) {
        TW_TRY_IN(read_hex(tw_json_member(object, key), arena, array, error), error, "%s", key);
        return TW_OK;
    }
    float *values = NULL;
    TW_TRY(tw_json_floats(object, key, arena, &values, &array->count, error));
    array->values = values;
    return array->count > 0 ? TW_OK : TW_FAIL_KEY(error, TW_ERR_INVALID, key, "must not be an empty list");
}

static const char *key_or(const json_object *object, const char *key, const char *other)
{
    return tw_json_member(object, key) == NULL && tw_json_member(object, other) != NULL ? other : key;
}

static tw_status read_scalar(json_object *extra, tw_arena *arena, tw_array *array, tw_error *error)
{
    array->has_scalar = true;
    if (!json_object_is_type(extra, json_type_string)) {
        array->view.scalar = (float)json_object_get_double(extra);
        return tw_json_expect(extra, json_type_double, error);
    }
    tw_voice_array parsed = {0};
    TW_TRY(read_hex(extra, arena, &parsed, error));
    array->view.scalar = parsed.values[0];
    return parsed.count == 1 ? TW_OK : TW_FAIL(error, TW_ERR_INVALID, "must be one float: 8 hex digits, or a number");
}

static tw_status read_style(const json_object *style, tw_voice *voice, tw_error *error)
{
    json_object *name = NULL;
    TW_TRY(tw_json_get(style, "name", TW_REQUIRED, json_type_string, &name, error));
    const size_t length = (size_t)json_object_get_string_len(name);
    uint8_t *text = tw_arena_take(&voice->arena, length, 1);
    if (text == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    memcpy(text, json_object_get_string(name), length);
    tw_array array = {.view = {.part = TW_VOICE_STYLES, .name = {text, length}, .scalar = NAN}};
    if (tw_blob_is(array.view.name, "(base)") || tw_blob_is(array.view.name, "(default)")) {
        array.view.part = text[1] == 'b' ? TW_VOICE_BASE : TW_VOICE_DEFAULT;
        array.view.name = (tw_blob){text + 1, length - 2};
    }
    TW_TRY(read_array(style, key_or(style, "data", "values"), &voice->arena, &array.view, error));
    const char *scalar = key_or(style, "extra", "scalar");
    if (array.view.part == TW_VOICE_STYLES && tw_json_member(style, scalar) != NULL) {
        TW_TRY_IN(read_scalar(tw_json_member(style, scalar), &voice->arena, &array, error), error, "%s", scalar);
    }
    voice->arrays[voice->count++] = array;
    return TW_OK;
}

/// They are the voice's last arrays.
static tw_status read_styles(const json_object *styles, tw_voice *voice, tw_error *error)
{
    const size_t first = voice->count;
    for (size_t i = 0; i < tw_json_length(styles); i++) {
        TW_TRY_IN(read_style(tw_json_item(styles, i), voice, error), error, "styles[%zu]", i);
    }
    tw_name *names = tw_arena_take(&voice->arena, voice->count, sizeof(tw_name));
    if (names == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    tw_voice_sort_names(voice, names);
    for (size_t i = first; i < voice->count; i++) {
        const tw_voice_array *own = &voice->arrays[i].view;
        if (tw_voice_find(voice, own->part, own->name) != &voice->arrays[i]) {
            TW_TRY_IN(TW_FAIL(error, TW_ERR_INVALID, "\"%.*s\" is there twice", TW_BLOB_ARGUMENTS(own->name)), error,
                      "styles[%zu].name", i - first);
        }
    }
    return TW_OK;
}

/// The arrays other than the styles. An editor keeps the first two under either key, and the rest among its styles.
static const struct {
    tw_voice_part part;
    const char *key, *older_key;
} FIXED[] = {{TW_VOICE_PITCH, "pitch", "f0_style"},
             {TW_VOICE_TIMING, "timing", "duration_style"},
             {TW_VOICE_BASE, "base", NULL},
             {TW_VOICE_DEFAULT, "default", NULL}};

static tw_status read_fixed(const json_object *root, tw_voice *voice, tw_error *error)
{
    json_object *per_voice = NULL;
    TW_TRY(tw_json_get(root, "per_voice", TW_OPTIONAL, json_type_object, &per_voice, error));
    for (size_t i = 0; i < TW_COUNT_OF(FIXED); i++) {
        tw_voice_array array = {.part = FIXED[i].part, .name = tw_blob_text(FIXED[i].key), .scalar = NAN};
        const json_object *shown = tw_json_member(per_voice, FIXED[i].key);
        const char *key = FIXED[i].older_key != NULL ? key_or(root, FIXED[i].key, FIXED[i].older_key) : NULL;
        if (key != NULL && tw_json_member(root, key) != NULL) {
            TW_TRY(read_array(root, key, &voice->arena, &array, error));
        } else if (shown != NULL) {
            TW_TRY_IN(read_array(shown, "values", &voice->arena, &array, error), error, "per_voice.%s", FIXED[i].key);
        }
        if (array.count > 0) {
            voice->arrays[voice->count++].view = array;
        }
    }
    return TW_OK;
}

static tw_status read_voice(const json_object *root, tw_voice *voice, tw_error *error)
{
    json_object *styles = NULL;
    json_object *backbone = NULL;
    TW_TRY(tw_json_get(root, "styles", TW_OPTIONAL, json_type_array, &styles, error));
    TW_TRY(tw_json_get(root, TW_VOICE_BACKBONE_KEY, TW_OPTIONAL, json_type_string, &backbone, error));
    strncat(voice->backbone, backbone != NULL ? json_object_get_string(backbone) : "", sizeof voice->backbone - 1);
    if (tw_json_length(styles) > TW_BANK_MAX_LIST) {
        return TW_FAIL_KEY(error, TW_ERR_LIMIT, "styles", "has more than the limit of %d items", TW_BANK_MAX_LIST);
    }
    voice->arrays = tw_arena_take(&voice->arena, TW_COUNT_OF(FIXED) + tw_json_length(styles), sizeof(tw_array));
    if (voice->arrays == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    TW_TRY(read_fixed(root, voice, error));
    TW_TRY(read_styles(styles, voice, error));
    if (voice->count > 0) {
        return TW_OK;
    }
    return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "%s",
                   tw_json_member(root, "architecture") != NULL
                       ? "this is an amp model, not an editor's voice file"
                       : "this is JSON, but no voice: it has no pitch, timing or styles");
}

static tw_status load(tw_bytes text, tw_voice **result, tw_error *error)
{
    if (text.data == NULL || result == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the source and the place for the voice must not be NULL");
    }
    if (!tw_starts_like_json(text)) {
        return tw_fail_wrong_type(text, "an editor's voice file (a JSON object)", error);
    }
    if (text.size > TW_VOICE_MAX_BYTES) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the voice file is larger than the limit of %d MiB",
                       TW_VOICE_MAX_BYTES >> 20);
    }
    json_object *root = NULL;
    TW_TRY(tw_json_parse(text, 0, &root, error));
    tw_voice *voice = calloc(1, sizeof *voice);
    const tw_status status = voice != NULL ? read_voice(root, voice, error) : TW_FAIL_MEMORY(error);
    json_object_put(root);
    if (status == TW_OK) {
        *result = voice;
    } else {
        tw_voice_free(voice);
    }
    return status;
}

tw_status tw_voice_load_memory(const void *data, size_t size, tw_voice **voice, tw_error *error)
{
    if (voice != NULL) {
        *voice = NULL;
    }
    tw_error found;
    return tw_error_deliver(load((tw_bytes){data, size}, voice, &found), &found, error);
}

tw_status tw_voice_load_file(const char *path, tw_voice **voice, tw_error *error)
{
    if (voice != NULL) {
        *voice = NULL;
    }
    tw_error found;
    tw_file_contents file = {0};
    tw_status status = path != NULL ? tw_file_read(path, TW_VOICE_MAX_BYTES, &file, &found) : TW_OK;
    const tw_bytes text = {file.data, file.size};
    // Even if the file is too large, such as a bank, enough was read to say what it is.
    if (status == TW_OK || (status == TW_ERR_LIMIT && tw_has_known_signature(text))) {
        status = load(text, voice, &found);
    }
    tw_file_release(&file);
    return tw_error_deliver(status, &found, error);
}

void tw_voice_free(tw_voice *voice)
{
    if (voice != NULL) {
        tw_arena_free(voice->arena);
        free(voice);
    }
}
