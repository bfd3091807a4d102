// Rig files and --set in the command.
#include "rig_file/version_1.h"
#include "support/audio_files.h"
#include "support/shell.h"

#include <stdio.h>
#include <string.h>

#define RENDER "tonewright render "
#define SOUND                                                                                                 \
    " --ir cab.wav --ir-channel 2 --pedal amps/amp.nam --pedal-gain 1.1 --gate -70.3 --bass 6.1 --low-cut 80" \
    " --output-mode matched --set b.model=built-in --set b.cabinet=cab.wav --set b.cabinet.channel=both"      \
    " --set b.invert=1 --set b.pan=0.3 --set a.delay=0.7 --oversample 2"

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("rig_commands");
    run("mkdir amps", 0, NULL);
    save_quoted("amps/amp.nam", ECHO);
    write_noise("in.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_24, 48000, 1);
    write_audio("cab.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 2, (const float[]){1, 0.5F, -0.5F, 0.25F}, 2);
    return 0;
}

static void assert_same_audio(const char *first, const char *second, int channels)
{
    SF_INFO a_format;
    SF_INFO b_format;
    float *a = read_audio(first, &a_format);
    float *b = read_audio(second, &b_format);
    assert_true(a_format.channels == channels && b_format.channels == channels && a_format.frames == b_format.frames);
    assert_memory_equal(a, b, (size_t)(a_format.frames * channels) * sizeof(float));
    free(a);
    free(b);
}

static void a_rig_gives_the_samples_of_its_flags_wherever_it_moves(void **state)
{
    (void)state;
    run("mkdir set && " RENDER "amps/amp.nam in.wav flags.wav --save-rig set/my.rig" SOUND, 0, NULL);
    run(RENDER "set/my.rig --save-rig whole.rig --embed && mkdir moved && mv set amps cab.wav moved", 0, NULL);
    run(RENDER "moved/set/my.rig in.wav moved.wav", 0, NULL);
    assert_same_audio("flags.wav", "moved.wav", 2);
    run("rm -r moved && mv whole.rig no-extension && " RENDER "no-extension in.wav whole.wav --block 7", 0, NULL);
    assert_same_audio("flags.wav", "whole.wav", 2);
}

static void threads_and_batches_do_not_change_a_rigs_sound(void **state)
{
    (void)state;
    enum { LONG = 600000 };
    float *samples = zeroed_samples(LONG);
    rng_fill(&(rng){1}, samples, LONG, 0.2);
    write_audio("long.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, samples, LONG);
    free(samples);
    run(RENDER "amps/amp.nam long.wav one.wav --jobs 1 --save-rig amps/b.rig" SOUND, 0, NULL);
    run(RENDER "amps/b.rig long.wav three.wav --jobs 3", 0, NULL);
    assert_same_audio("one.wav", "three.wav", 2);
    run(RENDER "built-in --ir cab.wav --ir-stereo --treble 2 --save-rig amps/a.rig && cp amps/amp.nam amps/c.nam", 0,
        NULL);
    run(RENDER "amps/ long.wav out/ --jobs 1 && ls out", 0, NULL);
    assert_string_equal(printed, "3 rendered, 0 kept, 0 failed\na\nb\nc\n"); // amp.nam is a part of b.rig.
    assert_same_audio("one.wav", "out/b/long.wav", 2);
    assert_filtered("long.wav", "out/c/long.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
    run(RENDER "amps/c.nam amps/a.rig in.wav two/", 0, NULL);
    assert_contains(printed, "2 rendered");
}

static void flags_override_a_rig(void **state)
{
    (void)state;
    run(RENDER "amps/amp.nam --ir cab.wav --bass 9 --save-rig my.rig", 0, NULL);
    run(RENDER "my.rig in.wav a.wav --bass 2 --ir-channel 2 --ir-gain -3", 0, NULL);
    run(RENDER "amps/amp.nam in.wav b.wav --set bass=2 --set a.cabinet=cab.wav --ir-channel 2 --ir-gain -3", 0, NULL);
    assert_same_audio("a.wav", "b.wav", 1);
    run("rm cab.wav && " RENDER "my.rig in.wav c.wav", 1, "my.rig: files.cabinet: ");
    assert_contains(complaints, "cab.wav: cannot open");
    run(RENDER "my.rig in.wav c.wav --set cabinet= --bass 5", 0, NULL);
    assert_filtered("in.wav", "c.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
    run(RENDER "my.rig in.wav c.wav --set cabinet= --set bypass=on", 0, "the rig is bypassed");
    assert_filtered("in.wav", "c.wav", SF_FORMAT_WAV, 1, 0);
    run(RENDER "my.rig in.wav c.wav --set cabinet= --pedal-gain 3", 0, "warning: --pedal-gain needs --pedal");
}

static void the_built_in_amp_is_the_demos(void **state)
{
    (void)state;
    run("tonewright demo --save-amp demo.nam && " RENDER "demo.nam in.wav a.wav", 0, NULL);
    save_quoted("my.rig", "{'tonewright_rig':1,'files':{'model':'built-in'}}");
    run(RENDER "my.rig in.wav b.wav", 0, NULL);
    assert_same_audio("a.wav", "b.wav", 1);
}

static void a_stereo_cabinet_is_played_so_only_when_asked(void **state)
{
    (void)state;
    run(RENDER "amps/amp.nam in.wav left.wav --set model= --ir cab.wav --ir-gain 0", 0, NULL);
    assert_filtered("in.wav", "left.wav", SF_FORMAT_WAV, 1, -0.5F);
    run(RENDER "amps/amp.nam in.wav both.wav --set model= --ir cab.wav --ir-gain 0 --ir-stereo", 0, NULL);
    run(RENDER "amps/amp.nam both.wav right.wav --set model= --channel 2", 0, NULL);
    assert_filtered("in.wav", "right.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
}

static void mistakes_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--set bass", "--set takes ID=VALUE"},
        {"--set base=1", "--set has no \"base\"; \"tonewright parameters\" lists"},
        {"--set bass=11", "--set bass takes a number from 0 to 10"},
        {"--set a.invert=2", "takes one of off, on"},
        {"--set midi.32=bass", "selects banks"},
        {"--set midi.7=base", "no parameter \"base\""},
        {"--set b.level=-3", "path b's settings need"},
        {"--gate-release 5", "need --gate"},
        {"--ir cab.wav --ir-stereo --ir-channel 2", "either --ir-channel or --ir-stereo"},
        {"--embed", "--embed needs --save-rig"},
        {"--save-rig take.wav", "is named like a recording"},
        {"--save-rig out.wav", "a name of its own"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[200];
        snprintf(line, sizeof line, RENDER "amps/amp.nam in.wav out.wav %s", cases[i][0]);
        run(line, 2, cases[i][1]);
    }
    run(RENDER "amps/amp.nam in.wav out.wav --set b.pedal=amps/amp.nam", 0, "path b has a pedal and no model");
    run(RENDER "amps/ in.wav out/ --save-rig my.rig", 2, "saves one sound");
    run(RENDER "amps/amp.nam in.wav my.rig", 2, "is named like a rig");
}

static void saving_loses_no_file(void **state)
{
    (void)state;
    run(RENDER "amps/amp.nam --ir cab.wav --save-rig my.rig && cp my.rig first", 0, NULL);
    run(RENDER "my.rig --bass 3 --save-rig my.rig && cmp first my.rig~", 0, "kept as my.rig~");
    run(RENDER "my.rig in.wav cab.wav --force", 1, "cab.wav");
    run("cp amps/amp.nam plain && " RENDER "plain --save-rig plain --force", 1, "plain");
    run("cmp plain amps/amp.nam && cat cab.wav | " RENDER "plain --ir - --save-rig -", 0, NULL);
    assert_contains(printed, "\"AACAPwAAAL8=\""); // What came through a pipe has to be embedded.
}

static void the_other_commands_know_a_rig(void **state)
{
    (void)state;
    save_quoted("path.rig", RIG_BY_PATH);
    save_quoted("whole.rig", RIG_EMBEDDED);
    run("tonewright verify .", 0, NULL);
    assert_contains(printed, "3 OK, 0 FAILED");
    run("tonewright info .", 0, NULL);
    assert_contains(printed, "./whole.rig: model amp.nam (embedded), cabinet cab.wav (embedded)");
    run("tonewright info whole.rig --json", 0, NULL);
    json_object *root = json_tokener_parse(printed);
    static const char *const expected[][2] = {{"/0/kind", "rig"},
                                              {"/0/files/model/model/architecture", "Linear"},
                                              {"/0/files/cabinet/frames", "2"},
                                              {"/0/parameters/output_mode", "raw"}};
    assert_json_has(root, expected, COUNT_OF(expected));
    json_object_put(root);
    run("rm cab.wav && tonewright info path.rig", 1, "files.b.cabinet: ");
    assert_contains(printed, "b.level, from 0 dB to -40 dB");
    run("tonewright verify path.rig", 1, "files.cabinet: ");
    run("tonewright convert whole.rig a.nam", 1, "this is a rig");
    run("tonewright diff whole.rig amps/amp.nam", 2, "this is a rig");
    run("tonewright export whole.rig a.safetensors", 1, "this is a rig");
    run("tonewright report whole.rig -o a.html", 1, "this is a rig");
    run("tonewright bench whole.rig", 1, "this is a rig");
    run("tonewright parameters", 0, NULL);
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        assert_contains(printed, tw_parameter_at(i)->id);
    }
}

static void write_low_note(const char *path, int rate, double peak)
{
    float *samples = zeroed_samples((size_t)rate);
    for (int i = 0; i < rate; i++) {
        const double clipped = fmin(1, fmax(-1, peak * sin(2 * M_PI * 31 * i / rate)));
        samples[i] = (float)clipped;
    }
    write_audio(path, SF_FORMAT_WAV | SF_FORMAT_PCM_16, rate, 1, samples, (size_t)rate);
    free(samples);
}

static void a_clipped_take_gets_a_warning_and_a_normalised_one_does_not(void **state)
{
    (void)state;
    write_low_note("full.wav", 192000, 1);
    run(RENDER "amps/amp.nam full.wav out.wav", 0, NULL);
    write_low_note("clipped.wav", 48000, 2);
    run(RENDER "amps/amp.nam clipped.wav out.wav", 0, "clipped.wav: warning: the recording is clipped at 62 peaks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_rig_gives_the_samples_of_its_flags_wherever_it_moves, enter_new_folder),
        cmocka_unit_test_setup(threads_and_batches_do_not_change_a_rigs_sound, enter_new_folder),
        cmocka_unit_test_setup(flags_override_a_rig, enter_new_folder),
        cmocka_unit_test_setup(the_built_in_amp_is_the_demos, enter_new_folder),
        cmocka_unit_test_setup(a_stereo_cabinet_is_played_so_only_when_asked, enter_new_folder),
        cmocka_unit_test_setup(mistakes_are_refused, enter_new_folder),
        cmocka_unit_test_setup(saving_loses_no_file, enter_new_folder),
        cmocka_unit_test_setup(the_other_commands_know_a_rig, enter_new_folder),
        cmocka_unit_test_setup(a_clipped_take_gets_a_warning_and_a_normalised_one_does_not, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
