#include "json/build.h"

#include "base/buffer.h"
#include "base/text.h"
#include "json/decimal.h"

#include <math.h>

json_object *tw_json_put(bool *failed, json_object *object, const char *key, json_object *value)
{
    if (object == NULL || value == NULL || json_object_object_add(object, key, value) != 0) {
        json_object_put(value);
        *failed = true;
        return NULL;
    }
    return value;
}

void tw_json_share(bool *failed, json_object *object, const char *key, json_object *value)
{
    if (object == NULL || json_object_object_add(object, key, json_object_get(value)) != 0) {
        *failed = true;
        json_object_put(object != NULL ? value : NULL);
    }
}

json_object *tw_json_push(bool *failed, json_object *list, json_object *value)
{
    if (list == NULL || value == NULL || json_object_array_add(list, value) != 0) {
        json_object_put(value);
        *failed = true;
        return NULL;
    }
    return value;
}

json_object *tw_json_new_size(size_t size)
{
    return json_object_new_int64((int64_t)size);
}

json_object *tw_json_new_float(float number)
{
    return isfinite(number) ? json_object_new_double_s((double)number, tw_decimal_of_float(number).text)
                            : json_object_new_double((double)number);
}

json_object *tw_json_new_double(double number)
{
    return isfinite(number) ? json_object_new_double_s(number, tw_decimal_of_double(number).text)
                            : json_object_new_double(number);
}

json_object *tw_json_new_floats(const float *numbers, size_t count)
{
    bool failed = false;
    json_object *list = json_object_new_array();
    for (size_t i = 0; i < count && !failed; i++) {
        tw_json_push(&failed, list, tw_json_new_float(numbers[i]));
    }
    if (failed) {
        json_object_put(list);
    }
    return failed ? NULL : list;
}

static const char *text_of(json_object *value, int layout)
{
    return json_object_to_json_string_ext(value, layout | JSON_C_TO_STRING_NOSLASHESCAPE);
}

const char *tw_json_text(json_object *value)
{
    return text_of(value, JSON_C_TO_STRING_PLAIN);
}

const char *tw_json_indented_text(json_object *value)
{
    return text_of(value, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
}

static json_object *standard_string(const char *string, size_t size, const char *key, const tw_warnings *warnings)
{
    tw_buffer utf8 = {0};
    for (tw_bytes text = {(const uint8_t *)string, size}; text.size > 0;) {
        const size_t length = tw_utf8_length(text);
        const uint8_t from_latin1[] = {(uint8_t)(0xC0U | text.data[0] >> 6U), (uint8_t)(text.data[0] & 0xBFU)};
        tw_buffer_bytes(&utf8, length > 0 ? text.data : from_latin1, length > 0 ? length : sizeof from_latin1);
        text = tw_bytes_from(text, length > 0 ? length : 1);
    }
    if (utf8.size > size) {
        tw_warn(warnings, TW_NO_OFFSET, "the text of \"%.60s\" is not UTF-8, and was taken as Latin-1", key);
    }
    json_object *copy =
        utf8.failed ? NULL : json_object_new_string_len((const char *)tw_buffer_view(&utf8).data, (int)utf8.size);
    tw_buffer_free(&utf8);
    return copy;
}

static json_object *standard_object(bool *failed, json_object *object, const tw_warnings *warnings)
{
    json_object *copy = json_object_new_object();
    json_object_iter member;
    json_object_object_foreachC (object, member) {
        json_object *key = standard_string(member.key, strlen(member.key), member.key, warnings);
        json_object *value = tw_json_standard_copy(failed, member.val, member.key, warnings);
        tw_json_share(failed, key != NULL ? copy : NULL, json_object_get_string(key), value);
        json_object_put(key);
        json_object_put(value);
    }
    return copy;
}

static json_object *standard_list(bool *failed, json_object *list, const char *key, const tw_warnings *warnings)
{
    json_object *copy = json_object_new_array();
    for (size_t i = 0; copy != NULL && i < json_object_array_length(list); i++) {
        json_object *item = tw_json_standard_copy(failed, json_object_array_get_idx(list, i), key, warnings);
        if (json_object_array_add(copy, item) != 0) {
            json_object_put(item);
            *failed = true;
        }
    }
    return copy;
}

json_object *tw_json_standard_copy(bool *failed, json_object *value, const char *key, const tw_warnings *warnings)
{
    json_object *copy = NULL;
    switch (json_object_get_type(value)) {
    case json_type_object:
        copy = standard_object(failed, value, warnings);
        break;
    case json_type_array:
        copy = standard_list(failed, value, key, warnings);
        break;
    case json_type_string:
        copy = standard_string(json_object_get_string(value), (size_t)json_object_get_string_len(value), key, warnings);
        break;
    case json_type_double:
        if (!isfinite(json_object_get_double(value))) {
            tw_warn(warnings, TW_NO_OFFSET, "\"%.60s\" is not a finite number, and becomes null", key);
            return NULL;
        }
        copy = tw_json_new_double(json_object_get_double(value));
        break;
    case json_type_int:
        if (json_object_get_uint64(value) == UINT64_MAX || json_object_get_int64(value) == INT64_MIN) {
            tw_warn(warnings, TW_NO_OFFSET,
                    "\"%.60s\" is at the limit of 64-bit integers; any larger one is cut to that", key);
        }
        return json_object_get(value);
    default:
        return json_object_get(value);
    }
    *failed = *failed || copy == NULL;
    return copy;
}
