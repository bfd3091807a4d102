// Every value in a voice JSON that a release wrote reaches the bank that it is applied to.
#include "released/releases.h"
#include "support/convert.h"

#include <stdlib.h>
#include <tonewright/bank.h>

/// Whether `hex` spells the little-endian bytes of just these floats.
static bool spells(json_object *hex, const float *values, size_t count)
{
    const char *text = json_object_get_string(hex);
    assert_non_null(text);
    bool same = strlen(text) == 8 * count;
    for (size_t i = 0; same && i < 4 * count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i / 4], sizeof bits);
        same = strtoul((const char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16) == (uint8_t)(bits >> (i % 4 * 8));
    }
    return same;
}

static const tw_voice_array *array_named(const tw_bank *bank, const char *name)
{
    // The JSON has "(base)" and "(default)" in brackets.
    const size_t bracket = name[0] == '(' ? 1 : 0;
    const size_t size = strlen(name) - 2 * bracket;
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(tw_bank_voice(bank), i)) != NULL; i++) {
        if (array->name.size == size && memcmp(array->name.data, name + bracket, size) == 0) {
            return array;
        }
    }
    fail_msg("the bank has no %s", name);
    abort();
}

/// `scalar` is NULL for an array that has none. Values that the bank had already would prove nothing.
static void assert_applied(const tw_bank *before, const tw_bank *after, const char *name, json_object *values,
                           json_object *scalar)
{
    const tw_voice_array *old = array_named(before, name);
    const tw_voice_array *edited = array_named(after, name);
    assert_false(spells(values, old->values, old->count));
    assert_true(spells(values, edited->values, edited->count));
    if (scalar != NULL) {
        assert_false(spells(scalar, &old->scalar, 1));
        assert_true(spells(scalar, &edited->scalar, 1));
    }
}

static written apply(const tw_bank *bank, const char *path)
{
    tw_voice *voice = NULL;
    tw_error error;
    warning_log log;
    tw_edit_options options = TW_EDIT_OPTIONS_INIT;
    options.parts = TW_VOICE_ALL;
    options.on_warning = logging_options(&log).on_warning;
    options.context = &log;
    written file = {0};
    if (tw_voice_load_file(path, &voice, &error) != TW_OK ||
        tw_bank_write_edited(bank, voice, &options, collect_bytes, &file, &error) != TW_OK) {
        fail_msg("%s %s", error.path, error.message);
    }
    assert_int_equal(log.count, 0);
    tw_voice_free(voice);
    return file;
}

static void every_value_is_applied(void **state)
{
    const char *name = enter_folder_of(*state);
    tw_bank *before = NULL;
    assert_int_equal(tw_bank_open_file("bank.nofs", NULL, &before, NULL), TW_OK);
    const written file = apply(before, name);
    tw_bank *after = NULL;
    assert_int_equal(tw_bank_open_memory(file.data, file.size, NULL, &after, NULL), TW_OK);

    json_object *voice = read_json(name);
    assert_applied(before, after, "pitch", json_object_object_get(voice, "pitch"), NULL);
    assert_applied(before, after, "timing", json_object_object_get(voice, "timing"), NULL);
    json_object *styles = json_object_object_get(voice, "styles");
    for (size_t i = 0; i < json_object_array_length(styles); i++) {
        json_object *style = json_object_array_get_idx(styles, i);
        assert_applied(before, after, json_object_get_string(json_object_object_get(style, "name")),
                       json_object_object_get(style, "data"), json_object_object_get(style, "extra"));
    }
    assert_null(tw_voice_array_at(tw_bank_voice(after), 2 + json_object_array_length(styles)));

    json_object_put(voice);
    tw_bank_close(after);
    tw_bank_close(before);
    free(file.data);
}

int main(void)
{
    return test_each_released("*/voice.json", every_value_is_applied) != 0;
}
