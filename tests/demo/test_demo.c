// The built-in amp must measure like an overdrive, and the riff like a guitar.
#include "common/demo/demo.h"
#include "support/play.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum { WINDOW = DEMO_RATE / 5, TWO_WINDOWS = 2 * WINDOW };

static float *through_amp(const float *in, size_t frames)
{
    char *text = demo_amp_create();
    tw_model *model = load_text(text);
    tw_plan *plan = make_plan(model, 1, NULL);
    float *out = play_mono(plan, in, frames, 64);
    tw_plan_free(plan);
    tw_model_free(model);
    free(text);
    return out;
}

/// The level in dB of one frequency, in a Hann window.
static double level_at(const float *samples, double hertz)
{
    double real = 0;
    double imaginary = 0;
    for (int i = 0; i < WINDOW; i++) {
        const double windowed = (double)samples[i] * (1 - cos(2 * M_PI * i / WINDOW));
        real += windowed * cos(2 * M_PI * hertz * i / DEMO_RATE);
        imaginary += windowed * sin(2 * M_PI * hertz * i / DEMO_RATE);
    }
    return 20 * log10(2 * hypot(real, imaginary) / WINDOW);
}

/// The level of one harmonic of a sine that has been through the amp.
static double harmonic(double hertz, double amplitude, int number)
{
    float *in = zeroed_samples(TWO_WINDOWS);
    for (int i = 0; i < TWO_WINDOWS; i++) {
        in[i] = (float)(amplitude * sin(2 * M_PI * hertz * i / DEMO_RATE));
    }
    float *out = through_amp(in, TWO_WINDOWS);
    const double level = level_at(out + WINDOW, hertz * number);
    free(in);
    free(out);
    return level;
}

static void the_amp_is_clean_when_quiet_and_clips_when_loud(void **state)
{
    (void)state;
    const double quiet = harmonic(220, 0.003, 1);
    const double loud = harmonic(220, 0.3, 1);
    assert_true(harmonic(220, 0.003, 3) - quiet < -50);
    assert_true(harmonic(220, 0.3, 3) - loud > -14);
    assert_true(harmonic(220, 0.3, 5) - loud > -20);
    assert_true(harmonic(220, 0.3, 2) - loud > -30);
    assert_true(loud - harmonic(220, 0.1, 1) < 3); // Nearly 10 dB more goes in.
}

static void the_amp_has_a_guitar_speakers_range(void **state)
{
    (void)state;
    const double middle = harmonic(1000, 0.001, 1);
    assert_true(fabs(harmonic(3000, 0.001, 1) - middle) < 4);
    assert_true(harmonic(10000, 0.001, 1) - middle < -30);
    assert_true(harmonic(40, 0.001, 1) - middle < -20);
}

static void the_cabinet_passes_a_guitars_range_at_about_its_level(void **state)
{
    (void)state;
    size_t frames = 0;
    float *response = demo_cabinet_create(&frames);
    assert_in_range(frames, 1024, WINDOW / 2);
    // In the middle of a Hann window, an impulse of this size measures 0 dB once a player has taken off its 18.
    float *centred = zeroed_samples(WINDOW);
    for (size_t i = 0; i < frames; i++) {
        centred[WINDOW / 2 + i] = response[i] * (float)(WINDOW * pow(10, -18.0 / 20) / 4);
    }
    assert_true(fabs(level_at(centred, 110)) < 4 && fabs(level_at(centred, 1000)) < 4);
    assert_true(level_at(centred, 2300) > level_at(centred, 520) + 4);
    assert_true(level_at(centred, 30) < -18 && level_at(centred, 15000) < -18);
    free(centred);
    free(response);
}

typedef struct levels {
    double peak, rms, mean;
} levels;

static levels measure(const float *samples, size_t frames)
{
    levels found = {0};
    for (size_t i = 0; i < frames; i++) {
        found.peak = fmax(found.peak, fabs((double)samples[i]));
        found.rms += pow((double)samples[i], 2) / (double)frames;
        found.mean += (double)samples[i] / (double)frames;
    }
    found.rms = sqrt(found.rms);
    return found;
}

static void the_riff_is_in_tune_and_comes_out_overdriven(void **state)
{
    (void)state;
    size_t frames = 0;
    float *dry = demo_riff_create(&frames);
    float *wet = through_amp(dry, frames);
    const levels before = measure(dry, frames);
    const levels after = measure(wet, frames);
    assert_in_range(frames, 5 * DEMO_RATE, 15 * DEMO_RATE);
    assert_true(before.peak > 0.2 && before.peak < 0.6);
    assert_true(after.peak < 0.7 && after.rms > 0.1 && fabs(after.mean) < 1e-3);
    assert_true(after.peak / after.rms < 0.7 * before.peak / before.rms);
    assert_true(fabsf(wet[0]) < 1e-3F && fabsf(wet[frames - 1]) < 1e-3F); // No click at either end.

    // The first chord is E5. Its octave's second partial is E4, and a third of a semitone away there is less.
    const double e4 = 329.63;
    assert_true(level_at(dry, e4) > level_at(dry, e4 * 1.02) + 6);
    assert_true(level_at(dry, e4) > level_at(dry, e4 / 1.02) + 6);
    // Clipping a fifth makes its difference tones: 2.5 times the root is in neither string.
    const double between = 2.5 * 82.41;
    assert_true(level_at(wet, between) - level_at(wet, e4) > level_at(dry, between) - level_at(dry, e4) + 15);
    free(dry);
    free(wet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_amp_is_clean_when_quiet_and_clips_when_loud),
        cmocka_unit_test(the_amp_has_a_guitar_speakers_range),
        cmocka_unit_test(the_cabinet_passes_a_guitars_range_at_about_its_level),
        cmocka_unit_test(the_riff_is_in_tune_and_comes_out_overdriven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
