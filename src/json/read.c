#include "json/read.h"

#include "base/buffer.h"

#include <math.h>
#include <stdio.h>

json_object *tw_json_member(const json_object *object, const char *key)
{
    json_object *value = NULL;
    json_object_object_get_ex(object, key, &value);
    return value;
}

size_t tw_json_length(const json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

json_object *tw_json_item(const json_object *list, size_t index)
{
    return index < tw_json_length(list) ? json_object_array_get_idx(list, index) : NULL;
}

bool tw_json_is_number(const json_object *value)
{
    return json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int);
}

tw_status tw_json_expect(const json_object *value, json_type type, tw_error *error)
{
    static const char *const names[] = {
        [json_type_null] = "null",       [json_type_boolean] = "true or false", [json_type_double] = "a number",
        [json_type_int] = "a number",    [json_type_object] = "an object",      [json_type_array] = "a list",
        [json_type_string] = "a string",
    };
    const json_type found = json_object_get_type(value);
    if (found == type || (type == json_type_double && found == json_type_int)) {
        return TW_OK;
    }
    if (found == json_type_null) {
        return TW_FAIL(error, TW_ERR_INVALID, "is missing or null; it must be %s", names[type]);
    }
    return TW_FAIL(error, TW_ERR_INVALID, "must be %s, not %s", names[type], names[found]);
}

tw_status tw_json_to_size(const json_object *value, size_t low, size_t limit, size_t *size, tw_error *error)
{
    TW_TRY(tw_json_expect(value, json_type_double, error));
    const double number = json_object_get_double(value);
    if (number != floor(number)) {
        return TW_FAIL(error, TW_ERR_INVALID, "must be a whole number");
    }
    if (number < (double)low) {
        return TW_FAIL(error, TW_ERR_INVALID, "is %.15g, but must be at least %zu", number, low);
    }
    if (number > (double)limit) {
        return TW_FAIL(error, TW_ERR_LIMIT, "is %.15g, above the limit of %zu", number, limit);
    }
    *size = (size_t)number;
    return TW_OK;
}

tw_status tw_json_to_choice(json_object *value, const char *what, const char *const *names, size_t count, size_t *index,
                            tw_error *error)
{
    TW_TRY(tw_json_expect(value, json_type_string, error));
    const char *name = json_object_get_string(value);
    for (*index = 0; *index < count; ++*index) {
        if (strcmp(name, names[*index]) == 0) {
            return TW_OK;
        }
    }
    char known[160] = "";
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i > 0 ? ", " : "", names[i]);
    }
    return TW_FAIL(error, TW_ERR_UNSUPPORTED, "unknown %s \"%.60s\"; the known ones are %s", what, name, known);
}

tw_status tw_json_get(const json_object *object, const char *key, tw_presence presence, json_type type,
                      json_object **value, tw_error *error)
{
    *value = tw_json_member(object, key);
    if (*value != NULL || presence == TW_REQUIRED) {
        TW_TRY_IN(tw_json_expect(*value, type, error), error, "%s", key);
    }
    return TW_OK;
}

tw_status tw_json_bool(const json_object *object, const char *key, tw_presence presence, bool *flag, tw_error *error)
{
    json_object *value = NULL;
    TW_TRY(tw_json_get(object, key, presence, json_type_boolean, &value, error));
    if (value != NULL) {
        *flag = json_object_get_boolean(value);
    }
    return TW_OK;
}

tw_status tw_json_double(const json_object *object, const char *key, tw_presence presence, double *number,
                         tw_error *error)
{
    json_object *value = NULL;
    TW_TRY(tw_json_get(object, key, presence, json_type_double, &value, error));
    if (value != NULL) {
        *number = json_object_get_double(value);
        if (!isfinite(*number)) {
            return TW_FAIL_KEY(error, TW_ERR_INVALID, key, "is not a finite number");
        }
    }
    return TW_OK;
}

static tw_status to_float(const json_object *value, float *number, tw_error *error)
{
    TW_TRY(tw_json_expect(value, json_type_double, error));
    *number = (float)json_object_get_double(value);
    return isfinite(*number) ? TW_OK : TW_FAIL(error, TW_ERR_INVALID, "is not a finite 32-bit number");
}

tw_status tw_json_float(const json_object *object, const char *key, float *number, tw_error *error)
{
    const json_object *value = tw_json_member(object, key);
    if (value != NULL) {
        TW_TRY_IN(to_float(value, number, error), error, "%s", key);
    }
    return TW_OK;
}

tw_status tw_json_size(const json_object *object, const char *key, tw_presence presence, size_t limit, size_t *size,
                       tw_error *error)
{
    const json_object *value = tw_json_member(object, key);
    if (value != NULL || presence == TW_REQUIRED) {
        TW_TRY_IN(tw_json_to_size(value, 1, limit, size, error), error, "%s", key);
    }
    return TW_OK;
}

tw_status tw_json_list(const json_object *object, const char *key, size_t limit, json_object **list, size_t *count,
                       tw_error *error)
{
    TW_TRY(tw_json_get(object, key, TW_REQUIRED, json_type_array, list, error));
    *count = json_object_array_length(*list);
    if (*count == 0) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, key, "must not be empty");
    }
    if (*count > limit) {
        return TW_FAIL_KEY(error, TW_ERR_LIMIT, key, "has %zu items, above the limit of %zu", *count, limit);
    }
    return TW_OK;
}

tw_status tw_json_sizes(const json_object *object, const char *key, size_t count_limit, size_t size_limit,
                        tw_arena *arena, size_t **sizes, size_t *count, tw_error *error)
{
    json_object *list = NULL;
    TW_TRY(tw_json_list(object, key, count_limit, &list, count, error));
    *sizes = tw_arena_take(arena, *count, sizeof **sizes);
    if (*sizes == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < *count; i++) {
        TW_TRY_IN(tw_json_to_size(json_object_array_get_idx(list, i), 1, size_limit, &(*sizes)[i], error), error,
                  "%s[%zu]", key, i);
    }
    return TW_OK;
}

tw_status tw_json_floats(const json_object *object, const char *key, tw_arena *arena, float **numbers, size_t *count,
                         tw_error *error)
{
    json_object *list = NULL;
    TW_TRY(tw_json_get(object, key, TW_REQUIRED, json_type_array, &list, error));
    // tw_json_parse_with_floats() leaves a list's leading numbers here, and only the rest as items.
    const tw_buffer *converted = json_object_get_userdata(list);
    const size_t first = converted != NULL ? converted->size / sizeof(float) : 0;
    *count = first + json_object_array_length(list);
    *numbers = tw_arena_take(arena, *count, sizeof **numbers);
    if (*numbers == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    if (first > 0) {
        memcpy(*numbers, converted->data, converted->size);
    }
    for (size_t i = first; i < *count; i++) {
        TW_TRY_IN(to_float(json_object_array_get_idx(list, i - first), &(*numbers)[i], error), error, "%s[%zu]", key,
                  i);
    }
    return TW_OK;
}
