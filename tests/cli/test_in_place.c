// `convert --in-place`, and the two edits that are more than a key: a measured loudness and a missing rate.
#include "support/audio_files.h"
#include "support/json_output.h"
#include "support/stock_models.h"
#include "support/tiny_models.h"

#include <stdio.h>

#define SIZES CONTAINER(SUBMODEL(0.5, GAIN("0.1")) "," SUBMODEL(1, NEST(GAIN("10"))))

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("in_place");
    run("mkdir -p in/deeper", 0, NULL);
    return 0;
}

static void each_file_keeps_its_format_and_the_bits_of_its_weights(void **state)
{
    (void)state;
    json_object *model = stock_model(&stock_shapes[0], 1);
    assert_int_equal(json_object_to_file("in/a.nam", model), 0);
    json_object_put(model);
    save_quoted("in/odd.nam", LINEAR("'receptive_field':3", "-0.0,1e-45,0.1", ",'mine':[1]"));
    save_quoted("sizes.nam", SIZES);
    run("cd in && for f in namb namb-v1 tone3000; do tonewright convert a.nam deeper/$f.namb --format $f; done && "
        "tonewright convert a.nam i.namb --layout interleaved4 && tonewright convert ../sizes.nam p.namb --packed && "
        "cp i.namb binary.nam && chmod 640 a.nam && cd .. && cp -R in old",
        0, "");
    run("tonewright convert --in-place in --set input_level_dbu=12.5", 0, NULL);
    assert_string_equal(printed, "8 edited, 0 unchanged, 0 failed\n");
    run("kinds() { (cd $1 && find . -type f | sort && tonewright info --json . | grep -e format -e layout -e packed); "
        "}; "
        "test \"$(kinds in)\" = \"$(kinds old)\" && tonewright info --json in | grep -c '^    \"input_level_dbu\": "
        "*12.5' && "
        "ls -l in/a.nam && cat in/odd.nam",
        0, NULL);
    assert_contains(printed, ON_WINDOWS ? "8\n" : "8\n-rw-r-----");
    assert_contains(printed, "\"mine\":[1]");
    // An export is a header of text, and then the bits of every weight.
    run("for f in $(cd in && find . -type f); do for side in in old; do tonewright export $side/$f - >all && "
        "tail -c +$((9 + $(od -An -tu4 -N4 all))) all >$side.bits; done; test -s in.bits && cmp in.bits old.bits || "
        "exit 1; done",
        0, NULL);
}

static void a_file_is_left_alone_unless_the_edit_changes_it(void **state)
{
    (void)state;
    save_quoted("in/a.nam", "  " FILTER(",'metadata':{'name':'A'}"));
    save_quoted("in/bad.nam", "{");
    save_quoted("in/c.nam", FILTER(""));
    run("cp -R in old && ln -s c.nam in/link.nam && tonewright convert --in-place in in/c.nam --set name=A", 1,
        "bad.nam");
    assert_string_equal(printed, "1 edited, 1 unchanged, 1 failed\n");
    run("cmp in/a.nam old/a.nam && cmp in/bad.nam old/bad.nam && test -L in/link.nam && grep -c A in/link.nam", 0,
        NULL);
    run("tonewright convert --in-place old --set name=B --set date=soon", 2, "date takes");
    run("cmp in/a.nam old/a.nam && ! grep B old/c.nam", 0, NULL);
    skip_on_windows("it has no limit on the size of files");
    run("(ulimit -f 0; tonewright convert --in-place in/a.nam --set name=B >/dev/null 2>&1); test $? = 1 && "
        "cmp in/a.nam old/a.nam && ls -A in",
        0, NULL);
    assert_string_equal(printed, "a.nam\nbad.nam\nc.nam\ndeeper\nlink.nam\n");
}

static void it_takes_only_edits_and_files(void **state)
{
    (void)state;
    save_quoted("in/a.nam", FILTER(""));
    run("tonewright convert --in-place in", 2, "--set");
    run("tonewright convert --in-place --set name=A", 2, "FILE");
    run("tonewright convert --in-place in --set name=A --format namb", 2, "own format");
    run("tonewright convert --in-place in --set name=A --quality 0", 2, "own format");
    run(ON_WINDOWS ? "tonewright convert --in-place NUL --set name=A"
                   : "cat in/a.nam | tonewright convert --in-place /dev/stdin --set name=A",
        1, "only a file");
    write_noise("ir.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1);
    run("cp ir.wav old.wav; tonewright convert --in-place ir.wav --set name=A; test $? = 1 && cmp ir.wav old.wav", 0,
        "ir.wav");
}

/// The trainer's noise is at -15 dB, so a plain gain has that loudness plus its own.
static void each_size_gets_its_own_measured_loudness(void **state)
{
    (void)state;
    save_quoted("in/sizes.nam", SIZES);
    run("tonewright convert --in-place in --set loudness=-1 --set loudness=measured >/dev/null && cat in/sizes.nam", 0,
        NULL);
    assert_near(printed_number("/metadata/loudness"), 5, 0);
    assert_near(printed_number("/config/submodels/0/model/metadata/loudness"), -35, 0);
    assert_near(printed_number("/config/submodels/1/model/metadata/loudness"), 5, 0);
    assert_near(printed_number("/config/submodels/1/model/config/submodels/0/model/metadata/loudness"), 5, 0);
    run("tonewright convert --in-place in --set loudness=measured", 0, NULL);
    assert_string_equal(printed, "0 edited, 1 unchanged, 0 failed\n");

    save_quoted("sizes.nam", SIZES);
    run("tonewright convert sizes.nam - --format nam --quality 0 --set loudness=measured", 0, NULL);
    assert_near(printed_number("/metadata/loudness"), -35, 0);
    run("tonewright convert sizes.nam - --format nam --set loudness=measured --set loudness=-3", 0, NULL);
    assert_near(printed_number("/config/submodels/0/model/metadata/loudness"), -3, 0);
    save_quoted("mute.nam", GAIN("0"));
    run("tonewright convert --in-place mute.nam --set loudness=measured", 1, "silent");
}

static void the_library_wants_one_finite_loudness_for_each_size(void **state)
{
    (void)state;
    tw_model *model = model_from(SIZES);
    const double loudnesses[] = {-1, -2, -3, (double)NAN};
    static const struct {
        size_t first, count;
        tw_status status;
    } cases[] = {{0, 2, TW_ERR_IO}, {0, 1, TW_ERR_ARGUMENT}, {0, 3, TW_ERR_ARGUMENT}, {2, 2, TW_ERR_ARGUMENT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tw_write_options options = TW_WRITE_OPTIONS_INIT;
        options.loudnesses = loudnesses + cases[i].first;
        options.loudness_count = cases[i].count;
        assert_int_equal(tw_model_write(model, &options, refuse_bytes, NULL, NULL), cases[i].status);
    }
    tw_model_free(model);
}

static void a_rate_is_filled_in_but_never_changed(void **state)
{
    (void)state;
    save_quoted("in/a.nam", SIZES);
    save_quoted("in/b.nam", WAVENET_WITH("'layers':[" ARRAY("") "],'condition_dsp':" FILTER("")));
    save_quoted("in/c.nam", SEQUENTIAL(FILTER("") "," FILTER("")));
    save_quoted("in/d.nam", NEST(FILTER(",'sample_rate':96000")));
    run("tonewright convert in/b.nam in/e.namb --format tone3000 && tonewright convert in/b.nam in/f.namb", 0, "");
    run("tonewright convert --in-place in --set sample_rate=44100", 0, "d.nam: warning: the model keeps the 96000 Hz");
    assert_string_equal(printed, "5 edited, 1 unchanged, 0 failed\n");
    run("tonewright verify in >/dev/null && tonewright info --json in | grep -c '\"sample_rate\": *44100'", 0, NULL);
    assert_string_equal(printed, "5\n");
    run("cat in/a.nam", 0, NULL);
    assert_near(printed_number("/sample_rate"), 44100, 0);
    assert_near(printed_number("/config/submodels/0/model/sample_rate"), 44100, 0);
    static const char *const wrong[] = {"", "48", "44.1k", "-48000", "99999999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        char line[128];
        snprintf(line, sizeof line, "tonewright convert --in-place in --set sample_rate=%s", wrong[i]);
        run(line, 2, "whole number of hertz");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(each_file_keeps_its_format_and_the_bits_of_its_weights, enter_new_folder),
        cmocka_unit_test_setup(a_file_is_left_alone_unless_the_edit_changes_it, enter_new_folder),
        cmocka_unit_test_setup(it_takes_only_edits_and_files, enter_new_folder),
        cmocka_unit_test_setup(each_size_gets_its_own_measured_loudness, enter_new_folder),
        cmocka_unit_test(the_library_wants_one_finite_loudness_for_each_size),
        cmocka_unit_test_setup(a_rate_is_filled_in_but_never_changed, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
