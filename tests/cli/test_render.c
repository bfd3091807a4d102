// The options of `render`: the sound, the formats, the threads, and batches.
#include "support/audio_files.h"
#include "support/rigs.h"
#include "support/shell.h"
#include "support/tiny_models.h"

#include <stdio.h>

#define FLOAT_WAV (SF_FORMAT_WAV | SF_FORMAT_FLOAT)
#define STATED(factor, levels) LINEAR("'receptive_field':1", factor, ",'sample_rate':48000,'metadata':{" levels "}")
#define AMP STATED("0.5", "'loudness':-12,'input_level_dbu':10,'output_level_dbu':15")

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("render");
    save_quoted("echo.nam", ECHO);
    save_quoted("amp.nam", AMP);
    write_noise("in.wav", FLOAT_WAV, 48000, 1);
    return 0;
}

static void assert_gain(const char *options, double decibels)
{
    char line[256];
    snprintf(line, sizeof line, "tonewright render amp.nam in.wav out.wav %s", options);
    run(line, 0, NULL);
    assert_filtered("in.wav", "out.wav", SF_FORMAT_WAV, (float)(0.5 * pow(10, decibels / 20)), 0);
}

static void level_options_give_their_decibels(void **state)
{
    (void)state;
    save_quoted("pedal.nam", STATED("1", "'input_level_dbu':14,'output_level_dbu':3"));
    assert_gain("--input-gain -4 --output-gain=+1.5", -2.5);
    assert_gain("--output-mode normalized", -6);
    assert_gain("--output-mode calibrated", 3);
    assert_gain("--calibrate-input --interface-dbu 6", -4);
    assert_gain("--pedal pedal.nam --pedal-gain 2", 2);
    assert_gain("--pedal pedal.nam --calibrate-input", (12 - 14) + (3 - 10));
    run("tonewright render echo.nam in.wav out.wav --output-mode normalized", 0,
        "warning: the model states no loudness");
    assert_filtered("in.wav", "out.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
}

static void a_missing_level_is_that_of_the_size_that_plays(void **state)
{
    (void)state;
    save_quoted("small.nam", CONTAINER(SUBMODEL(0.5, AMP) "," SUBMODEL(1, STATED("0.5", ""))));
    run("tonewright render small.nam in.wav out.wav --output-mode normalized --quality 0", 0, NULL);
    run("tonewright render small.nam in.wav out.wav --output-mode normalized", 0, "states no loudness");
    run("tonewright render amp.nam in.wav out.wav --pedal small.nam --calibrate-input --quality 0", 0, NULL);
}

/// The library's stages are tested elsewhere, so here it is enough that the flags reach the right controls.
static void assert_like_a_rig(const char *options, const tw_controls *controls, size_t oversampling)
{
    char line[256];
    snprintf(line, sizeof line, "tonewright render amp.nam in.wav out.wav %s", options);
    run(line, 0, NULL);
    SF_INFO format;
    float *in = read_audio("in.wav", &format);
    float *out = read_audio("out.wav", &format);
    tw_model *model = model_from(AMP);
    tw_rig *rig = make_rig(48000, 1, true);
    give_amp(rig, model, NULL, oversampling);
    tw_rig_set_controls(rig, controls);
    play_rig_into(rig, in, in, FRAMES);
    assert_memory_equal(out, in + tw_rig_latency(rig), (FRAMES - tw_rig_latency(rig)) * sizeof(float));
    tw_rig_free(rig);
    tw_model_free(model);
    free(in);
    free(out);
}

static void each_flag_reaches_its_stage(void **state)
{
    (void)state;
    tw_controls controls = TW_CONTROLS_INIT;
    assert_like_a_rig("--oversample 4", &controls, 4);
    controls.gate = controls.dc_blocker = true;
    controls.output_mode = TW_OUTPUT_NORMALIZED;
    assert_like_a_rig("--plugin-defaults", &controls, 1);
    controls.gate_threshold_db = -3;
    controls.output_mode = TW_OUTPUT_RAW;
    assert_like_a_rig("--gate -3 --output-mode raw --plugin-defaults", &controls, 1);
    controls.bass = 1;
    controls.middle = 6.5;
    controls.treble = 9;
    assert_like_a_rig("--gate -3 --dc-block --bass 1 --middle 6.5 --treble 9 --oversample 2", &controls, 2);
}

static void any_rate_comes_back_with_its_length_and_no_delay(void **state)
{
    (void)state;
    static const int rates[] = {8000, 44100, 96000, 384000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        float *burst = make_sine(1000, rates[i], FRAMES, 0.2);
        for (size_t t = 0; t < FRAMES; t++) {
            burst[t] *= (float)pow(sin(M_PI * (double)t / FRAMES), 4);
        }
        write_audio("burst.wav", FLOAT_WAV, rates[i], 1, burst, FRAMES);
        free(burst);
        run("tonewright render amp.nam burst.wav out.wav", 0, NULL);
        assert_filtered("burst.wav", "out.wav", SF_FORMAT_WAV, 0.5F, 0);
    }
    write_audio("one.wav", FLOAT_WAV, 44100, 1, (const float[]){0}, 1);
    run("tonewright render amp.nam one.wav out.wav", 0, NULL);
    assert_filtered("one.wav", "out.wav", SF_FORMAT_WAV, 0, 0);
}

static void assert_samples(const char *path, int format, const float *expected, size_t count)
{
    SF_INFO found;
    float *samples = read_audio(path, &found);
    assert_int_equal(found.format, format);
    assert_int_equal(found.frames * found.channels, count);
    for (size_t i = 0; i < count; i++) {
        assert_near((double)samples[i], (double)expected[i], 1e-8);
    }
    free(samples);
}

static void a_cabinet_takes_one_channel_and_can_ring_out(void **state)
{
    (void)state;
    write_audio("ir.wav", SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 48000, 2,
                (const float[]){0.5F, 0, 0.25F, 0, 0, -0.5F, 0, 0}, 4);
    const float level = 0.5F * powf(10, -18.0F / 20);
    run("tonewright render amp.nam in.wav out.wav --ir ir.wav", 0, NULL);
    assert_filtered("in.wav", "out.wav", SF_FORMAT_WAV, 0.5F * level, 0.25F * level);
    write_audio("click.wav", FLOAT_WAV, 48000, 1, (const float[]){1}, 1);
    run("tonewright render echo.nam click.wav out.wav --ir ir.wav --ir-channel 2 --ir-gain 0 --tail", 0, NULL);
    assert_samples("out.wav", FLOAT_WAV, (const float[]){0, 0, -0.25F, -0.125F}, 4);
}

static void one_channel_can_be_chosen(void **state)
{
    (void)state;
    write_audio("three.aiff", SF_FORMAT_AIFF | SF_FORMAT_FLOAT, 48000, 3, (const float[]){1, 2, 3, 4, 5, 6}, 2);
    run("tonewright render amp.nam three.aiff out.wav --channel 2", 0, NULL);
    assert_samples("out.wav", FLOAT_WAV, (const float[]){1, 2.5F}, 2);
    run("tonewright render amp.nam three.aiff out.wav --channel 4", 1, "three.aiff: there is no channel 4");
}

static void a_pedal_may_have_several_channels(void **state)
{
    (void)state;
    save_quoted("stereo.nam", LINEAR("'receptive_field':1,'in_channels':2,'out_channels':2", "2", ""));
    write_audio("two.wav", FLOAT_WAV, 48000, 2, (const float[]){1, 2, 3, 4}, 2);
    run("tonewright render amp.nam two.wav out.wav --pedal stereo.nam", 0, NULL);
    assert_samples("out.wav", FLOAT_WAV, (const float[]){1, 2, 3, 4}, 4);
    write_noise("cd.wav", FLOAT_WAV, 44100, 2);
    run("tonewright render amp.nam cd.wav out.wav --pedal stereo.nam", 0,
        "stereo.nam: warning: the model states no rate");
}

static void a_piped_wav_that_fills_its_header_gets_a_warning(void **state)
{
    (void)state;
    // 512 channels of doubles at 48 kHz, with the 2 GiB that sox states for an unknown length.
    static const char header[] =
        "RIFF\x24\xF0\xFF\x7FWAVEfmt \x10\0\0\0\x03\0\0\x02\x80\xBB\0\0\0\0\xB8\x0B\0\x10\x40\0"
        "data\0\xF0\xFF\x7F";
    FILE *file = fopen("header", "wb");
    assert_int_equal(fwrite(header, sizeof header - 1, 1, file), 1);
    fclose(file);
    run("head -c 65536 /dev/zero | cat header - | tonewright render amp.nam - out.wav --channel 1", 0, NULL);
    run("cat header /dev/zero 2>/dev/null | tonewright render amp.nam - out.wav --channel 1", 0,
        "the header allows only 524287 frames");
}

static void integer_formats_round_and_warn_of_clipping(void **state)
{
    (void)state;
    write_audio("fine.wav", FLOAT_WAV, 48000, 1, (const float[]){0x1.8p-15F, -0x1p-16F, 2, -2}, 4);
    run("tonewright render amp.nam fine.wav out.wav --bits 16", 0, NULL);
    assert_samples("out.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, (const float[]){0x1p-15F, 0, 1 - 0x1p-15F, -1}, 4);
    run("tonewright render amp.nam fine.wav out.FLAC", 0, NULL);
    assert_samples("out.FLAC", SF_FORMAT_FLAC | SF_FORMAT_PCM_24,
                   (const float[]){0x1.8p-16F, -0x1p-17F, 1 - 0x1p-23F, -1}, 4);
    write_audio("loud.wav", FLOAT_WAV, 48000, 1, (const float[]){3, 1, -4}, 3);
    run("tonewright render amp.nam loud.wav - --bits 32 | cat >out.au", 0, "the peak is +6.02 dBFS, so 2 samples");
    assert_samples("out.au", SF_FORMAT_AU | SF_FORMAT_PCM_32, (const float[]){1, 0.5F, -1}, 3);
    run("tonewright render amp.nam loud.wav out.wav --bits float", 0, NULL);
    assert_samples("out.wav", FLOAT_WAV, (const float[]){1.5F, 0.5F, -2}, 3);
    run("tonewright render amp.nam in.wav out.flac --bits float", 2, "FLAC holds 16 or 24 bits");
    write_noise("nine.wav", FLOAT_WAV, 48000, 9);
    run("tonewright render amp.nam nine.wav nine.flac", 1, "FLAC holds up to 8 channels");
    write_noise("odd.wav", FLOAT_WAV, 88201, 1);
    run("tonewright render amp.nam odd.wav odd.flac", 1, "a multiple of 10, not 88201");
    run("tonewright render amp.nam in.wav out.w64", 2, "should end in .wav or .flac");
    write_audio("empty.wav", FLOAT_WAV, 48000, 1, NULL, 0);
    run("tonewright render amp.nam empty.wav empty.flac && head -c 4 empty.flac", 0, "recording is empty");
    assert_string_equal(printed, "fLaC");
}

static void a_nan_is_silence_with_any_options(void **state)
{
    (void)state;
    float *samples = make_noise(1, FRAMES, 0.5);
    samples[10] = samples[5000] = 0;
    write_audio("clean.wav", FLOAT_WAV, 44100, 1, samples, FRAMES);
    write_audio("ir.wav", FLOAT_WAV, 44100, 1, samples, 1100);
    samples[10] = NAN;
    samples[5000] = -INFINITY;
    write_audio("spoilt.wav", FLOAT_WAV, 44100, 1, samples, FRAMES);
    free(samples);
    run("for f in clean spoilt; do tonewright render amp.nam $f.wav $f.out.wav --plugin-defaults --bass 8 --ir ir.wav; "
        "done; cmp clean.out.wav spoilt.out.wav",
        0, "spoilt.wav: warning: samples that are NaN or infinite were played as silence");
}

static void mistakes_in_the_sound_options_are_named(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        int status;
        const char *complaint;
    } cases[] = {
        {"--bass 11", 2, "--bass takes a number from 0 to 10"},
        {"--input-gain 1,5", 2, "with a point"},
        {"--gate 60", 2, "from -100 to 0"},
        {"--oversample 3", 2, "1, 2, 4"},
        {"--ir-gain 0", 2, "need --ir"},
        {"--pedal-gain 0", 2, "needs --pedal"},
        {"--interface-dbu 9", 2, "needs --calibrate-input"},
        {"--format flac", 2, "follows its extension"},
        {"--ir none.wav", 1, "none.wav: cannot open"},
        {"--ir .", 1, "a folder"},
        {"--ir amp.nam", 1, "amp.nam: cannot read it as audio"},
        {"--ir in.wav --ir-channel 2", 1, "in.wav: there is no channel 2"},
        {"--ir silent.wav", 1, "silent.wav: the impulse response is empty or silent"},
        {"--ir long.wav", 1, "long.wav: the impulse response is longer than the limit of 20 seconds"},
        {"--pedal in.wav", 1, "tonewright: in.wav: "},
        {"--pedal three.nam", 1, "the pedal takes 3 channels, but the audio has 1"},
    };
    float *silence = zeroed_samples(170000);
    write_audio("silent.wav", FLOAT_WAV, 48000, 1, silence, 100);
    write_audio("long.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 8000, 1, silence, 170000);
    free(silence);
    save_quoted("three.nam", LINEAR("'receptive_field':1,'in_channels':3,'out_channels':3", "2", ""));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[256];
        snprintf(line, sizeof line, "tonewright render echo.nam in.wav out.wav %s", cases[i].options);
        run(line, cases[i].status, cases[i].complaint);
    }
    run("tonewright render echo.nam - out.wav --ir - <in.wav", 2, "cannot both be standard input");
    run("test ! -e out.wav && tonewright render echo.nam in.wav silent.wav --ir silent.wav", 1, "the same file as");
}

static void assert_threads_agree(const char *model, const char *in, const char *options)
{
    char line[512];
    snprintf(line, sizeof line,
             "play() { tonewright render %s \"$@\" %s; }; play %s - --jobs 1 | cat >one.au && "
             "play %s - --jobs 3 --block 1000 | cmp - one.au && cat %s | play - - --jobs 2 | cmp - one.au",
             model, options, in, in, in);
    run(line, 0, "");
}

static void threads_never_change_a_byte(void **state)
{
    (void)state;
    enum { LONG = 120000 };
    float *samples = make_noise(1, LONG, 0.5);
    write_audio("long.wav", FLOAT_WAV, 48000, 1, samples, LONG);
    write_audio("stereo.wav", FLOAT_WAV, 48000, 2, samples, 50000);
    write_audio("cd.wav", FLOAT_WAV, 44100, 1, samples, LONG);
    write_audio("ir.wav", FLOAT_WAV, 48000, 1, samples, 1100);
    free(samples);
    save_quoted("wavenet.nam", FILTER(",'architecture':'WaveNet','weights':[1,2,-1,0.3,1,1,0.1,0.8,1],'config':{"
                                      "'head_scale':1,'layers':[" ARRAY(",'kernel_size':2,'dilations':[4000]") "]}"));
    save_quoted("lstm.nam", FILTER(",'architecture':'LSTM','weights':[1,0,1,0,1,0,1,0,0,9,0,0,0,0,1,0],"
                                   "'config':{'input_size':1,'hidden_size':1,'num_layers':1}"));
    assert_threads_agree("wavenet.nam", "long.wav", "");
    assert_threads_agree("wavenet.nam", "stereo.wav", "--pedal wavenet.nam --ir ir.wav --tail --gate -10 --dc-block");
    assert_threads_agree("wavenet.nam", "cd.wav", "--treble 8");
    run("sed 's/}$/,\"sample_rate\":44100}/' wavenet.nam >cd.nam && tonewright info cd.nam | grep -q 44100", 0, NULL);
    assert_threads_agree("cd.nam", "long.wav", "--oversample 2");
    assert_threads_agree("lstm.nam", "stereo.wav", "");
    skip_on_windows("it has no limit on the size of files");
    run("ulimit -f 64 && tonewright render echo.nam long.wav out.wav --jobs 4", 1, "cannot write audio");
}

static void a_batch_plays_every_take_through_every_model(void **state)
{
    (void)state;
    run("mkdir -p amps/clean takes/solo && cp echo.nam amps && cp amp.nam amps/clean && echo { >amps/broken.nam && "
        "cp in.wav 'takes/a b.WAV' && cp in.wav takes/solo/v1.2.wav && echo no >takes/bad.wav && "
        "touch takes/notes.txt takes/._a.wav && tonewright render amps takes out",
        1, "takes/bad.wav: cannot read it as audio");
    assert_string_equal(printed, "4 rendered, 0 kept, 5 failed\n");
    assert_contains(complaints, "amps/broken.nam: ");
    assert_filtered("in.wav", "out/echo/a b.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
    assert_filtered("in.wav", "out/clean/amp/solo/v1.2.wav", SF_FORMAT_WAV, 0.5F, 0);

    run("tonewright render amp.nam echo.nam in.wav 'takes/a b.WAV' out/ --output-gain -20", 0, NULL);
    assert_contains(printed, "3 rendered, 1 kept, 0 failed (--force");
    assert_filtered("in.wav", "out/echo/a b.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
    run("tonewright render echo.nam 'takes/a b.WAV' out --output-gain -20 --force", 0, NULL);
    assert_filtered("in.wav", "out/echo/a b.wav", SF_FORMAT_WAV, 0.05F, 0.025F);
    run("tonewright render echo.nam in.wav small/ --format flac --bits 16 >/dev/null && head -c 4 small/echo/in.flac",
        0, NULL);
    assert_string_equal(printed, "fLaC");
}

static void a_batch_gives_the_bytes_of_single_renders(void **state)
{
    (void)state;
    run("mkdir amps takes && cp amp.nam echo.nam amps", 0, NULL);
    write_noise("takes/1.wav", FLOAT_WAV, 48000, 1);
    write_noise("takes/2.wav", FLOAT_WAV, 44100, 1);
    write_noise("takes/3.wav", FLOAT_WAV, 44100, 1);
    write_noise("takes/4.wav", FLOAT_WAV, 48000, 2);
    write_noise("takes/5.wav", FLOAT_WAV, 48000, 1);
    setenv("RIG", "--ir in.wav --gate -20 --bass 8 --dc-block --jobs 1", 1);
    run("tonewright render amps takes out $RIG && for amp in amp echo; do for take in 1 2 3 4 5; do "
        "tonewright render $amp.nam takes/$take.wav one.wav $RIG && cmp one.wav out/$amp/$take.wav || exit; done; done",
        0, NULL);
}

static void a_batch_tells_each_fault_once_and_truly(void **state)
{
    (void)state;
    run("echo no >bad.wav && tonewright render amp.nam echo.nam bad.wav out 2>&1 | grep -c 'cannot read'", 0, NULL);
    assert_string_equal(printed, "1\n");
    // Nobody may make a folder with so long a name, not even root.
    run("cp in.wav a.wav && tonewright render amp.nam in.wav a.wav $(printf %0300d 0) 2>&1 | grep -c 'too long'", 0,
        NULL);
    assert_string_equal(printed, "1\n");
}

static void a_batch_never_writes_over_an_input_or_another_output(void **state)
{
    (void)state;
    run("cp in.wav a.wav && cp in.wav b.wav && tonewright render amp.nam in.wav a.wav b.wav", 2, "must be a folder");
    run("tonewright render amp.nam echo.nam out/", 2, "no recording");
    run("tonewright render amp.nam - out/ <in.wav", 2, "a pipe has no name");
    run("tonewright render amp.nam . ./", 2, "a folder of their own");
    run("mkdir empty && tonewright render amp.nam empty out", 1, "no audio file");
    run("cp in.wav a.flac && tonewright render amp.nam a.wav a.flac out", 1, "would replace that of a.wav");
    assert_string_equal(printed, "1 rendered, 0 kept, 1 failed\n");
    run("mkdir amp && cp in.wav amp && tonewright render echo.nam amp.nam amp/in.wav . --force", 1, "the same file as");
    run("cmp in.wav amp/in.wav && cmp in.wav b.wav && test -e echo/in.wav", 0, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(level_options_give_their_decibels, enter_new_folder),
        cmocka_unit_test_setup(a_missing_level_is_that_of_the_size_that_plays, enter_new_folder),
        cmocka_unit_test_setup(each_flag_reaches_its_stage, enter_new_folder),
        cmocka_unit_test_setup(any_rate_comes_back_with_its_length_and_no_delay, enter_new_folder),
        cmocka_unit_test_setup(a_cabinet_takes_one_channel_and_can_ring_out, enter_new_folder),
        cmocka_unit_test_setup(one_channel_can_be_chosen, enter_new_folder),
        cmocka_unit_test_setup(a_pedal_may_have_several_channels, enter_new_folder),
        cmocka_unit_test_setup(a_piped_wav_that_fills_its_header_gets_a_warning, enter_new_folder),
        cmocka_unit_test_setup(integer_formats_round_and_warn_of_clipping, enter_new_folder),
        cmocka_unit_test_setup(a_nan_is_silence_with_any_options, enter_new_folder),
        cmocka_unit_test_setup(mistakes_in_the_sound_options_are_named, enter_new_folder),
        cmocka_unit_test_setup(threads_never_change_a_byte, enter_new_folder),
        cmocka_unit_test_setup(a_batch_plays_every_take_through_every_model, enter_new_folder),
        cmocka_unit_test_setup(a_batch_gives_the_bytes_of_single_renders, enter_new_folder),
        cmocka_unit_test_setup(a_batch_tells_each_fault_once_and_truly, enter_new_folder),
        cmocka_unit_test_setup(a_batch_never_writes_over_an_input_or_another_output, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
