// `tonewright live` against a real JACK server.
#include "common/demo/demo.h"
#include "live/studio.h"
#include "support/audio_files.h"
#include "support/child.h"
#include "support/rigs.h"
#include "support/shell.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

#define THROUGH_STUDIO " --input source:out --output sink:in"

#define RIG(more) "{'tonewright_rig':1,'files':{'model':'amp.nam'}" more "}"

enum { PROGRAM_CHANGE = 0xC0, CHANNEL_PRESSURE = 0xD0 };

/// A gap or a cut between two of the set's models would be a step of at least 0.25.
static const float SMOOTH = 0.01F;

static child player;

static void start_player(const char *arguments, bool on_terminal)
{
    char line[512];
    snprintf(line, sizeof line, "tonewright live %s", arguments);
    child_start(&player, line, on_terminal);
    child_await(&player, "Playing ");
}

static int clear_up(void **state)
{
    (void)state;
    child_dispose(&player);
    studio_close();
    return 0;
}

static void it_plays_what_render_gives_while_the_period_changes(void **state)
{
    (void)state;
    enum { TAKE = 36000 };
    static float dry[TAKE];
    static float wet[TAKE];
    rng_fill(&(rng){3}, dry, TAKE, 0.3);
    write_audio("dry.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, dry, TAKE);
    write_audio("cab.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 44100, 1, dry, 500);
#define SOUND "amp.nam --pedal echo.nam --ir cab.wav --bass 7 --input-gain -3"
    run("tonewright render " SOUND " dry.wav wet.wav", 0, NULL);

    studio_open(48000);
    start_player(SOUND THROUGH_STUDIO, false);
    studio_begin_take(dry, wet, TAKE);
    studio_await_frames(TAKE / 6);
    studio_set_period(1024);
    child_await(&player, "periods of 1024 frames");
    studio_await_frames(TAKE / 2);
    studio_set_period(64);
    child_await(&player, "periods of 64 frames");
    studio_await_frames(TAKE);
    assert_int_equal(child_finish(&player, SIGINT), 0);
    assert_null(strchr(player.said, '\033'));

    float *expected = read_audio("wet.wav", &(SF_INFO){0});
    assert_true(fabsf(expected[TAKE - 1]) > 1e-3F);
    for (size_t i = 0; i < TAKE; i++) {
        assert_near((double)wet[i], (double)expected[i], 1e-5);
    }
    free(expected);
}

static void it_reports_the_latency_that_resampling_adds(void **state)
{
    (void)state;
    static const float click[2000] = {1};
    static float heard[COUNT_OF(click)];
    studio_open(44100);
    start_player("set/1.nam" THROUGH_STUDIO, false);
    studio_begin_take(click, heard, COUNT_OF(click));
    studio_await_frames(COUNT_OF(click));
    size_t peak = 0;
    for (size_t i = 0; i < COUNT_OF(click); i++) {
        peak = heard[i] > heard[peak] ? i : peak;
    }
    assert_true(peak > 0);
    for (unsigned waits = 0; studio_latency("tonewright:out") != peak;) {
        keep_waiting(&waits, "the right latency");
    }
    assert_int_equal(child_finish(&player, SIGTERM), 0);
}

static void it_connects_to_the_first_ports_unless_told_otherwise(void **state)
{
    (void)state;
    studio_open(48000);
    start_player("set", false);
    assert_string_equal(studio_connections("tonewright:in"), "system:capture_1 ");
    assert_string_equal(studio_connections("tonewright:out"), "system:playback_1 system:playback_2 ");
    assert_string_equal(studio_connections("tonewright:midi_in"), "source:midi ");
    run("tonewright live echo.nam --name tonewright", 1, "refused the client \"tonewright\"");
    run("tonewright live echo.nam --input 3", 1, "3: there is no such port\n--input takes a number from 1 to 2, or");
    assert_contains(complaints, "  source:out\n");
    run("tonewright live echo.nam --name second --input 3", 1, "  tonewright:out\n");
    assert_null(strstr(complaints, "second:out"));
    run("tonewright live echo.nam --output source:out", 1, "source:out: cannot connect to this port");

    start_player("set --name lead --no-connect --input 2 --server \"$JACK_DEFAULT_SERVER\"", false);
    assert_string_equal(studio_connections("lead:in"), "system:capture_2 ");
    assert_string_equal(studio_connections("lead:out"), "");
    assert_string_equal(studio_connections("lead:midi_in"), "");
    assert_int_equal(child_finish(&player, SIGHUP), 0);
}

static void program_changes_choose_models_without_a_gap(void **state)
{
    (void)state;
    studio_open(48000);
    studio_hold(0.5F);
    start_player("set --midi-channel 3" THROUGH_STUDIO, false);
    studio_await_level(0.25F);

    studio_send_midi(PROGRAM_CHANGE + 2, 3);
    child_await(&player, "Playing 4/4: set/4\\x1B[2J.nam");
    assert_true(studio_await_level(0.75F) < SMOOTH);

    studio_send_midi(PROGRAM_CHANGE + 2, 1);
    child_await(&player, "set/2.nam: the file is empty");
    studio_send_midi(PROGRAM_CHANGE + 2, 4);
    child_await(&player, "there is no model or rig 5");
    studio_send_midi(PROGRAM_CHANGE, 0);
    studio_send_midi(CHANNEL_PRESSURE + 2, 0);
    assert_true(studio_await_level(0.75F) == 0);

    studio_send_midi(PROGRAM_CHANGE + 2, 2);
    assert_true(studio_await_level(0.5F) < SMOOTH);
    assert_int_equal(child_finish(&player, SIGINT), 0);
    assert_null(strstr(player.said + player.passed, "Playing 1/4"));
}

static void a_terminal_has_meters_and_keys_and_is_left_as_it_was(void **state)
{
    (void)state;
    static const struct {
        const char *keys, *shown;
        float level;
    } presses[] = {
        {"\033[C", "3/4 3.nam", 0.5F},
        {"n", "4/4 4\\x1B[2J.nam", 0.75F},
        {"\033[15~ ", "1/4 1.nam", 0.25F},
        {"\033OD", "4/4", 0.75F},
        {"1", "1/4", 0.25F},
        {"b", "BYPASS", 0.5F},
    };
    studio_open(48000);
    studio_hold(0.5F);
    start_player("set" THROUGH_STUDIO, true);
    studio_await_level(0.25F);
    child_await(&player, "in [######]  -6 dB  out [##### ] -12 dB  DSP ");
    child_await(&player, "%  xruns ");
    assert_false(child_terminal_echoes(&player));
    for (size_t i = 0; i < COUNT_OF(presses); i++) {
        child_type(&player, presses[i].keys);
        child_await(&player, presses[i].shown);
        assert_true(studio_await_level(presses[i].level) < SMOOTH);
    }
    child_resize_terminal(&player, 50);
    child_await(&player, "in  -6 dB  out  -6 dB  DSP ");
    studio_hold(1);
    child_await(&player, "CLIP");
    child_type(&player, "q");
    assert_int_equal(child_finish(&player, 0), 0);
    assert_true(child_terminal_echoes(&player));
}

static void a_set_of_rigs_is_played_by_foot(void **state)
{
    (void)state;
    run("mkdir gig && cp set/3.nam gig/amp.nam", 0, NULL);
    save_quoted("gig/1.rig", RIG(""));
    save_quoted("gig/2.rig", "{'tonewright_rig':1,'files':{'model':'amp.nam','cabinet':'lost.wav'}}");
    save_quoted("gig/3.rig",
                RIG(",'parameters':{'output_gain':-20},'midi':{'11':{'parameter':'input_gain','from':-20,'to':0}}"));
    run("for n in $(seq 4 129); do cp gig/1.rig gig/$n.rig; done && cp gig/3.rig gig/130.rig", 0, NULL);
    studio_open(48000);
    studio_hold(0.5F);
    start_player("gig" THROUGH_STUDIO, false);
    studio_await_level(0.5F);
    studio_send_midi(PROGRAM_CHANGE, 1);
    child_await(&player, "lost.wav");
    assert_true(studio_await_level(0.5F) == 0);

    studio_move_controller(32, 1);
    studio_send_midi(PROGRAM_CHANGE, 1);
    child_await(&player, "Playing 130/130: gig/130.rig");
    assert_true(studio_await_level(0.05F) < SMOOTH);
    studio_move_controller(11, 0);
    studio_await_level(0.005F);
    studio_move_controller(80, 127);
    assert_true(studio_await_level(0.5F) < SMOOTH);
    assert_int_equal(child_finish(&player, SIGINT), 0);
}

static void keys_adjust_and_save_the_sound_and_lose_no_file(void **state)
{
    (void)state;
    run("mkdir edit && cp set/3.nam edit/amp.nam && echo mine >edit/amp.rig", 0, NULL);
    studio_open(48000);
    studio_hold(0.5F);
    start_player("edit/amp.nam --quality auto" THROUGH_STUDIO, true);
    child_type(&player, "--------------------");
    child_await(&player, "Output -20 dB");
    studio_await_level(0.05F);
    child_type(&player, "s");
    child_await(&player, "Saved edit/amp 2.rig");
    child_type(&player, "\t\t+s");
    child_await(&player, "kept the earlier one as amp 2.rig~");
    child_type(&player, "t");
    child_await(&player, "Tuner (muted)");
    studio_await_level(0);
    child_type(&player, "q");
    assert_int_equal(child_finish(&player, 0), 0);
    run("cd edit && grep mine amp.rig && grep 'bass.*5.5' 'amp 2.rig' && grep 'output_gain.*-20' 'amp 2.rig~'", 0,
        NULL);
}

static void a_loop_at_another_rate_takes_the_place_of_the_input(void **state)
{
    (void)state;
    float *take = make_sine(110, 32000, 32000, 0.2);
    write_audio("take.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 32000, 1, take, 32000);
    free(take);
    studio_open(48000);
    start_player("set/3.nam --loop take.wav", true);
    assert_string_equal(studio_connections("tonewright:in"), "");
    child_await(&player, "-14 dB");
    child_type(&player, "t");
    child_await(&player, "A2 ");
    child_await(&player, "110.00 Hz");
    child_type(&player, "q");
    assert_int_equal(child_finish(&player, 0), 0);
    run("tonewright live echo.nam --loop echo.nam", 1, "echo.nam: cannot read it as audio");
    run("tonewright live echo.nam --quality best", 2, "--quality takes a number");
}

static void a_stereo_rig_anywhere_in_the_set_gives_two_outputs(void **state)
{
    (void)state;
    run("cp set/3.nam wide.nam", 0, NULL);
    save_quoted("wide.rig", "{'tonewright_rig':1,'files':{'model':'wide.nam'},'parameters':{'a.pan':1}}");
    studio_open(48000);
    studio_hold(0.5F);
    start_player("set/1.nam wide.rig" THROUGH_STUDIO " --output 2", false);
    assert_string_equal(studio_connections("tonewright:out_right"), "system:playback_2 ");
    studio_await_level(0.25F);
    studio_send_midi(PROGRAM_CHANGE, 1);
    assert_true(studio_await_level(0) < SMOOTH);
    assert_int_equal(child_finish(&player, SIGINT), 0);
}

static void keys_work_once_it_is_brought_to_the_foreground(void **state)
{
    (void)state;
    studio_open(48000);
    // Job control needs the terminal to be the shell's own.
    child_start(&player, "setsid --ctty sh -mc 'tonewright live set & read line; fg'", true);
    child_await(&player, "Playing 1/4");
    child_type(&player, "\n");
    child_await(&player, "Keys: ");
    child_type(&player, "3");
    child_await(&player, "Playing 3/4");
    child_type(&player, "q");
    assert_int_equal(child_finish(&player, 0), 0);
}

static void it_ends_cleanly_when_the_server_goes_and_says_what_to_do_without_one(void **state)
{
    (void)state;
    studio_open(48000);
    start_player("set/2.nam echo.nam", true);
    child_await(&player, "2/2: echo.nam");
    studio_close();
    assert_int_equal(child_finish(&player, 0), 1);
    assert_contains(player.said, "tonewright: the JACK server has stopped");
    assert_null(strstr(player.said, "Sanitizer"));
    assert_true(child_terminal_echoes(&player));

    run("tonewright live echo.nam", 1, "tonewright: no JACK server is running. With PipeWire, run \"pw-jack");
    assert_string_equal(strchr(complaints, '\n'), "\n");
    run("tonewright live echo.nam --verbose", 1, "tonewright: JACK: ");
    run("tonewright live lost.nam", 1, "lost.nam: cannot open the file");
    // A client that outlives its server makes JACK's folder in /dev/shm again, and only a server removes that.
    studio_open(48000);
}

static void it_quits_though_the_server_is_frozen(void **state)
{
    (void)state;
    static const struct {
        const char *keys;
        int signal_number;
    } ways[] = {{"", SIGTERM}, {"\003", 0}, {"q", 0}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        studio_open(48000);
        // Ctrl-C is a signal only on the process's own terminal.
        child_start(&player, "setsid --ctty tonewright live echo.nam", true);
        child_await(&player, "xruns ");
        studio_freeze();
        child_type(&player, ways[i].keys);
        assert_int_equal(child_finish(&player, ways[i].signal_number), 0);
        assert_contains(player.said, "is the JACK server frozen?");
        assert_true(child_terminal_echoes(&player));
        studio_close();
    }
}

static void it_quits_while_it_waits_to_join_a_frozen_server(void **state)
{
    (void)state;
    studio_open(48000);
    studio_freeze();
    child_start(&player, "tonewright live set/2.nam echo.nam", true);
    child_await(&player, "set/2.nam: the file is empty"); // Its last words before it joins.
    assert_int_equal(child_finish(&player, SIGINT), 0);
    assert_contains(player.said, "is the JACK server frozen?");
}

int main(void)
{
    studio_isolate();
    enter_empty_folder("live");
    run("command -v jackd; true", 0, NULL);
    if (printed[0] == '\0' || strstr(jack_get_version_string(), "PipeWire") != NULL) {
        puts("Skipped: it needs jackd, and JACK's own library in place of PipeWire's.");
        return EXIT_SKIPPED;
    }
    char *amp = demo_amp_create();
    save_bytes("amp.nam", amp, strlen(amp));
    free(amp);
    run("mkdir set && touch set/2.nam", 0, NULL);
    save_quoted("echo.nam", ECHO);
    save_quoted("set/1.nam", GAIN("0.5"));
    save_quoted("set/3.nam", GAIN("1"));
    save_quoted("set/4\033[2J.nam", GAIN("1.5"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(it_plays_what_render_gives_while_the_period_changes, clear_up),
        cmocka_unit_test_teardown(it_reports_the_latency_that_resampling_adds, clear_up),
        cmocka_unit_test_teardown(it_connects_to_the_first_ports_unless_told_otherwise, clear_up),
        cmocka_unit_test_teardown(program_changes_choose_models_without_a_gap, clear_up),
        cmocka_unit_test_teardown(a_terminal_has_meters_and_keys_and_is_left_as_it_was, clear_up),
        cmocka_unit_test_teardown(a_set_of_rigs_is_played_by_foot, clear_up),
        cmocka_unit_test_teardown(keys_adjust_and_save_the_sound_and_lose_no_file, clear_up),
        cmocka_unit_test_teardown(a_loop_at_another_rate_takes_the_place_of_the_input, clear_up),
        cmocka_unit_test_teardown(a_stereo_rig_anywhere_in_the_set_gives_two_outputs, clear_up),
        cmocka_unit_test_teardown(keys_work_once_it_is_brought_to_the_foreground, clear_up),
        cmocka_unit_test_teardown(it_quits_though_the_server_is_frozen, clear_up),
        cmocka_unit_test_teardown(it_quits_while_it_waits_to_join_a_frozen_server, clear_up),
        cmocka_unit_test_teardown(it_ends_cleanly_when_the_server_goes_and_says_what_to_do_without_one, clear_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
