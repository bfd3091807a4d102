// What --json prints, built with json/build.h. Each function ends the program if memory runs out.
#ifndef TW_CLI_CONSOLE_JSON_OUT_H
#define TW_CLI_CONSOLE_JSON_OUT_H

#include <json.h>
#include <stdbool.h>

/// Gives `value`, which may not be NULL, to `object`, and returns it.
json_object *put_value(json_object *object, const char *key, json_object *value);

/// A byte that is not UTF-8 becomes the text \xNN.
json_object *new_text(const char *text, size_t size);

/// Like new_text(), and NULL becomes null.
void put_text(json_object *object, const char *key, const char *text);

/// NaN becomes null. It is printed with `digits` significant digits.
void put_number(json_object *object, const char *key, double number, int digits);

void put_count(json_object *object, const char *key, uint64_t count);
void put_flag(json_object *object, const char *key, bool flag);

/// Like put_value() and put_number(), for the end of a list.
json_object *push_value(json_object *list, json_object *item);
void push_number(json_object *list, double number, int digits);

/// Returns a new object at the end of `list`.
json_object *push_object(json_object *list);

void print_json(json_object *value);

#endif
