// What `convert --set` and `--quality` do, or else say that they do not.
#include "support/audio_files.h"
#include "support/shell.h"
#include "support/tiny_models.h"

#include <stdio.h>

#define LEVELS ",'metadata':{'loudness':-30,'input_level_dbu':1,'output_level_dbu':2,'gain':0.1,'mic':'57'}"
#define SIZE LINEAR("'receptive_field':1", "0.5", LEVELS)

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("edits");
    save_quoted("one.nam", SIZE);
    save_quoted("sizes.nam", CONTAINER(SUBMODEL(0.5, SIZE) "," SUBMODEL(1, NEST(SIZE))));
    write_noise("di.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1);
    return 0;
}

static void an_edited_level_is_heard_in_every_size(void **state)
{
    (void)state;
    static const struct {
        const char *edit, *options;
        double decibels;
    } cases[] = {
        {"loudness=-5", "--output-mode normalized", -18 + 5},
        {"loudness=", "--output-mode normalized", 0},
        {"input_level_dbu=16", "--calibrate-input --interface-dbu 12", 12 - 16},
        {"output_level_dbu=9", "--output-mode calibrated --interface-dbu 12", 9 - 12},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        char line[256];
        snprintf(line, sizeof line,
                 "tonewright convert sizes.nam a.nam --set %s && tonewright render a.nam di.wav a.wav --quality %zu %s",
                 cases[i / 2].edit, i % 2, cases[i / 2].options);
        run(line, 0, "");
        assert_filtered("di.wav", "a.wav", SF_FORMAT_WAV, (float)(0.5 * pow(10, cases[i / 2].decibels / 20)), 0);
    }
    run("tonewright convert sizes.nam a.nam --set gain=0.75 && tonewright convert a.nam - --format nam --quality 0", 0,
        NULL);
    assert_contains(printed, "\"gain\":0.75");
}

static void a_key_that_nothing_reads_gets_a_warning(void **state)
{
    (void)state;
    run("tonewright convert one.nam - --format nam --set modelled_by=X", 0,
        "one.nam: warning: \"modelled_by\" is not a known metadata key");
    assert_contains(complaints, "name, modeled_by, ");
    assert_contains(complaints, ", training\n");
    assert_contains(printed, "\"modelled_by\":\"X\"");
    run("tonewright convert one.nam a.nam --set loudnes=", 0, "there is none to remove");
    run("tonewright convert one.nam a.nam --set training.validation_esr=0.004", 0, "cannot reach inside an object");
    run("tonewright convert one.nam a.nam --set modeled_by=X --set mic=421 --set mic= --set training=", 0, NULL);
}

static void a_quality_with_nothing_to_choose_gets_a_warning(void **state)
{
    (void)state;
    run("tonewright convert one.nam a.nam --quality 0", 0, "one.nam: warning: the model has only one size");
    run("tonewright convert sizes.nam b.nam --quality 1", 0, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(an_edited_level_is_heard_in_every_size, enter_new_folder),
        cmocka_unit_test_setup(a_key_that_nothing_reads_gets_a_warning, enter_new_folder),
        cmocka_unit_test_setup(a_quality_with_nothing_to_choose_gets_a_warning, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
