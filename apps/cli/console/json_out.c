#include "cli/json_out.h"

#include "cli/fatal.h"
#include "common/text.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_or_null(json_object *object, const char *key, json_object *value)
{
    must_have_had_memory(json_object_object_add(object, key, value) == 0);
}

json_object *put_value(json_object *object, const char *key, json_object *value)
{
    put_or_null(object, key, must_have(value));
    return value;
}

json_object *new_text(const char *text, size_t size)
{
    const size_t capacity = ESCAPE_LENGTH * size + 1;
    char *valid = must_have(malloc(capacity));
    size_t taken = 0;
    const size_t length = escape_text(text, size, ESCAPE_BROKEN_UTF8, valid, capacity, &taken);
    json_object *string = must_have(json_object_new_string_len(valid, (int)length));
    free(valid);
    return string;
}

void put_text(json_object *object, const char *key, const char *text)
{
    put_or_null(object, key, text != NULL ? new_text(text, strlen(text)) : NULL);
}

static json_object *number_or_null(double number, int digits)
{
    char text[40];
    snprintf(text, sizeof text, "%.*g", digits, number);
    return isfinite(number) ? must_have(json_object_new_double_s(number, text)) : NULL;
}

void put_number(json_object *object, const char *key, double number, int digits)
{
    put_or_null(object, key, number_or_null(number, digits));
}

void put_count(json_object *object, const char *key, uint64_t count)
{
    put_value(object, key, json_object_new_int64((int64_t)count));
}

json_object *push_value(json_object *list, json_object *item)
{
    return must_have(json_object_array_add(list, must_have(item)) == 0 ? item : NULL);
}

void push_number(json_object *list, double number, int digits)
{
    must_have_had_memory(json_object_array_add(list, number_or_null(number, digits)) == 0);
}

json_object *push_object(json_object *list)
{
    return push_value(list, json_object_new_object());
}

void print_json(json_object *value)
{
    // Where it cannot make its text longer, json-c may leave a part out and carry on.
    errno = 0;
    const char *text = json_object_to_json_string_ext(value, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                                 JSON_C_TO_STRING_NOSLASHESCAPE);
    must_have_had_memory(text != NULL && errno != ENOMEM);
    puts(text);
}
