// What the sound options say when one is dropped or does nothing, and whom an overflow is blamed on.
#include "support/audio_files.h"
#include "support/shell.h"

#include <string.h>

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("sound_messages");
    save_quoted("amp.nam", GAIN("1"));
    write_noise("in.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_24, 48000, 1);
    write_audio("cab.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, (const float[]){1, 1, 1, 1}, 4);
    return 0;
}

static void a_value_that_is_replaced_gets_a_warning(void **state)
{
    (void)state;
    run("tonewright render amp.nam in.wav out.wav --ir none.wav --ir cab.wav", 0,
        "warning: --ir takes one value, so \"cab.wav\" replaces \"none.wav\"");
    run("tonewright render amp.nam in.wav out.wav --pedal none.nam --pedal amp.nam", 0, "--pedal takes one value");
    run("tonewright render amp.nam in.wav out.wav --output-gain 6 --output-gain=0", 0, "\"0\" replaces \"6\"");
    assert_filtered("in.wav", "out.wav", SF_FORMAT_WAV, 1, 0);
    run("tonewright render amp.nam in.wav out.wav --bass 6 --bass 6 --dc-block --dc-block", 0, NULL);
    run("tonewright convert amp.nam new.nam --set name=A --set modeled_by=B", 0, "");
    assert_null(strstr(complaints, "one value"));
}

static void plugin_defaults_warn_of_a_missing_loudness(void **state)
{
    (void)state;
    run("tonewright render amp.nam in.wav out.wav --plugin-defaults", 0,
        "amp.nam: warning: the model states no loudness");
    run("tonewright render amp.nam in.wav out.wav --plugin-defaults --output-mode raw", 0, NULL);
}

static void an_overflow_names_the_gear_that_is_too_loud(void **state)
{
    (void)state;
    write_audio("loud.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, (const float[]){3e38F, 3e38F}, 2);
    run("tonewright render amp.nam in.wav out.wav --ir loud.wav", 1, "loud.wav: the cabinet's output overflows");
    assert_contains(complaints, "loud.wav: warning: the impulse response peaks at +770 dBFS");
    assert_null(strstr(complaints, "amp.nam"));
    save_quoted("loud.nam", GAIN("3e38"));
    run("tonewright render loud.nam in.wav out.wav --ir cab.wav", 1, "loud.nam: the model's output overflows");
    run("tonewright render amp.nam in.wav out.wav --pedal loud.nam --pedal-gain 20", 1, "the pedal loud.nam");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_value_that_is_replaced_gets_a_warning, enter_new_folder),
        cmocka_unit_test_setup(plugin_defaults_warn_of_a_missing_loudness, enter_new_folder),
        cmocka_unit_test_setup(an_overflow_names_the_gear_that_is_too_loud, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
