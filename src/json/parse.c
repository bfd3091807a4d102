#include "json/parse.h"

#include "base/text.h"
#include "json/limits.h"

tw_status tw_json_check_size(size_t bytes, tw_error *error)
{
    if (bytes > TW_MAX_JSON_BYTES) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the JSON has %zu bytes, above the limit of %d MiB", bytes,
                       TW_MAX_JSON_BYTES >> 20);
    }
    return TW_OK;
}

size_t tw_json_count_values(tw_bytes text)
{
    size_t commas = 0;
    for (size_t i = 0; i < text.size; i++) {
        commas += text.data[i] == ',';
    }
    return commas;
}

tw_status tw_json_check_value_count(size_t total, size_t parsed, tw_error *error)
{
    if (total > TW_MAX_JSON_VALUES && parsed > TW_MAX_JSON_VALUES_BESIDE_FLOATS) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the JSON has more than the limit of %d values", TW_MAX_JSON_VALUES);
    }
    return TW_OK;
}

/// json-c can take 200 times a text's size in memory, so what it would build is counted first. Punctuation inside
/// strings is counted too: that errs on the safe side whatever json-c takes for a string or a comment.
tw_status tw_json_check_bounds(tw_bytes text, tw_error *error)
{
    if (text.size <= TW_MAX_JSON_STRUCTURES) {
        return TW_OK;
    }
    TW_TRY(tw_json_check_size(text.size, error));
    const size_t values = tw_json_count_values(text);
    uint32_t structures = 0;
    for (size_t i = 0; i < text.size; i++) {
        const uint8_t byte = text.data[i];
        structures += (uint32_t)(byte == '{') + (byte == '[') + (byte == ':');
    }
    TW_TRY(tw_json_check_value_count(values, values, error));
    if (structures > TW_MAX_JSON_STRUCTURES) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the JSON has more than the limit of %d objects, lists and keys",
                       TW_MAX_JSON_STRUCTURES);
    }
    return TW_OK;
}

static tw_status explain_failure(enum json_tokener_error cause, int64_t offset, tw_error *error)
{
    switch (cause) {
    case json_tokener_success: // If memory runs out, json-c reports success with nothing, or with the list it was on.
        return TW_FAIL_MEMORY(error);
    case json_tokener_continue:
    case json_tokener_error_parse_eof:
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_NO_CODE, offset,
                          "the JSON stops before its end, so the file is cut off; download or copy it again");
    case json_tokener_error_depth:
        return TW_FAIL_AT(error, TW_ERR_LIMIT, TW_NO_CODE, offset, "the JSON nests deeper than the limit of %d levels",
                          TW_MAX_JSON_DEPTH);
    default:
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_NO_CODE, offset, "the JSON is malformed: %s",
                          json_tokener_error_desc(cause));
    }
}

tw_status tw_json_parse(tw_bytes text, size_t file_offset, json_object **root, tw_error *error)
{
    *root = NULL;
    const tw_bytes body = tw_text_trim_start(text);
    const size_t body_offset = file_offset + (text.size - body.size);
    if (!tw_bytes_start_with(body, "{")) {
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_NO_CODE, (int64_t)body_offset, "a JSON object should start here");
    }
    TW_TRY(tw_json_check_bounds(body, error));
    json_tokener *tokener = json_tokener_new_ex(TW_MAX_JSON_DEPTH);
    if (tokener == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    // Given a NUL inside a comment, json-c would return the value before it as the whole.
    const char *start = (const char *)body.data;
    *root = json_tokener_parse_ex(tokener, start, (int)strnlen(start, body.size));
    const enum json_tokener_error cause = json_tokener_get_error(tokener);
    const size_t end = body_offset + json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    if (json_object_is_type(*root, json_type_object)) {
        return TW_OK;
    }
    json_object_put(*root);
    *root = NULL;
    return explain_failure(cause, (int64_t)end, error);
}
