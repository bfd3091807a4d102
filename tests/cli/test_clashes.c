// A batch checks all its outputs against all its inputs, and against each other, before it writes.
#include "support/audio_files.h"
#include "support/shell.h"

#define FLOAT_WAV (SF_FORMAT_WAV | SF_FORMAT_FLOAT)

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("clashes");
    save_quoted("echo.nam", ECHO);
    save_quoted("half.nam", GAIN("0.5"));
    write_noise("di.wav", FLOAT_WAV, 48000, 1);
    return 0;
}

static void a_conversion_never_replaces_another_input(void **state)
{
    (void)state;
    run("mkdir -p lib/new/new && tonewright convert echo.nam lib/new/x.namb && "
        "tonewright convert half.nam lib/new/new/x.namb && tonewright convert lib/new lib --force",
        1, "lib/new/new/x.namb: not converted, because lib/new/x.namb is one of the inputs");
    assert_string_equal(printed, "1 converted, 0 kept, 1 failed\n");
    run("tonewright diff echo.nam lib/new/x.namb && tonewright diff echo.nam lib/x.namb", 0, NULL);

    run("mkdir in out && cp echo.nam half.nam in && ln -s ../in/half.nam out/echo.nam && "
        "tonewright convert in out --format nam --force",
        1, "out/echo.nam is one of the inputs");
    run("cmp half.nam in/half.nam", 0, NULL);
}

static void a_render_never_replaces_a_model_or_the_cabinet(void **state)
{
    (void)state;
    run("mkdir -p out/echo && ln -s ../../half.nam out/echo/di.wav && cp half.nam before && "
        "tonewright render echo.nam half.nam di.wav out --force",
        1, "out/echo/di.wav: this is the same file as half.nam");
    run("cmp before half.nam && cp out/half/di.wav before && "
        "tonewright render half.nam di.wav out --force --ir out/half/di.wav",
        1, "the same file as out/half/di.wav");
    run("cmp before out/half/di.wav", 0, NULL);
}

static void two_models_and_two_takes_may_spell_one_output(void **state)
{
    (void)state;
    run("mkdir -p amps/Fender t/Clean && cp half.nam amps/Fender.nam && cp echo.nam amps/Fender/Clean.nam && "
        "cp di.wav t/x.wav && cp di.wav t/Clean/x.wav && tonewright render amps t out --force",
        1,
        "t/Clean/x.wav: not rendered through amps/Fender.nam, because out/Fender/Clean/x.wav is the output of t/x.wav "
        "through amps/Fender/Clean.nam");
    assert_string_equal(printed, "3 rendered, 0 kept, 1 failed\n");
    assert_filtered("di.wav", "out/Fender/Clean/x.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
}

static void links_may_make_two_outputs_one(void **state)
{
    (void)state;
    skip_on_windows("Wine hides links");
    run("mkdir out && ln -s echo/ out/half && tonewright render echo.nam half.nam di.wav out --force", 1,
        "half.nam: not rendered, because its output would replace that of echo.nam");
    assert_filtered("di.wav", "out/echo/di.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
    run("mkdir in && cp echo.nam half.nam in && ln -s echo.namb out/half.namb && tonewright convert in out --force", 0,
        "in/half.nam: warning: passed over, because out/half.namb is written from in/echo.nam");
    run("tonewright diff echo.nam out/echo.namb", 0, NULL);
    run("rm out/half && ln -s half out/half && tonewright render half.nam di.wav out --force", 1, "symbolic links");
}

static void the_demo_checks_its_outputs_before_it_writes_one(void **state)
{
    (void)state;
    run("tonewright demo a.wav --save-ir ir.wav --save-dry ./a.wav", 2, "a name of its own");
    run("test ! -e a.wav && test ! -e ir.wav", 0, NULL);
    skip_on_windows("Wine cannot tell which file Linux's shell has opened");
    run("tonewright demo - --save-dry a.wav >a.wav", 2, "a name of its own");
}

static void a_search_passes_over_renders(void **state)
{
    (void)state;
    run("mkdir k && cp di.wav k && tonewright render echo.nam k k/clean", 0, NULL);
    run("tonewright render half.nam k k/lead --format flac", 0, "k: warning: passed over 1 file that Tonewright");
    assert_string_equal(printed, "1 rendered, 0 kept, 0 failed\n");
    run("rm k/di.wav && tonewright render half.nam k out", 1, "k: passed over 2 files that Tonewright rendered");
    run("tonewright render half.nam k/clean/*/*.wav out/", 0, NULL);
    assert_filtered("di.wav", "out/half/di.wav", SF_FORMAT_WAV, 0.25F, 0.125F);
}

static void a_model_that_would_change_in_place_fails(void **state)
{
    (void)state;
    run("mkdir m && cp echo.nam m && tonewright convert m m --format nam --set name=X --force", 1,
        "m/echo.nam: not converted, because it would replace itself");
    assert_string_equal(printed, "0 converted, 0 kept, 1 failed\n");
    run("cmp echo.nam m/echo.nam && tonewright convert m m --format nam", 0, "in that format already");
    run("tonewright convert m m --set name=X && tonewright convert m m --set name=X", 0, NULL);
    run("rm m/echo.nam && tonewright convert m m --format namb-v1", 1, "it would replace itself");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_conversion_never_replaces_another_input, enter_new_folder),
        cmocka_unit_test_setup(a_render_never_replaces_a_model_or_the_cabinet, enter_new_folder),
        cmocka_unit_test_setup(two_models_and_two_takes_may_spell_one_output, enter_new_folder),
        cmocka_unit_test_setup(links_may_make_two_outputs_one, enter_new_folder),
        cmocka_unit_test_setup(the_demo_checks_its_outputs_before_it_writes_one, enter_new_folder),
        cmocka_unit_test_setup(a_search_passes_over_renders, enter_new_folder),
        cmocka_unit_test_setup(a_model_that_would_change_in_place_fails, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
