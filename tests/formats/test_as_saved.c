// Model files as people really save, name and download them.
#include "formats/refusals.h"
#include "support/convert.h"
#include "support/decimal_comma.h"
#include "support/rng.h"
#include "support/tiny_models.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/// Returns a copy with its keys in a random order, and some whole numbers written with a point.
static json_object *rearranged(json_object *value, rng *random)
{
    if (json_object_is_type(value, json_type_int) && rng_chance(random, 0.5)) {
        return json_object_new_double(json_object_get_double(value));
    }
    if (json_object_is_type(value, json_type_array)) {
        json_object *list = json_object_new_array();
        for (size_t i = 0; i < json_object_array_length(value); i++) {
            json_object_array_add(list, rearranged(json_object_array_get_idx(value, i), random));
        }
        return list;
    }
    if (!json_object_is_type(value, json_type_object)) {
        return json_object_get(value);
    }
    json_object *object = json_object_new_object();
    while (json_object_object_length(object) < json_object_object_length(value)) {
        json_object_iter member;
        json_object_object_foreachC (value, member) {
            if (!json_object_object_get_ex(object, member.key, NULL) && rng_chance(random, 0.3)) {
                json_object_object_add(object, member.key, rearranged(member.val, random));
            }
        }
    }
    return object;
}

/// Saves indented text as an editor on Windows does.
static void save_from_windows(const char *path, json_object *json)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs("\xEF\xBB\xBF", file);
    const int indented = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_PRETTY_TAB | JSON_C_TO_STRING_SPACED;
    for (const char *at = json_object_to_json_string_ext(json, indented); *at != '\0'; at++) {
        fputs(*at == '\n' ? "\r\n" : (const char[]){*at, '\0'}, file);
    }
    fputs("\r\n", file);
    assert_int_equal(fclose(file), 0);
}

static void an_edited_file_is_the_same_model(void **state)
{
    (void)state;
    static const char folder[] = "Verst\xC3\xA4rker, \xE3\x82\xAE\xE3\x82\xBF\xE3\x83\xBC (2) \xF0\x9F\x8E\xB8";
    assert_int_equal(mkdir(folder, 0777), 0);
    char path[512];
    snprintf(path, sizeof path, "%s/%s, gain 7,5 %0180d.NAM", folder, folder, 1);
    for (uint64_t seed = 0; seed < (uint64_t)3 * RANDOM_KIND_COUNT; seed++) {
        json_object *clean = random_model((random_kind)(seed % RANDOM_KIND_COUNT), seed);
        json_object *edited = rearranged(clean, &(rng){seed});
        save_from_windows(path, edited);
        tw_model *expected = load_json(clean);
        tw_model *found = NULL;
        assert_int_equal(tw_model_load_file(path, NULL, &found, NULL), TW_OK);
        assert_same_model(expected, found, true);
        tw_model_free(expected);
        tw_model_free(found);
        json_object_put(clean);
        json_object_put(edited);
    }
}

static written load_edit_and_write(tw_format format)
{
    tw_model *model = model_from(FILTER(",'weights':[0.125,-1234.5e-9],'sample_rate':44100.5,"
                                        "'metadata':{'loudness':-18.25,'gain':NaN,'input_level_dbu':18.3}"));
    tw_write_options options = options_for(format, NULL);
    options.set = (const char *const[]){"output_level_dbu=-1.5", NULL};
    tw_model *through = converted(model, options);
    const written file = write_model(through, options_for(TW_FORMAT_NAM, NULL));
    tw_model_free(through);
    tw_model_free(model);
    return file;
}

static void a_decimal_comma_changes_nothing(void **state)
{
    (void)state;
    written expected[TW_FORMAT_NAM + 1];
    for (int format = 0; format <= TW_FORMAT_NAM; format++) {
        expected[format] = load_edit_and_write((tw_format)format);
        assert_contains((const char *)expected[format].data, "[0.125,-1.2345e-6]");
        assert_contains((const char *)expected[format].data, "\"output_level_dbu\":-1.5");
    }
    use_decimal_comma();
    for (int format = 0; format <= TW_FORMAT_NAM; format++) {
        const written found = load_edit_and_write((tw_format)format);
        assert_string_equal(found.data, expected[format].data);
        free(found.data);
        free(expected[format].data);
    }
    setlocale(LC_NUMERIC, "C");
}

static void other_kinds_of_text_are_named(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {"", TW_ERR_UNKNOWN_FORMAT, "", "empty"},
        {"\n<!DOCTYPE html>", TW_ERR_UNKNOWN_FORMAT, "", "web page"},
        {"version https://git-lfs.github.com/spec/v1\n", TW_ERR_UNKNOWN_FORMAT, "", "Git LFS"},
        {"{\\rtf1\\ansi", TW_ERR_UNKNOWN_FORMAT, "", "rich text"},
        {"404: Not Found", TW_ERR_UNKNOWN_FORMAT, "", "server's error message"},
        {"[1]", TW_ERR_UNKNOWN_FORMAT, "", "not an amp model"},
        {" BMAN", TW_ERR_UNKNOWN_FORMAT, "", "this is not an amp model"},
        {"{'in_shape':[null,null,1],'layers':[]}", TW_ERR_UNKNOWN_FORMAT, "", "AIDA-X"},
        {"{'model_data':{},'state_dict':{}}", TW_ERR_UNKNOWN_FORMAT, "", "GuitarML"},
        {"{'class_name':'Sequential','config':{'layers':[]},'keras_version':'2.9.0'}", TW_ERR_UNKNOWN_FORMAT, "",
         "Keras"},
        {"{}", TW_ERR_UNKNOWN_FORMAT, "", "not a NAM model"},
        {"{'version' 1}", TW_ERR_DAMAGED, "", "malformed"},
    };
    assert_refused(cases, COUNT_OF(cases));
}

static tw_error refusal_of(const void *data, size_t size)
{
    tw_model *model = NULL;
    tw_error error;
    assert_int_not_equal(tw_model_load_memory(data, size, NULL, &model, &error), TW_OK);
    return error;
}

static void other_kinds_of_binary_are_named(void **state)
{
    (void)state;
    static const struct {
        char start[64];
        const char *name;
    } cases[] = {
        {"PK\3\4", "ZIP archive"}, {"\x1F\x8B\x08", "compressed archive"},
        {"RIFF....WAVE", "audio"}, {"\0\0\0\40ftypM4A ", "audio"},
        {"\xFF\xFE{", "UTF-16"},   {"{\0\"", "UTF-16"},
        {"\0\5\x16\7", "macOS"},   {"L\0\0\0\1\x14\2", "shortcut"},
        {"SVPK", "voicebank"},     {"", "download that has not finished"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const tw_error error = refusal_of(cases[i].start, sizeof cases[i].start);
        assert_int_equal(error.status, TW_ERR_UNKNOWN_FORMAT);
        assert_contains(error.message, cases[i].name);
    }
}

static void a_recording_above_the_size_limit_is_still_called_audio(void **state)
{
    (void)state;
    save_bytes("long.wav", "RIFF", 4);
    assert_int_equal(truncate("long.wav", 1 << 30), 0);
    tw_model *model = NULL;
    tw_error error;
    assert_int_equal(tw_model_load_file("long.wav", NULL, &model, &error), TW_ERR_UNKNOWN_FORMAT);
    assert_string_equal(error.message, "this is audio, not an amp model");
    unlink("long.wav");
}

static void a_download_that_stops_anywhere_is_called_cut_off(void **state)
{
    (void)state;
    tw_model *model = model_from(FILTER(",'metadata':{'name':'\\u0001 \xC3\xA4','gain':-1.5e-7,'a':[null,true]}"));
    for (int format = 0; format <= TW_FORMAT_NAM; format++) {
        const written file = write_model(model, options_for((tw_format)format, NULL));
        for (size_t size = 1; size < file.size - (format == TW_FORMAT_NAM); size++) {
            assert_contains(refusal_of(file.data, size).message, "cut off");
        }
        // Some downloaders reserve the file's room, so its end is zeros.
        memset(file.data + file.size - 8, 0, 8);
        assert_contains(refusal_of(file.data, file.size).message, "cut off");
        free(file.data);
    }
    tw_model_free(model);
}

static void zeros_inside_a_comment_cut_the_text_off_too(void **state)
{
    (void)state;
    static const char texts[][24] = {"{\"a\":\"b\"//", "{\"a\":{}//", "{\"a\":[]/*"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const tw_error error = refusal_of(texts[i], sizeof texts[i]);
        assert_int_equal(error.status, TW_ERR_DAMAGED);
        assert_contains(error.message, "cut off");
    }
}

static void quoted_text_is_printable(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {FILTER(",'architecture':'\\u001b[2J\\n\\u009b\xE9\xC3\xA4'"), TW_ERR_UNSUPPORTED, "architecture",
         "\"\\x1B[2J\\x0A\\xC2\\x9B\\xE9\xC3\xA4\""},
        // The quotation is cut inside a character.
        {FILTER(",'version':'123456789012345678901234567890123456789\xC3\xA4'"), TW_ERR_INVALID, "version",
         "89\\xC3\""},
    };
    assert_refused(cases, COUNT_OF(cases));
}

int main(void)
{
    enter_empty_folder("as_saved");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_file_is_the_same_model),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(other_kinds_of_text_are_named),
        cmocka_unit_test(other_kinds_of_binary_are_named),
        cmocka_unit_test(a_recording_above_the_size_limit_is_still_called_audio),
        cmocka_unit_test(a_download_that_stops_anywhere_is_called_cut_off),
        cmocka_unit_test(zeros_inside_a_comment_cut_the_text_off_too),
        cmocka_unit_test(quoted_text_is_printable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
