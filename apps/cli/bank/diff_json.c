// Two banks' differences, as `diff --json` lists them.
#include "cli/bank/blobs.h"
#include "cli/bank/info.h"
#include "cli/console/json_out.h"

enum { DIGITS = 9, LONGEST_VALUE = 4096 };

/// A value that is long, or that is no text, is given by its size.
static void put_side(json_object *row, const char *key, tw_blob value)
{
    if (value.data == NULL) {
        put_text(row, key, NULL);
    } else if (value.size <= LONGEST_VALUE && is_text(value)) {
        put_value(row, key, json_of_text(value));
    } else {
        put_count(put_value(row, key, json_object_new_object()), "size", value.size);
    }
}

static void put_setting(json_object *row, const char *key, const tw_bank_setting *setting)
{
    if (setting != NULL) {
        put_value(row, key, json_of_setting(setting));
    } else {
        put_text(row, key, NULL);
    }
}

static void put_array(json_object *row, const char *key, const tw_voice_array *array)
{
    if (array != NULL) {
        json_object *side = put_value(row, key, json_object_new_object());
        put_count(side, "count", array->count);
        put_number(side, "scalar", (double)array->scalar, DIGITS);
    } else {
        put_text(row, key, NULL);
    }
}

static void push_difference(void *list, const tw_bank_difference *difference)
{
    static const char *const kinds[TW_CHANGE_SCRAMBLED + 1] = {"property", "setting", "voice",  "dictionary", "section",
                                                               "v4",       "tensor",  "record", "scrambled"};
    json_object *row = push_object(list);
    put_text(row, "kind", kinds[difference->change]);
    if (difference->change >= TW_CHANGE_SECTION) {
        put_count(row, "section", difference->section);
        if (difference->change != TW_CHANGE_SECTION) {
            put_count(row, "record", difference->record);
        }
        return;
    }
    put_value(row, "name", json_of_text(difference->name));
    if (difference->change == TW_CHANGE_VOICE) {
        put_array(row, "a", difference->array_a);
        put_array(row, "b", difference->array_b);
        put_number(row, "distance", difference->distance, DIGITS);
        put_number(row, "cosine", difference->cosine, DIGITS);
    } else if (difference->change == TW_CHANGE_SETTING) {
        put_setting(row, "a", difference->setting_a);
        put_setting(row, "b", difference->setting_b);
    } else {
        put_side(row, "a", difference->a);
        put_side(row, "b", difference->b);
    }
}

void add_bank_differences_json(json_object *list, const tw_bank *a, const tw_bank *b)
{
    tw_bank_diff(a, b, push_difference, list);
}
