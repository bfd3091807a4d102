// Real models and real encoders' files, converted and compared. Skipped if the corpus is absent.
#include "support/convert.h"
#include "support/spans.h"
#include "support/test.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static written read_file(const char *path)
{
    written file = {0};
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    char piece[4096];
    for (size_t got = 0; (got = fread(piece, 1, sizeof piece, stream)) > 0;) {
        collect_bytes(&file, piece, got);
    }
    fclose(stream);
    return file;
}

static void for_each_file(const char *pattern, void (*check)(const char *path))
{
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        check(files.gl_pathv[i]);
    }
    globfree(&files);
}

/// Loads models/NAME.nam, for any FOLDER/NAME.*.
static tw_model *load_source(const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    char source[PATH_MAX];
    snprintf(source, sizeof source, "models/%.*s.nam", (int)strcspn(name, "."), name);
    tw_model *model = NULL;
    assert_int_equal(tw_model_load_file(source, NULL, &model, NULL), TW_OK);
    return model;
}

static void check_round_trip(const char *path)
{
    tw_model *model = load_source(path);
    json_object *original = json_object_from_file(path);
    for (int variant = 0; variant < 3; variant++) {
        tw_write_options options = options_for(TW_FORMAT_NAMB, NULL);
        options.layout = variant == 1 ? TW_LAYOUT_AUTO : TW_LAYOUT_ORIGINAL;
        options.packed = variant == 2;
        tw_model *binary = converted(model, options);
        json_object *again = as_json(binary, NULL);
        tw_model *text = load_json(again);
        assert_same_model(model, text, true);
        assert_true(
            json_object_equal(json_object_object_get(original, "metadata"), json_object_object_get(again, "metadata")));
        json_object_put(again);
        tw_model_free(text);
        tw_model_free(binary);
    }
    json_object_put(original);
    tw_model_free(model);
}

static void every_model_survives_the_round_trip(void **state)
{
    (void)state;
    for_each_file("models/*.nam", check_round_trip);
}

static void check_holds_its_source(const char *path)
{
    warning_log log;
    const tw_load_options options = logging_options(&log);
    tw_model *model = NULL;
    tw_error error;
    const bool lossy = strstr(path, "lossy") != NULL;
    if (tw_model_load_file(path, &options, &model, &error) != TW_OK) {
        assert_true(strstr(path, "lossy/a2_dynamic") != NULL); // Nothing says which of its layers are gated.
        assert_contains(error.message, "dropped");
        return;
    }
    assert_true(!lossy || log.count == 1);
    tw_model *source = load_source(path);
    if (strstr(path, "tone3000") != NULL) {
        tw_write_options one_size = options_for(TW_FORMAT_NAM, NULL);
        one_size.quality = strstr(path, "slim0") != NULL ? 0 : 1;
        tw_model *whole = source;
        source = converted(whole, one_size);
        tw_model_free(whole);
    }
    assert_same_model(source, model, false);
    const written file = read_file(path);
    free(assert_spans_tile(file));
    free(file.data);
    tw_model_free(source);
    tw_model_free(model);
}

static void every_namb_holds_its_source_or_is_refused_with_the_cause(void **state)
{
    (void)state;
    for_each_file("namb/*.namb", check_holds_its_source);
    for_each_file("namb/lossy/*.namb", check_holds_its_source);
    for_each_file("namb-tone3000/*.namb", check_holds_its_source);
}

int main(void)
{
    if (chdir(CORPUS) != 0) {
        puts("Skipped: there is no corpus at " CORPUS);
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_survives_the_round_trip),
        cmocka_unit_test(every_namb_holds_its_source_or_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
