// What hosts demand of a plugin. This is built once for each format.
#include "hosts/session.h"

#include "plugin/window/window.h"
#include "support/decimal_comma.h"
#include "support/tiny_models.h"

#include <string.h>

static take played;
static take expected;

static void only_the_entry_points_are_exported(void **state)
{
    (void)state;
    run(WINDOW_IS_HWND ? "sh '" FIXED_FILES "/../../windows/exports.sh' '" BINARY "'"
                       : "nm -D --defined-only '" BINARY "' | cut -d ' ' -f 3",
        0, NULL);
    assert_string_equal(printed, ENTRY_POINTS);
}

static void it_starts_with_the_built_in_amp_at_matched_loudness(void **state)
{
    (void)state;
    save_quoted("built-in.rig", "{'tonewright_rig':1,'files':{'model':'built-in'}}");
    host *self = host_create(1, 1);
    assert_sounds_like(self, "built-in.rig " DEFAULTS);
    host_idle(self);
    assert_int_equal(host_notices(self)->dirty, 0);
    host_free(self);
}

static void every_layout_and_block_size_matches_render(void **state)
{
    (void)state;
    static const size_t layouts[][2] = {{1, 1}, {1, 2}, {2, 2}};
    static const size_t blocks[] = {1, 37, 256, FRAMES};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const bool pans = layouts[i][1] == 2;
        render(&expected, layouts[i][0], layouts[i][1], 48000, pans ? FULL_SOUND " --set a.pan=-0.5" : FULL_SOUND);
        host *self = start_host(layouts[i][0], layouts[i][1], "full.rig");
        set_value(self, TW_PARAMETER_A_PAN, pans ? -0.5 : 0);
        for (size_t k = 0; k < COUNT_OF(blocks); k++) {
            assert_true(host_activate(self, 48000));
            play(self, &played, blocks[k], NULL, 0);
            assert_same_sound(&played, &expected, layouts[i][1]);
        }
        for (size_t crossed = 0; crossed < layouts[i][1]; crossed++) { // In place, and then with the sides exchanged.
            assert_true(host_activate(self, 48000));
            memcpy(played.samples[crossed], dry.samples[0], sizeof dry.samples[0]);
            memcpy(played.samples[1 - crossed], dry.samples[1], sizeof dry.samples[1]);
            host_process(self, (float *[]){played.samples[crossed], played.samples[1 - crossed]},
                         (float *[]){played.samples[0], played.samples[1]}, FRAMES, NULL, 0);
            assert_same_sound(&played, &expected, layouts[i][1]);
        }
        host_free(self);
    }
}

static void each_output_mode_matches_render(void **state)
{
    (void)state;
    static const char *const modes[] = {"raw", "normalized", "calibrated", "matched"};
    save_quoted("levels.nam", LINEAR("'receptive_field':1", "0.5",
                                     ",'sample_rate':48000,'metadata':{'loudness':-30,'output_level_dbu':20}"));
    render(&expected, 1, 1, 48000, DEFAULTS "levels.nam --save-rig levels.rig --embed");
    host *self = start_host(1, 1, "levels.rig");
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        char arguments[64];
        snprintf(arguments, sizeof arguments, "levels.rig --output-mode %s", modes[i]);
        set_value(self, TW_PARAMETER_OUTPUT_MODE, (double)i);
        assert_sounds_like(self, arguments);
    }
    host_free(self);
}

static void a_model_with_other_channels_is_mixed_to_fit_or_refused(void **state)
{
    (void)state;
    save_quoted("split.nam", LINEAR("'receptive_field':1,'out_channels':2", "0.5,0.25", ""));
    save_quoted("merge.nam", LINEAR("'receptive_field':1,'in_channels':2", "0.5,0.25", ""));
    save_quoted("wide.nam", LINEAR("'receptive_field':1,'out_channels':3", "1,1,1", ""));
    run("for m in split merge wide; do tonewright render $m.nam --save-rig $m.rig --embed || exit; done", 0, NULL);
    static const struct {
        const char *rig;
        size_t inputs, outputs;
        double gains[2][2]; ///< By output, and then by input.
    } cases[] = {{"split.rig", 1, 1, {{0.375}}},
                 {"split.rig", 1, 2, {{0.5}, {0.25}}},
                 {"split.rig", 2, 2, {{0.25, 0.25}, {0.125, 0.125}}},
                 {"merge.rig", 1, 1, {{0.75}}},
                 {"merge.rig", 1, 2, {{0.75}, {0.75}}},
                 {"merge.rig", 2, 2, {{0.5, 0.25}, {0.5, 0.25}}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        host *self = start_host(cases[i].inputs, cases[i].outputs, cases[i].rig);
        assert_false(load_file(self, "wide.rig"));
        play(self, &played, 256, NULL, 0);
        for (size_t k = 0; k < cases[i].outputs * FRAMES; k++) {
            const double *gains = cases[i].gains[k / FRAMES];
            assert_near((double)played.samples[k / FRAMES][k % FRAMES],
                        gains[0] * (double)dry.samples[0][k % FRAMES] + gains[1] * (double)dry.samples[1][k % FRAMES],
                        1e-7);
        }
        host_free(self);
    }
}

/// `render` resamples with a longer filter and takes the latency off, so only a tone can be compared, and not to the
/// bit.
static void assert_latency_is_true(host *self, int rate, const char *arguments)
{
    static take noise;
    noise = dry;
    for (size_t i = 0; i < FRAMES; i++) {
        dry.samples[0][i] = (float)(0.05 * sin(2 * M_PI * 500 * (double)i / rate));
    }
    assert_true(host_activate(self, rate));
    play(self, &played, 100, NULL, 0);
    render(&expected, 1, 1, rate, arguments);
    dry = noise;

    // The error is least at the reported latency, and small there.
    const size_t latency = host_latency(self);
    assert_in_range(latency, 1, 1000);
    double errors[3] = {0};
    for (size_t k = 0; k < COUNT_OF(errors); k++) {
        for (size_t i = FRAMES / 2; i < FRAMES - 2000; i++) {
            errors[k] += fabs((double)(played.samples[0][i + latency + k - 1] - expected.samples[0][i]));
        }
    }
    assert_true(10 * errors[1] < fmin(errors[0], errors[2]));
}

static void other_rates_play_with_the_latency_that_is_reported(void **state)
{
    (void)state;
    static const int rates[] = {8000, 44100, 96000, 384000};
    host *self = start_host(1, 1, "full.rig");
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        assert_latency_is_true(self, rates[i], FULL_SOUND);
    }
    assert_true(host_activate(self, 1234.5) && host_activate(self, 12345.678) && host_activate(self, 768000));
    assert_false(host_activate(self, 0));
    assert_sounds_like(self, FULL_SOUND);
    assert_int_equal(host_latency(self), 0);
    host_free(self);
}

static void automation_takes_effect_at_its_frame(void **state)
{
    (void)state;
    static const change changes[] = {{1001, TW_PARAMETER_OUTPUT_GAIN, -20}, {1003, TW_PARAMETER_TREBLE, 10},
                                     {1500, TW_PARAMETER_OUTPUT_GAIN, 10},  {1500, 9999, 1},
                                     {4095, TW_PARAMETER_BYPASS, 1},        {4096, TW_PARAMETER_TREBLE, 0}};
    host *self = start_host(1, 1, "full.rig");
    play(self, &played, 4096, changes, COUNT_OF(changes));
    host_free(self);

    render(&expected, 1, 1, 48000, FULL_SOUND);
    assert_memory_equal(played.samples[0], expected.samples[0], 1001 * sizeof(float));
    assert_memory_not_equal(played.samples[0], expected.samples[0], 1003 * sizeof(float));

    self = start_host(1, 1, "full.rig");
    play(self, &expected, 1, changes, COUNT_OF(changes));
    assert_same_sound(&played, &expected, 1);
    host_free(self);
}

static void the_host_hears_when_the_latency_changes(void **state)
{
    (void)state;
    host *self = start_host(1, 1, "full.rig");
    play(self, &played, 256, &(change){10, TW_PARAMETER_BASS, 7.5}, 1);
    host_idle(self);
    assert_int_equal(host_notices(self)->latency, 0);
    play(self, &played, 256, &(change){10, TW_PARAMETER_OVERSAMPLING, 2}, 1);
    play_until_notice(self, &host_notices(self)->latency, "a change of latency");

    assert_latency_is_true(self, 48000, FULL_SOUND " --set bass=7.5 --set oversampling=4");
    host_idle(self);
    assert_int_equal(host_notices(self)->latency, 1);

    host_notices(self)->latency = 0;
    assert_true(load_file(self, "full.rig"));
    play_until_notice(self, &host_notices(self)->latency, "the state's latency");
    assert_true(host_activate(self, 48000));
    assert_int_equal(host_latency(self), 0);
    host_free(self);
}

static void the_tail_covers_the_cabinet(void **state)
{
    (void)state;
    write_audio("hall.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, dry.samples[0], 5000);
    render(&expected, 1, 1, 48000, "pedal.nam --ir hall.wav --save-rig hall.rig --embed");
    host *self = start_host(1, 1, "hall.rig");
    const size_t tail = host_tail(self);
    assert_in_range(tail, 5000, 6000);
    memset(&played, 0, sizeof played);
    played.samples[0][0] = 1;
    host_process(self, (float *[]){played.samples[0]}, (float *[]){played.samples[0]}, FRAMES, NULL, 0);
    assert_true(fabsf(played.samples[0][4999]) > 1e-5F);
    for (size_t i = tail + 1; i < FRAMES; i++) {
        assert_near((double)played.samples[0][i], 0, 1e-7);
    }
    host_free(self);
}

static void bypass_gives_the_input_and_keeps_the_latency(void **state)
{
    (void)state;
    host *self = start_host(1, 2, "full.rig");
    assert_true(host_activate(self, 44100));
    const size_t latency = host_latency(self);
    assert_true(latency > 0);
    play(self, &played, 64, &(change){5, TW_PARAMETER_BYPASS, 1}, 1);
    for (size_t channel = 0; channel < 2; channel++) {
        assert_memory_equal(played.samples[channel] + FRAMES / 2, dry.samples[0] + FRAMES / 2 - latency,
                            FRAMES / 2 * sizeof(float));
    }
    assert_int_equal(host_latency(self), latency);
    host_free(self);
}

static void bounce(take *wet, size_t block, const change *changes, size_t count)
{
    host *self = host_create(1, 1);
    host_set_offline(self, true);
    assert_true(load_file(self, "full.rig") && host_activate(self, 48000));
    play(self, wet, block, changes, count);
    host_free(self);
}

static void a_bounce_waits_for_the_amp_and_is_the_same_every_time(void **state)
{
    (void)state;
    static const change changes[] = {{500, TW_PARAMETER_PEDAL_ON, 0}, {6000, TW_PARAMETER_PEDAL_ON, 1}};
    bounce(&played, 512, changes, COUNT_OF(changes));
    render(&expected, 1, 1, 48000, FULL_SOUND);
    assert_memory_equal(played.samples[0], expected.samples[0], 500 * sizeof(float));
    assert_memory_not_equal(played.samples[0], expected.samples[0], 510 * sizeof(float));
    static const size_t blocks[] = {512, 33, FRAMES};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        bounce(&expected, blocks[i], changes, COUNT_OF(changes));
        assert_same_sound(&played, &expected, 1);
    }
}

static void a_bounce_waits_for_a_file_that_was_just_chosen(void **state)
{
    (void)state;
    host *self = host_create(1, 1);
    host_set_offline(self, true);
    assert_true(host_activate(self, 48000));
    player_request_file(host_player(self), PLAYER_MODEL, "full.rig");
    play(self, &played, 256, NULL, 0);
    render(&expected, 1, 1, 48000, FULL_SOUND);
    assert_same_sound(&played, &expected, 1);

    host_idle(self);
    assert_int_equal(host_notices(self)->dirty, 1);
    assert_near(host_get(self, TW_PARAMETER_BASS), 7.3, 1e-9);
    host_free(self);
}

static void the_parameters_never_change(void **state)
{
    (void)state;
    host *self = host_create(2, 2);
    FILE *list = fopen("parameters.txt", "w");
    listed_parameter each;
    for (size_t i = 0; host_list_parameter(self, i, &each); i++) {
        fprintf(list, "%u %s: %g to %g, starts at %g%s%s\n", each.id, each.name, each.range.minimum, each.range.maximum,
                each.range.default_value, each.stepped ? ", stepped" : "", each.bypass ? ", bypass" : "");
        assert_near(host_get(self, each.id), each.range.default_value, 1e-9);
    }
    fclose(list);
    run("diff '" FIXED_FILES "/parameters.txt' parameters.txt >&2", 0, NULL);
    host_free(self);
}

static void values_become_text_and_back(void **state)
{
    (void)state;
    use_decimal_comma();
    host *self = host_create(1, 1);
    static const struct {
        uint32_t id;
        double value;
        const char *shown, *typed;
    } cases[] = {{TW_PARAMETER_OUTPUT_GAIN, -4.5, "-4.5 dB", " -4,5db "},
                 {TW_PARAMETER_OUTPUT_GAIN, 40, "+40.0 dB", "+99"},
                 {TW_PARAMETER_A_PAN, -0.05, "L 5", "l5"},
                 {TW_PARAMETER_HIGH_CUT, 5750, "5.75 kHz", "5750"},
                 {TW_PARAMETER_OVERSAMPLING, 2, "4x", "4"},
                 {TW_PARAMETER_GATE_ON, 0, "Off", "OFF"},
                 {TW_PARAMETER_OUTPUT_MODE, 3, "Matched", "matched"}};
    char text[128];
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        host_text_of(self, cases[i].id, cases[i].value, text);
        assert_string_equal(text, cases[i].shown);
        assert_true(host_value_of(self, cases[i].id, cases[i].typed, &value));
        assert_near(value, cases[i].value, 1e-9);
    }
    static const char *const nonsense[] = {"", "-", "loud", "3 Hz", "1.2.3", "nan"};
    for (size_t i = 0; i < COUNT_OF(nonsense); i++) {
        assert_false(host_value_of(self, TW_PARAMETER_OUTPUT_GAIN, nonsense[i], &value));
    }
    assert_false(host_value_of(self, TW_PARAMETER_OVERSAMPLING, "3", &value));
    assert_false(host_value_of(self, 9999, "1", &value));

    listed_parameter each;
    for (size_t i = 0; host_list_parameter(self, i / 8, &each); i++) {
        char again[128];
        host_text_of(self, each.id,
                     each.range.minimum + (each.range.maximum - each.range.minimum) * (double)(i % 8) / 7, text);
        assert_true(host_value_of(self, each.id, text, &value));
        host_text_of(self, each.id, value, again);
        assert_string_equal(again, text);
    }
    setlocale(LC_NUMERIC, "C");
    host_free(self);
}

static void a_state_holds_its_files_and_values(void **state)
{
    (void)state;
    host *first = host_create(1, 1);
    assert_true(load_file(first, "full.rig"));
    host_idle(first);
    assert_true(host_notices(first)->values > 0);
    set_value(first, TW_PARAMETER_TREBLE, 2.5);
    stream saved = saved_state(first);
    save_bytes("saved.state", saved.bytes, saved.size); // A release adds a copy of this to fixed/.
    assert_false(host_save(first, &(stream){.position = 1, .fails_at = 1}));
    host_free(first);

    run("mkdir away && mv *.nam cab.wav room.wav away", 0, NULL);
    host *second = start_host(1, 1, NULL);
    const bool loaded = host_load(second, &saved);
    run("mv away/* .", 0, NULL);
    assert_true(loaded);
    assert_near(host_get(second, TW_PARAMETER_TREBLE), 2.5, 0);
    assert_sounds_like(second, FULL_SOUND " --set treble=2.5");
    host_idle(second);
    assert_int_equal(host_notices(second)->dirty, 0);
    stream again = saved_state(second);
    assert_string_equal(again.bytes, saved.bytes);
    host_free(second);
    free(saved.bytes);
    free(again.bytes);
}

static void values_that_a_host_sends_back_change_nothing(void **state)
{
    (void)state;
    host *self = start_host(1, 1, "full.rig");
    assert_near(host_get(self, TW_PARAMETER_INPUT_GAIN), 20, 0); // The rig has 24, which is beyond the host's range.
    listed_parameter each;
    for (size_t i = 0; host_list_parameter(self, i, &each); i++) {
        set_value(self, each.id, (double)(float)host_get(self, each.id));
    }
    assert_sounds_like(self, FULL_SOUND);
    host_free(self);
}

static void the_state_of_version_1_still_opens(void **state)
{
    (void)state;
    host *self = start_host(1, 1, FIXED_FILES "/version1." FORMAT ".state");
    assert_sounds_like(self, FULL_SOUND " --set treble=2.5");
    host_free(self);
}

static void assert_saves(host *self, const stream *original)
{
    stream saved = saved_state(self);
    assert_int_equal(saved.size, original->size);
    assert_memory_equal(saved.bytes, original->bytes, original->size);
    free(saved.bytes);
}

static void a_damaged_or_newer_state_is_refused_and_saved_back(void **state)
{
    (void)state;
    run("head -c 700 full.rig >cut && sed 's/\\(\"tonewright_rig\": *\\)1/\\12/' full.rig >newer", 0, NULL);
    save_bytes("binary", dry.samples[0], 999);
    static const char *const paths[] = {"cut", "newer", "binary"};
    host *self = start_host(1, 1, "full.rig");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        stream bad = read_file(paths[i]);
        assert_false(host_load(self, &bad));
        assert_sounds_like(self, FULL_SOUND);
        set_value(self, TW_PARAMETER_MIDDLE, 0); // A host restores its own values, and plays automation.
        set_value(self, TW_PARAMETER_MIDDLE, 5);
        assert_saves(self, &bad);
        free(bad.bytes);
    }
    assert_true(load_file(self, "full.rig"));
    stream good = saved_state(self);
    assert_contains(good.bytes, "\"b.cabinet\"");

    stream unreadable = read_file("full.rig");
    unreadable.fails_at = 100;
    assert_false(host_load(self, &unreadable));
    assert_false(host_load(self, &(stream){0}));
    assert_saves(self, &good);
    host_free(self);
    free(unreadable.bytes);
    free(good.bytes);
}

static void instances_share_nothing(void **state)
{
    (void)state;
    host *hosts[24];
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        hosts[i] = start_host(1, 1, "full.rig");
        set_value(hosts[i], TW_PARAMETER_MIDDLE, i % 2 == 0 ? 5 : 0);
    }
    render(&expected, 1, 1, 48000, FULL_SOUND);
    for (size_t i = 0; i < COUNT_OF(hosts); i += 2) {
        play(hosts[i + 1], &played, 256, NULL, 0);
        host_free(hosts[i + 1]);
        play(hosts[i], &played, 256, NULL, 0);
        assert_same_sound(&played, &expected, 1);
        host_free(hosts[i]);
    }
}

static void without_a_display_it_has_no_window_and_plays_on(void **state)
{
    (void)state;
    host *self = start_host(1, 1, "full.rig");
    assert_false(host_open_window(self, 1, 1));
    assert_sounds_like(self, FULL_SOUND);
    host_free(self);
}

int main(void)
{
    unsetenv("DISPLAY");
    prepare_session(TEST_NAME);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_entry_points_are_exported),
        cmocka_unit_test(it_starts_with_the_built_in_amp_at_matched_loudness),
        cmocka_unit_test(every_layout_and_block_size_matches_render),
        cmocka_unit_test(each_output_mode_matches_render),
        cmocka_unit_test(a_model_with_other_channels_is_mixed_to_fit_or_refused),
        cmocka_unit_test(a_bounce_waits_for_a_file_that_was_just_chosen),
        cmocka_unit_test(other_rates_play_with_the_latency_that_is_reported),
        cmocka_unit_test(automation_takes_effect_at_its_frame),
        cmocka_unit_test(the_host_hears_when_the_latency_changes),
        cmocka_unit_test(the_tail_covers_the_cabinet),
        cmocka_unit_test(bypass_gives_the_input_and_keeps_the_latency),
        cmocka_unit_test(a_bounce_waits_for_the_amp_and_is_the_same_every_time),
        cmocka_unit_test(the_parameters_never_change),
        cmocka_unit_test(values_become_text_and_back),
        cmocka_unit_test(a_state_holds_its_files_and_values),
        cmocka_unit_test(values_that_a_host_sends_back_change_nothing),
        cmocka_unit_test(the_state_of_version_1_still_opens),
        cmocka_unit_test(a_damaged_or_newer_state_is_refused_and_saved_back),
        cmocka_unit_test(instances_share_nothing),
        cmocka_unit_test(without_a_display_it_has_no_window_and_plays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
