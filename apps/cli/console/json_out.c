#include "cli/console/json_out.h"

#include "base/buffer.h"
#include "base/text.h"
#include "cli/console/fatal.h"
#include "json/build.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

json_object *put_value(json_object *object, const char *key, json_object *value)
{
    return must_have(tw_json_put(&(bool){false}, object, key, value));
}

static void put_or_null(json_object *object, const char *key, json_object *value)
{
    bool failed = false;
    tw_json_share(&failed, object, key, value);
    json_object_put(value);
    must_have_had_memory(!failed);
}

json_object *new_text(const char *text, size_t size)
{
    tw_buffer valid = {0};
    for (tw_bytes rest = {(const uint8_t *)text, size}; rest.size > 0;) {
        const tw_escaped next = tw_escape_next(&rest, TW_ESCAPE_BROKEN_UTF8);
        tw_buffer_bytes(&valid, next.text, next.size);
    }
    must_have_had_memory(!valid.failed);
    json_object *string = json_object_new_string_len((const char *)tw_buffer_view(&valid).data, (int)valid.size);
    tw_buffer_free(&valid);
    return must_have(string);
}

void put_text(json_object *object, const char *key, const char *text)
{
    put_or_null(object, key, text != NULL ? new_text(text, strlen(text)) : NULL);
}

static json_object *number_or_null(double number, int digits)
{
    char text[40];
    snprintf(text, sizeof text, "%.*g", digits, number);
    if (strcmp(text, "-0") == 0) {
        strcpy(text, "-0.0"); // Readers would take it for an integer, which has no sign at zero.
    }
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

void put_flag(json_object *object, const char *key, bool flag)
{
    put_value(object, key, json_object_new_boolean(flag));
}

json_object *push_value(json_object *list, json_object *item)
{
    return must_have(tw_json_push(&(bool){false}, list, item));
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
    const char *text = tw_json_indented_text(value);
    must_have_had_memory(text != NULL);
    puts(text);
}
