#include "json_out.h"

#include "messages.h"

#include <math.h>
#include <stdlib.h>

static void put_or_null(json_object *object, const char *key, json_object *value)
{
    must_have(json_object_object_add(object, key, value) == 0 ? object : NULL);
}

json_object *put_value(json_object *object, const char *key, json_object *value)
{
    put_or_null(object, key, must_have(value));
    return value;
}

void put_text(json_object *object, const char *key, const char *text)
{
    if (text == NULL) {
        put_or_null(object, key, NULL);
        return;
    }
    char *valid = NULL;
    size_t size = 0;
    FILE *stream = must_have(open_memstream(&valid, &size));
    print_as_utf8(stream, text);
    fclose(stream);
    put_value(object, key, json_object_new_string(must_have(valid)));
    free(valid);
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
    must_have(json_object_array_add(list, number_or_null(number, digits)) == 0 ? list : NULL);
}

json_object *push_object(json_object *list)
{
    return push_value(list, json_object_new_object());
}

void print_json(json_object *value)
{
    puts(json_object_to_json_string_ext(value, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                   JSON_C_TO_STRING_NOSLASHESCAPE));
}
