// The player's files, parameters, state and MIDI.
#include "player/stage.h"
#include "support/allocations.h"

static player *self;
static player_snapshot shown;

static int start(void **state)
{
    (void)state;
    self = start_bare((player_options){.host_works = true});
    return 0;
}

static int end(void **state)
{
    (void)state;
    player_free(self);
    return 0;
}

static const player_snapshot *look(void)
{
    player_get_snapshot(self, &shown);
    return &shown;
}

static tw_buffer saved_state(void)
{
    tw_buffer bytes = {0};
    assert_true(player_save_state(self, append_to_buffer, &bytes));
    return bytes;
}

static void the_snapshot_follows_the_files(void **state)
{
    (void)state;
    const double built_in = gain_of(self);
    assert_false(look()->files[PLAYER_MODEL].loaded);
    assert_string_not_equal(shown.files[PLAYER_MODEL].name, "");
    const unsigned revision = player_revision(self);
    player_request_file(self, PLAYER_MODEL, "half.nam");
    assert_true(look()->loading && player_revision(self) != revision);
    assert_near(gain_of(self), 0.5, 1e-6);
    assert_false(look()->loading);
    assert_string_equal(shown.files[PLAYER_MODEL].name, "Half");
    assert_string_equal(shown.files[PLAYER_MODEL].gear, "Acme 50");
    assert_contains(shown.files[PLAYER_MODEL].size, "Linear");
    assert_near(shown.files[PLAYER_MODEL].sample_rate, RATE, 0);
    assert_true(player_take_changes(self).state);

    load(self, PLAYER_MODEL, "lost.rig");
    assert_contains(look()->error, "lost.wav");
    assert_near(gain_of(self), 0.5, 1e-6);
    assert_near(player_parameter(self, TW_PARAMETER_BASS), 5, 0);
    assert_false(player_take_changes(self).state);

    load(self, PLAYER_MODEL, "");
    assert_string_equal(look()->error, "");
    assert_near(gain_of(self), built_in, 1e-6);
}

/// Half at 0 dB becomes double at -20 dB. If either changed first, the level would head for 2 or for 0.05.
static void a_rig_changes_gear_and_controls_together(void **state)
{
    (void)state;
    load(self, PLAYER_MODEL, "half.nam");
    heard so_far = {gain_of(self), 0};
    player_take_changes(self);
    load(self, PLAYER_MODEL, "quiet.rig");
    for (size_t block = 0; block < 100; block++) {
        so_far = play_steady(self, 1.5 * BLOCK / RATE, so_far);
        assert_true(so_far.last < 0.501 && so_far.last > 0.1);
    }
    assert_near(so_far.last, 0.2, 1e-6);
    assert_true(so_far.largest_step < 0.002);
    assert_true(player_take_changes(self).parameters >> TW_PARAMETER_OUTPUT_GAIN & 1U);
    assert_string_equal(look()->rig_path, "quiet.rig");

    player_set_parameter(self, TW_PARAMETER_BYPASS, 1, PLAYER_FROM_HOST);
    load(self, PLAYER_MODEL, "quiet.rig");
    assert_near(gain_of(self), 1, 0);
}

static void edits_that_a_rig_replaces_can_be_brought_back(void **state)
{
    (void)state;
    load(self, PLAYER_MODEL, "quiet.rig");
    assert_false(look()->edited || look()->can_undo);
    player_set_parameter(self, TW_PARAMETER_OUTPUT_GAIN, -6, PLAYER_FROM_USER);
    assert_true(look()->edited);

    load(self, PLAYER_MODEL, "both.rig");
    load(self, PLAYER_MODEL, "quiet.rig");
    player_set_parameter(self, TW_PARAMETER_OUTPUT_GAIN, -12, PLAYER_FROM_USER);
    player_undo(self);
    assert_near(player_parameter(self, TW_PARAMETER_OUTPUT_GAIN), -6, 0);
    assert_string_equal(look()->rig_path, "quiet.rig");
    assert_true(look()->edited);

    player_undo(self); // Undoing replaced edits too.
    assert_near(player_parameter(self, TW_PARAMETER_OUTPUT_GAIN), -12, 0);
    assert_true(player_save_rig(self, "saved.rig", false));
    assert_false(look()->edited);
}

static void a_saved_rig_holds_a_file_that_has_gone(void **state)
{
    (void)state;
    run("cp half.nam going.nam", 0, NULL);
    load(self, PLAYER_MODEL, "going.nam");
    load(self, PLAYER_CABINET, "cab.wav");
    run("rm going.nam", 0, NULL);
    assert_true(player_save_rig(self, "kept.rig", false));
    run("tonewright verify kept.rig && grep -q '\"cabinet\": *\"cab.wav\"' kept.rig", 0, NULL);
}

static void assert_plays_as_rendered(const char *arguments)
{
    char line[256];
    snprintf(line, sizeof line, "tonewright render %s dry.wav wet.wav", arguments);
    run(line, 0, "");
    SF_INFO format;
    float *dry = read_audio("dry.wav", &format);
    float *wet = read_audio("wet.wav", &format);
    assert_int_equal(format.channels, 2);
    static float out[2][FRAMES];
    player_process(self, (const float *[]){dry}, (float *[]){out[0], out[1]}, FRAMES);
    for (size_t i = 0; i < 2 * (size_t)FRAMES; i++) {
        assert_near((double)out[i % 2][i / 2], (double)wet[i], 0);
    }
    free(dry);
    free(wet);
}

static void offline_it_waits_for_loads_and_gives_what_render_does(void **state)
{
    (void)state;
    write_noise("dry.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, RATE, 1);
    assert_true(player_set_format(self, (player_format){RATE, 1, 2}));
    player_set_offline(self, true);
    player_request_file(self, PLAYER_MODEL, "both.rig");
    assert_plays_as_rendered("both.rig");

    player_set_parameter(self, TW_PARAMETER_OUTPUT_MODE, TW_OUTPUT_MATCHED, PLAYER_FROM_HOST);
    player_reset(self);
    assert_plays_as_rendered("both.rig --output-mode matched");
    assert_true(player_save_rig(self, "saved.rig", false));
    player_reset(self);
    assert_plays_as_rendered("saved.rig");
    assert_false(player_save_rig(self, "no/folder.rig", false));
    assert_contains(look()->error, "folder.rig: ");
}

static void a_parameter_changes_at_its_frame(void **state)
{
    (void)state;
    load(self, PLAYER_MODEL, "half.nam");
    float samples[] = {1, 1, 1, 1, 1, 1, 1, 1};
    player_begin_block(self, (const float *[]){samples}, (float *[]){samples}, COUNT_OF(samples));
    player_play_until(self, 4);
    player_set_parameter(self, TW_PARAMETER_OUTPUT_GAIN, -900, PLAYER_FROM_HOST);
    player_play_until(self, 2);
    player_end_block(self);
    assert_true(samples[3] == 0.5F && samples[5] < 0.5F);
    assert_near(player_parameter(self, TW_PARAMETER_OUTPUT_GAIN), -60, 0);
    const player_meters meters = player_take_meters(self);
    assert_true(meters.input_clipped && !meters.output_clipped && meters.output_peak == 0.5F);
    assert_false(player_take_meters(self).input_clipped);
}

static void a_new_rate_keeps_the_sound_and_a_bad_one_changes_nothing(void **state)
{
    (void)state;
    load(self, PLAYER_MODEL, "quiet.rig");
    assert_true(player_set_format(self, (player_format){44100, 1, 1}));
    assert_true(player_take_changes(self).latency && player_latency(self) > 0);
    assert_near(gain_of(self), 0.2, 1e-3);
    assert_false(player_set_format(self, (player_format){10, 1, 1}));
    assert_false(player_set_format(self, (player_format){RATE, 2, 1}));
    assert_near(gain_of(self), 0.2, 1e-3);
}

static void a_state_holds_its_files_and_overrules_earlier_requests(void **state)
{
    run("cp double.nam gone.nam", 0, NULL);
    load(self, PLAYER_MODEL, "quiet.rig");
    load(self, PLAYER_B_MODEL, "gone.nam");
    tw_buffer bytes = saved_state();
    run("rm gone.nam", 0, NULL);
    end(state);
    start(state);
    player_request_file(self, PLAYER_PEDAL, "half.nam");
    assert_true(player_load_state(self, bytes.data, bytes.size));
    assert_near(gain_of(self), 0.4, 1e-6);
    assert_int_equal(player_controller_of(self, TW_PARAMETER_OUTPUT_GAIN), 11);
    assert_false(player_take_changes(self).state);
    tw_buffer_free(&bytes);
}

static bool saves_back(const char *refused)
{
    tw_buffer bytes = saved_state();
    const bool same = bytes.size == strlen(refused) && memcmp(bytes.data, refused, bytes.size) == 0;
    tw_buffer_free(&bytes);
    assert_int_equal(look()->keeps_refused_state, same);
    return same;
}

static void a_refused_state_is_saved_back_until_the_user_changes_the_sound(void **state)
{
    (void)state;
    static const char *const refused[] = {"{\"tonewright_rig\":99}", "{\"tonewright_rig\":1,\"fil", "\xFF\xFE"};
    load(self, PLAYER_MODEL, "half.nam");
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(player_load_state(self, refused[i], strlen(refused[i])));
        assert_near(gain_of(self), 0.5, 1e-6);
        player_set_parameter(self, TW_PARAMETER_PEDAL_GAIN, (double)i + 1, PLAYER_FROM_HOST);
        load(self, PLAYER_MODEL, "lost.nam");
        assert_true(saves_back(refused[i]));
        if (i == 0) {
            load(self, PLAYER_MODEL, "half.nam");
        } else {
            player_set_parameter(self, TW_PARAMETER_PEDAL_GAIN, 0, PLAYER_FROM_USER);
        }
        assert_false(saves_back(refused[i]));
    }
}

static void controllers_follow_the_rig_and_otherwise_the_default_map(void **state)
{
    (void)state;
    load(self, PLAYER_MODEL, "quiet.rig");
    player_take_changes(self);
    move_controller(self, 11, 127);
    assert_near(gain_of(self), 2, 1e-6);
    assert_int_equal(player_take_changes(self).parameters, 1U << TW_PARAMETER_OUTPUT_GAIN);

    const double volume = pow(64.0 / 127, 2);
    move_controller(self, PLAYER_VOLUME_CONTROLLER, 64);
    assert_near(gain_of(self), 2 * volume, 1e-6);
    load(self, PLAYER_MODEL, "quiet.rig");
    load(self, PLAYER_PEDAL, "half.nam");
    assert_near(gain_of(self), 0.1 * volume, 1e-6);
    move_controller(self, PLAYER_PEDAL_CONTROLLER, 63);
    assert_near(gain_of(self), 0.2 * volume, 1e-6);
    move_controller(self, PLAYER_BYPASS_CONTROLLER, 64);
    assert_near(gain_of(self), 1, 0);

    player_learn(self, TW_PARAMETER_OUTPUT_GAIN);
    move_controller(self, 0, 0); // A bank select cannot be learned.
    move_controller(self, 20, 5);
    player_work(self);
    assert_int_equal(player_learning(self), PLAYER_NONE);
    assert_int_equal(player_controller_of(self, TW_PARAMETER_OUTPUT_GAIN), 20);
    move_controller(self, 20, 0);
    move_controller(self, 11, 127);
    assert_near(player_parameter(self, TW_PARAMETER_OUTPUT_GAIN), -40, 0);
    player_forget_controller(self, TW_PARAMETER_OUTPUT_GAIN);
    assert_int_equal(player_controller_of(self, TW_PARAMETER_OUTPUT_GAIN), PLAYER_NONE);
}

static void bank_select_extends_program_changes(void **state)
{
    (void)state;
    static const int cases[][3] = {{0, 0, 5}, {0, 2, 261}, {2, 0, 261}, {1, 1, 129 * 128 + 5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        move_controller(self, 0, (uint8_t)cases[i][0]);
        move_controller(self, 32, (uint8_t)cases[i][1]);
        assert_int_equal(player_midi(self, (const uint8_t[]){PROGRAM_CHANGE + 3, 5}, 2), cases[i][2]);
    }
    assert_int_equal(player_midi(self, (const uint8_t[]){PROGRAM_CHANGE}, 1), PLAYER_NONE);
    assert_int_equal(player_midi(self, (const uint8_t[]){CONTROL_CHANGE, 7}, 2), PLAYER_NONE);
}

static void the_audio_thread_never_allocates(void **state)
{
    (void)state;
    if (!start_counting()) {
        skip();
    }
    player_set_auto_quality(self, true);
    const size_t at_first = allocator_calls;
    for (uint8_t round = 0; round < 100; round++) {
        float samples[1024] = {1};
        const size_t before = allocator_calls;
        player_request_file(self, PLAYER_MODEL, round % 2 == 0 ? "both.rig" : "quiet.rig");
        player_set_parameter(self, round % (TW_PARAMETER_B_CABINET_GAIN + 1), round, PLAYER_FROM_USER);
        player_set_tuner(self, round > 50);
        move_controller(self, round, round);
        player_process(self, (const float *[]){samples}, (float *[]){samples}, COUNT_OF(samples));
        player_take_changes(self);
        assert_int_equal(allocator_calls, before);
        player_work(self);
    }
    assert_true(allocator_calls > at_first);
}

int main(void)
{
    prepare_stage("player");
#define TEST(name) cmocka_unit_test_setup_teardown(name, start, end)
    const struct CMUnitTest tests[] = {
        TEST(the_snapshot_follows_the_files),
        TEST(a_rig_changes_gear_and_controls_together),
        TEST(edits_that_a_rig_replaces_can_be_brought_back),
        TEST(a_saved_rig_holds_a_file_that_has_gone),
        TEST(offline_it_waits_for_loads_and_gives_what_render_does),
        TEST(a_parameter_changes_at_its_frame),
        TEST(a_new_rate_keeps_the_sound_and_a_bad_one_changes_nothing),
        TEST(a_state_holds_its_files_and_overrules_earlier_requests),
        TEST(a_refused_state_is_saved_back_until_the_user_changes_the_sound),
        TEST(controllers_follow_the_rig_and_otherwise_the_default_map),
        TEST(bank_select_extends_program_changes),
        TEST(the_audio_thread_never_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
