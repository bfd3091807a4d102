// An editor's voice file: JSON with each array as the hex of its floats.
#include "bank/bank.h"
#include "base/buffer.h"
#include "base/numbers.h"
#include "base/text.h"
#include "formats/json_build.h"
#include "formats/json_parse.h"

#include <math.h>
#include <stdlib.h>

static const char DIGITS[] = "0123456789ABCDEF";
static const char BACKBONE_KEY[] = "backbone_sha256";

static json_object *new_hex(tw_bytes bytes)
{
    tw_buffer hex = {0};
    for (size_t i = 0; i < bytes.size; i++) {
        tw_buffer_bytes(&hex, (const char[]){DIGITS[bytes.data[i] >> 4U], DIGITS[bytes.data[i] & 15U]}, 2);
    }
    json_object *string =
        hex.failed ? NULL : json_object_new_string_len((const char *)tw_buffer_view(&hex).data, (int)hex.size);
    tw_buffer_free(&hex);
    return string;
}

static json_object *new_text(tw_blob text)
{
    return json_object_new_string_len(text.size > 0 ? (const char *)text.data : "", (int)text.size);
}

static void put_arrays(bool *failed, json_object *root, const tw_bank *bank)
{
    json_object *styles = NULL;
    for (const tw_array *array = bank->voice.arrays; array < bank->voice.arrays + bank->voice.count; array++) {
        const tw_voice_part part = array->view.part;
        json_object *hex = new_hex(tw_bytes_slice(bank->file, array->offset, array->view.count * sizeof(float)));
        if (part == TW_VOICE_PITCH || part == TW_VOICE_TIMING) {
            tw_json_put(failed, root, part == TW_VOICE_PITCH ? "pitch" : "timing", hex);
            continue;
        }
        styles = styles != NULL ? styles : tw_json_put(failed, root, "styles", json_object_new_array());
        json_object *style = tw_json_push(failed, styles, json_object_new_object());
        const tw_blob special = tw_blob_text(part == TW_VOICE_BASE ? "(base)" : "(default)");
        tw_json_put(failed, style, "name", new_text(part == TW_VOICE_STYLES ? array->view.name : special));
        tw_json_put(failed, style, "data", hex);
        if (array->has_scalar) {
            tw_json_put(failed, style, "extra",
                        new_hex(tw_bytes_slice(bank->file, array->scalar_offset, sizeof(float))));
        }
    }
}

static tw_status write_voice(const tw_bank *bank, tw_write_fn write, void *destination, tw_error *error)
{
    static const char *const copied[] = {".name", ".vendor", ".version", ".language", ".phoneset"};
    if (bank == NULL || write == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the bank and the write function must not be NULL");
    }
    if (bank->voice.count == 0) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "this bank has no per-voice arrays");
    }
    bool failed = false;
    json_object *root = json_object_new_object();
    for (size_t i = 0; i < TW_COUNT_OF(copied); i++) {
        tw_json_put(&failed, root, copied[i] + 1, new_text(tw_bank_value(bank, copied[i])));
    }
    json_object *languages = tw_json_put(&failed, root, "support_languages", json_object_new_array());
    tw_blob listed = tw_bank_value(bank, ".multi");
    for (tw_blob word; (word = tw_blob_next_word(&listed)).size > 0;) {
        tw_json_push(&failed, languages, new_text(word));
    }
    char digest[65];
    tw_bank_digest(bank, TW_DIGEST_SING_MODEL, digest);
    for (char *digit = digest; *digit != '\0'; digit++) {
        *digit = (char)(*digit >= 'a' ? *digit - 'a' + 'A' : *digit);
    }
    tw_json_put(&failed, root, "sing_model", json_object_new_string(digest));
    tw_bank_digest(bank, TW_DIGEST_BACKBONE, digest);
    tw_json_put(&failed, root, BACKBONE_KEY, json_object_new_string(digest));
    put_arrays(&failed, root, bank);

    json_object *standard = tw_json_standard_copy(&failed, root, "", &(tw_warnings){0});
    const char *text = json_object_to_json_string_ext(standard, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                                    JSON_C_TO_STRING_NOSLASHESCAPE);
    tw_buffer file = {.failed = failed || text == NULL};
    tw_buffer_text(&file, text != NULL ? text : "");
    tw_buffer_text(&file, "\n");
    const tw_status status = tw_buffer_deliver(&file, write, destination, error);
    tw_buffer_free(&file);
    json_object_put(standard);
    json_object_put(root);
    return status;
}

tw_status tw_bank_write_voice(const tw_bank *bank, tw_write_fn write, void *destination, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(write_voice(bank, write, destination, &found), &found, error);
}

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
    const char *text = tw_arena_copy_text(&voice->arena, json_object_get_string(name));
    if (text == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    tw_array array = {.view = {.part = TW_VOICE_STYLES, .name = tw_blob_text(text), .scalar = NAN}};
    if (strcmp(text, "(base)") == 0 || strcmp(text, "(default)") == 0) {
        array.view.part = text[1] == 'b' ? TW_VOICE_BASE : TW_VOICE_DEFAULT;
        array.view.name = (tw_blob){array.view.name.data + 1, array.view.name.size - 2};
    }
    if (tw_voice_find(voice, &array.view) != NULL) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "name", "\"%.60s\" is there twice", text);
    }
    TW_TRY_IN(read_hex(tw_json_member(style, "data"), &voice->arena, &array.view, error), error, "data");
    if (array.view.part == TW_VOICE_STYLES && tw_json_member(style, "extra") != NULL) {
        TW_TRY_IN(read_scalar(tw_json_member(style, "extra"), &voice->arena, &array, error), error, "extra");
    }
    voice->arrays[voice->count++] = array;
    return TW_OK;
}

static tw_status read_voice(const json_object *root, tw_voice *voice, tw_error *error)
{
    static const struct {
        tw_voice_part part;
        const char *key, *older_key;
    } plain[] = {{TW_VOICE_PITCH, "pitch", "f0_style"}, {TW_VOICE_TIMING, "timing", "duration_style"}};
    json_object *styles = NULL;
    json_object *backbone = NULL;
    TW_TRY(tw_json_get(root, "styles", TW_OPTIONAL, json_type_array, &styles, error));
    TW_TRY(tw_json_get(root, BACKBONE_KEY, TW_OPTIONAL, json_type_string, &backbone, error));
    strncat(voice->backbone, backbone != NULL ? json_object_get_string(backbone) : "", sizeof voice->backbone - 1);
    if (tw_json_length(styles) > TW_BANK_MAX_LIST) {
        return TW_FAIL_KEY(error, TW_ERR_LIMIT, "styles", "has more than the limit of %d items", TW_BANK_MAX_LIST);
    }
    voice->arrays = tw_arena_take(&voice->arena, TW_COUNT_OF(plain) + tw_json_length(styles), sizeof(tw_array));
    if (voice->arrays == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < TW_COUNT_OF(plain); i++) {
        const char *key = tw_json_member(root, plain[i].key) != NULL ? plain[i].key : plain[i].older_key;
        if (tw_json_member(root, key) != NULL) {
            tw_voice_array *array = &voice->arrays[voice->count++].view;
            *array = (tw_voice_array){.part = plain[i].part, .name = tw_blob_text(plain[i].key), .scalar = NAN};
            TW_TRY_IN(read_hex(tw_json_member(root, key), &voice->arena, array, error), error, "%s", key);
        }
    }
    for (size_t i = 0; i < tw_json_length(styles); i++) {
        TW_TRY_IN(read_style(tw_json_item(styles, i), voice, error), error, "styles[%zu]", i);
    }
    return voice->count > 0
               ? TW_OK
               : TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "this is JSON, but no voice: it has no pitch, timing or styles");
}

static tw_status load(tw_bytes text, tw_voice **result, tw_error *error)
{
    if (text.data == NULL || result == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the source and the place for the voice must not be NULL");
    }
    if (!tw_bytes_start_with(tw_text_trim_start(text), "{")) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT,
                       "this is not an editor's voice file, which is a JSON object in UTF-8");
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
    tw_mapping file = {0};
    tw_status status = path != NULL ? tw_file_map(path, TW_BANK_MAX_BYTES, &file, &found) : TW_OK;
    if (status == TW_OK) {
        status = load((tw_bytes){file.data, file.size}, voice, &found);
    }
    tw_file_unmap(&file);
    return tw_error_deliver(status, &found, error);
}

void tw_voice_free(tw_voice *voice)
{
    if (voice != NULL) {
        tw_arena_free(voice->arena);
        free(voice);
    }
}
