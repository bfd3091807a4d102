// Every model file that a release wrote opens whole. What it should hold is read by json-c or was recorded by that
// release, so that a loss in today's reader cannot cancel out.
#include "reference/recorded.h"
#include "released/releases.h"
#include "support/convert.h"
#include "support/shell.h"

static bool is_number(json_object *value)
{
    return json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
}

/// Requires all of `expected` in `found`, whose objects may have more keys. Numbers are compared as floats.
static void assert_holds(json_object *found, json_object *expected, const char *name)
{
    bool same = json_object_get_type(found) == json_object_get_type(expected);
    if (is_number(expected)) {
        same = is_number(found) && (float)json_object_get_double(found) == (float)json_object_get_double(expected);
    } else if (same && json_object_is_type(expected, json_type_object)) {
        json_object_iter member;
        json_object_object_foreachC (expected, member) {
            json_object *value = NULL;
            if (!json_object_object_get_ex(found, member.key, &value)) {
                fail_msg("%s has lost %s", name, member.key);
            }
            assert_holds(value, member.val, member.key);
        }
    } else if (same && json_object_is_type(expected, json_type_array)) {
        same = json_object_array_length(found) == json_object_array_length(expected);
        for (size_t i = 0; same && i < json_object_array_length(expected); i++) {
            assert_holds(json_object_array_get_idx(found, i), json_object_array_get_idx(expected, i), name);
        }
    } else {
        same = json_object_equal(found, expected);
    }
    if (!same) {
        fail_msg("%s is %s, not %s", name, json_object_to_json_string(found), json_object_to_json_string(expected));
    }
}

/// Whether this is a Linear model with unequal channel counts, and only one response for them all.
static bool has_shared_response(json_object *model)
{
    json_object *config = json_object_object_get(model, "config");
    json_object *taps = json_object_object_get(config, "receptive_field");
    return taps != NULL &&
           !json_object_equal(json_object_object_get(config, "in_channels"),
                              json_object_object_get(config, "out_channels")) &&
           json_object_array_length(json_object_object_get(model, "weights")) <= json_object_get_uint64(taps) + 1;
}

/// Takes out of a source what need not come back as it is. Returns whether it has a shared response.
static bool drop_what_may_differ(json_object *source, bool tone3000)
{
    json_object *config = json_object_object_get(source, "config");
    json_object *condition = json_object_object_get(config, "condition_dsp");
    const bool shared_inside = condition != NULL && drop_what_may_differ(condition, tone3000);
    // Core refuses such weights now, so they may be spelled anew. The sound shows that none has changed.
    const bool shared = has_shared_response(source);
    if (shared) {
        json_object_object_del(source, "weights");
    }
    // This format keeps the levels, which info.json has, and the meaning of the config, which the sound shows.
    if (tone3000) {
        json_object *kept = json_object_new_object();
        if (condition != NULL) {
            json_object_object_del(condition, "version");
            json_object_object_add(kept, "condition_dsp", json_object_get(condition));
        }
        json_object_object_add(source, "config", kept);
        json_object_object_del(source, "metadata");
        json_object_object_del(source, "unknown_key");
    }
    return shared || shared_inside;
}

static void assert_sounds_as_released(const tw_model *model, const char *name)
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%.*s.*wav", (int)strcspn(name, "."), name);
    glob_t recordings;
    assert_int_equal(glob(pattern, 0, NULL, &recordings), 0);
    for (size_t i = 0; i < recordings.gl_pathc; i++) {
        assert_plays_as_recorded(model, "../input.wav", recordings.gl_pathv[i]);
    }
    globfree(&recordings);
}

static void assert_survives_saving(const tw_model *model, tw_format format, const char *name)
{
    const written file = write_model(model, options_for(format, NULL));
    tw_model *again = NULL;
    assert_int_equal(tw_model_load_memory(file.data, file.size, NULL, &again, NULL), TW_OK);
    assert_sounds_as_released(again, name);
    tw_model_free(again);
    free(file.data);
}

static void it_has_the_weights_keys_and_sound_of_its_source(void **state)
{
    const char *name = enter_folder_of(*state);
    warning_log log;
    tw_load_options options = logging_options(&log);
    options.strict = true;
    tw_model *model = load_path(name, &options);

    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s.source.json", (int)strcspn(name, "."), name);
    json_object *source = read_json(path);
    if (!drop_what_may_differ(source, strstr(name, ".tone3000.") != NULL) && log.count > 0) {
        fail_msg("it warns: %s", log.last.message);
    }
    json_object *found = as_json(model, NULL);
    assert_holds(found, source, name);
    json_object_put(found);
    json_object_put(source);

    assert_sounds_as_released(model, name);
    assert_survives_saving(model, TW_FORMAT_NAM, name);
    assert_survives_saving(model, TW_FORMAT_NAMB, name);
    tw_model_free(model);
}

static void info_gives_the_same_format_rate_and_levels(void **state)
{
    json_object *recorded = read_json(enter_folder_of(*state));
    char folder[PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("RELEASE", folder, 1);
    enter_empty_folder("released_models");
    assert_true(json_object_object_length(recorded) > 0);
    json_object_iter file;
    json_object_object_foreachC (recorded, file) {
        setenv("MODEL", file.key, 1);
        run("tonewright info --json \"$RELEASE/models/$MODEL\" >info.json", 0, "");
        json_object *rows = read_json("info.json");
        print_message("%s\n", file.key);
        assert_holds(json_object_array_get_idx(rows, 0), file.val, file.key);
        json_object_put(rows);
    }
    json_object_put(recorded);
}

int main(void)
{
    int failures = test_each_released("*/models/*.nam*", it_has_the_weights_keys_and_sound_of_its_source);
    failures += test_each_released("*/info.json", info_gives_the_same_format_rate_and_levels);
    return failures != 0;
}
