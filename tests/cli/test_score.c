// `score`, on recordings that are made from a formula, so that the right answer is known at any delay and rate.
#include "support/audio_files.h"
#include "support/json_output.h"
#include "support/tiny_models.h"

#include <stdio.h>

enum { RATE = 48000, WAV = SF_FORMAT_WAV | SF_FORMAT_FLOAT };

/// One second of five plucked notes, whose pitches depend on `riff`.
static double guitar(double seconds, int riff)
{
    const int note = (int)floor(seconds * 5);
    const double age = seconds * 5 - note;
    const double hz = 110 * exp2(((note * 7 + riff * 3) % 13 + riff / 3.0) / 12);
    double sum = 0;
    for (int partial = 1; note >= 0 && note < 5 && partial <= 30; partial += 1 + partial / 4) {
        sum += sin(2 * M_PI * hz * partial * age / 5) / partial;
    }
    return 0.3 * sum * pow(sin(M_PI * sqrt(age)), 2);
}

typedef struct recording {
    int rate, riff;
    double late, seconds; ///< The delay is in frames.
    double gain, drive;   ///< A drive of 0 is clean.
    double hiss, dc, whistle;
} recording;

static const recording DRY = {.rate = RATE, .seconds = 1, .gain = 1};

static float *record(recording how, size_t *frames)
{
    *frames = (size_t)(how.seconds * how.rate);
    float *samples = zeroed_samples(*frames + 1);
    rng_fill(&(rng){3}, samples, *frames, how.hiss);
    for (size_t i = 0; i < *frames; i++) {
        const double clean = guitar(((double)i - how.late) / how.rate, how.riff);
        const double whistle = how.whistle * sin(2 * M_PI * 6000 * (double)i / how.rate);
        samples[i] += (float)(how.gain * (how.drive > 0 ? tanh(how.drive * clean) : clean) + how.dc + whistle);
    }
    return samples;
}

/// Returns its mean power.
static double save(const char *path, recording how)
{
    size_t frames = 0;
    float *samples = record(how, &frames);
    write_audio(path, WAV, how.rate, 1, samples, frames);
    double energy = 0;
    for (size_t i = 0; i < frames; i++) {
        energy += pow((double)samples[i], 2);
    }
    free(samples);
    return energy / (double)frames;
}

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("score");
    save_quoted("wire.nam", GAIN("1"));
    save_quoted("amp.nam", FILTER(",'architecture':'WaveNet','weights':[1,4,0,0,0,0,1,1]," // tanh(4 x)
                                  "'config':{'head_scale':1,'layers':[" ARRAY("") "]}"));
    save("dry.wav", DRY);
    return 0;
}

static void delay_polarity_and_gain_are_found(void **state)
{
    (void)state;
    save("real.wav", (recording){RATE, .late = 1234, .seconds = 1.5, .gain = -0.5, .drive = 4, .dc = 0.1});
    run("tonewright score amp.nam dry.wav real.wav --json", 0, NULL);
    assert_near(printed_number("/offset"), 1234, 0);
    assert_near(printed_number("/inverted"), 1, 0);
    assert_near(printed_number("/gain_db"), 20 * log10(0.5), 1e-3);
    assert_near(printed_number("/esr"), 0, 1e-9);
    assert_near(printed_number("/esr_before_gain"), 1, 1e-4);
    run("tonewright score amp.nam dry.wav - <real.wav", 0, NULL);
    assert_memory_equal(printed, "Excellent", 9);
    assert_contains(printed, "1234 frames (25.71 ms) late\n");
    assert_contains(printed, "6.02 dB quieter");
}

static void any_rate_length_and_delay_lines_up(void **state)
{
    (void)state;
    static const int rates[] = {44100, 48000, 96000, 22050};
    rng random = {11};
    for (size_t i = 0; i < 12; i++) {
        float chance[3];
        rng_fill(&random, chance, 3, 1);
        const int rate = rates[i % 4];
        const recording real = {rate, .late = 0.4 * rate * (double)chance[0], .seconds = 1.3 + 0.35 * (double)chance[1],
                                .gain = (i % 3 == 0 ? -1 : 1) * pow(10, 2 * (double)chance[2])};
        save("dry.wav", (recording){rates[i / 4], .seconds = 1, .gain = 1});
        save("real.wav", real);
        run("tonewright score wire.nam dry.wav real.wav --json", 0, NULL);
        assert_near(printed_number("/offset") + printed_number("/offset_fraction"), real.late, 0.02);
        assert_near(printed_number("/gain_db"), 20 * log10(fabs(real.gain)), 0.01);
        assert_near(printed_number("/inverted"), real.gain < 0, 0);
        assert_near(printed_number("/esr"), 0, 1e-5);
    }
}

static void a_short_take_is_found_in_a_long_recording(void **state)
{
    (void)state;
    enum { LATE = 4000003, LENGTH = 4300000 }; // So long that the first search is thinned.
    size_t frames = 0;
    float *take = record(DRY, &frames);
    float *tape = zeroed_samples(LENGTH);
    memcpy(tape + LATE, take, frames * sizeof *take);
    write_audio("real.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, RATE, 1, tape, LENGTH);
    free(tape);
    free(take);
    run("tonewright score wire.nam dry.wav real.wav --json && rm real.wav", 0, NULL);
    assert_near(printed_number("/offset"), LATE, 0);
    assert_near(printed_number("/esr"), 0, 1e-6);
}

static void the_error_is_what_was_added_and_lies_in_its_band(void **state)
{
    (void)state;
    const double power = save("real.wav", (recording){RATE, .seconds = 1, .gain = 1, .whistle = 0.05});
    run("tonewright score wire.nam dry.wav real.wav --json --null null.wav", 0, NULL);
    assert_near(printed_number("/esr"), 0.05 * 0.05 / 2 / power, 1e-4);
    assert_near(printed_number("/bands/4/share") * printed_number("/bands/4/esr"), printed_number("/esr"), 1e-4);
    assert_near(printed_number("/bands/1/esr"), 0, 1e-4);
    assert_contains(printed, "too little in the presence");
    SF_INFO format;
    float *null = read_audio("null.wav", &format);
    assert_int_equal(format.frames, RATE);
    for (size_t i = 0; i < RATE; i++) {
        assert_near((double)null[i], 0.05 * sin(2 * M_PI * 6000 * (double)i / RATE), 1e-3);
    }
    free(null);
}

static void the_verdict_follows_the_error(void **state)
{
    (void)state;
    static const struct {
        double esr;
        const char *grade;
    } cases[] = {
        {0.005, "\"excellent\""}, {0.02, "\"good\""}, {0.06, "\"fair\""}, {0.2, "\"poor\""}, {0.6, "\"different\""}};
    const double power = save("real.wav", DRY);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double esr = cases[i].esr;
        save("real.wav", (recording){RATE, .seconds = 1, .gain = 1, .hiss = sqrt(3 * power * esr / (1 - esr))});
        run("tonewright score wire.nam dry.wav real.wav --json", 0, NULL);
        assert_near(printed_number("/esr"), esr, esr / 20);
        assert_contains(printed, cases[i].grade);
    }
    save_quoted("thin.nam", LINEAR("'receptive_field':2", "1,-0.97", ""));
    run("tonewright score thin.nam dry.wav dry.wav", 0, "this is DRY too");
    assert_contains(printed, "Most of the difference is a filter");
}

static void another_performance_is_told_from_another_amp(void **state)
{
    (void)state;
    save("real.wav", (recording){RATE, .late = 500, .seconds = 1, .gain = 0.5, .drive = 300});
    run("tonewright score wire.nam dry.wav real.wav --json", 0, NULL);
    assert_near(printed_number("/offset"), 500, 3);
    save("real.wav", (recording){RATE, .riff = 1, .seconds = 1, .gain = 1, .drive = 4});
    run("tonewright score amp.nam dry.wav real.wav --json --null null.wav", 1, "do not belong together");
    assert_true(isnan(printed_number("/offset")));
    save("real.wav", (recording){RATE, .seconds = 2, .hiss = 0.5});
    run("tonewright score amp.nam dry.wav real.wav; test $? = 1 && test ! -e null.wav", 0, "");
    assert_contains(printed, "These recordings do not belong together");
}

static void the_channel_with_the_sound_is_used(void **state)
{
    (void)state;
    size_t frames = 0;
    float *take = record(DRY, &frames);
    float *three = zeroed_samples(3 * frames);
    for (size_t i = 0; i < frames; i++) {
        three[3 * i + 1] = take[i];
        three[3 * i + 2] = i >= 7 ? take[i - 7] / 2 : 0;
    }
    write_audio("three.wav", WAV, RATE, 3, three, frames);
    free(three);
    free(take);
    run("tonewright score wire.nam dry.wav three.wav --json", 0, "channel 2 of 3 is used");
    assert_near(printed_number("/offset"), 0, 0);
    run("tonewright score wire.nam three.wav three.wav --dry-channel 2 --real-channel 3 --json", 0, NULL);
    assert_near(printed_number("/offset"), 7, 0);
    run("tonewright score wire.nam three.wav three.wav --dry-channel 2", 0, "this is DRY too");
    run("tonewright score wire.nam dry.wav three.wav --real-channel 1", 1, "three.wav: the recording is silent");
    run("tonewright score wire.nam dry.wav three.wav --real-channel 4", 1, "channel");
}

static void a_clipped_recording_is_named_but_a_loud_one_is_not(void **state)
{
    (void)state;
    size_t frames = 0;
    float *take = record((recording){RATE, .seconds = 1, .gain = 5}, &frames);
    write_audio("loud.wav", WAV, RATE, 1, take, frames);
    for (size_t i = 0; i < frames; i++) {
        take[i] = fmaxf(-1, fminf(take[i], 1));
    }
    write_audio("clipped.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, RATE, 1, take, frames);
    free(take);
    run("tonewright score wire.nam dry.wav loud.wav", 0, NULL);
    run("tonewright score wire.nam dry.wav clipped.wav", 0, "clipped.wav: warning: the recording clips in");
    run("tonewright score wire.nam clipped.wav loud.wav", 0, NULL); // The amp heard a clipped DRY too.
}

static void what_cannot_be_scored_says_why(void **state)
{
    (void)state;
    save("real.wav", DRY);
    save("short.wav", (recording){RATE, .seconds = 0.02, .gain = 1});
    save_quoted("mute.nam", GAIN("0"));
    run("tonewright score wire.nam dry.wav short.wav", 1, "short.wav: 960 frames are too few");
    run("tonewright score mute.nam dry.wav real.wav", 1, "mute.nam: the model is silent");
    run("tonewright score dry.wav wire.nam real.wav", 1, "dry.wav: ");
    run("tonewright score wire.nam dry.wav wire.nam", 1, "model");
    run("tonewright score wire.nam dry.wav", 2, "REAL");
    run("tonewright score wire.nam dry.wav real.wav --null amp.nam", 2, "named like an amp model");
    run("cp real.wav old; tonewright score wire.nam dry.wav real.wav --null real.wav; test $? = 1 && cmp real.wav old",
        0, "real.wav");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(delay_polarity_and_gain_are_found, enter_new_folder),
        cmocka_unit_test_setup(any_rate_length_and_delay_lines_up, enter_new_folder),
        cmocka_unit_test_setup(a_short_take_is_found_in_a_long_recording, enter_new_folder),
        cmocka_unit_test_setup(the_error_is_what_was_added_and_lies_in_its_band, enter_new_folder),
        cmocka_unit_test_setup(the_verdict_follows_the_error, enter_new_folder),
        cmocka_unit_test_setup(another_performance_is_told_from_another_amp, enter_new_folder),
        cmocka_unit_test_setup(the_channel_with_the_sound_is_used, enter_new_folder),
        cmocka_unit_test_setup(a_clipped_recording_is_named_but_a_loud_one_is_not, enter_new_folder),
        cmocka_unit_test_setup(what_cannot_be_scored_says_why, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
