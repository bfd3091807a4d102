#include "support/rigs.h"

#include "support/play.h"
#include "support/rng.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

tw_model *random_mono_model(random_kind kind, uint64_t seed)
{
    for (;; seed++) {
        tw_model *model = load_random(kind, seed);
        if (tw_model_input_channels(model) == 1 && tw_model_output_channels(model) == 1 &&
            (tw_model_sample_rate(model) == 0 || tw_model_sample_rate(model) >= TW_LOWEST_RATE)) {
            return model;
        }
        tw_model_free(model);
    }
}

tw_rig *make_rig(double rate, size_t channels, bool offline)
{
    tw_rig_options options = TW_RIG_OPTIONS_INIT;
    options.sample_rate = rate;
    options.channels = channels;
    options.offline = offline;
    tw_rig *rig = NULL;
    assert_int_equal(tw_rig_create(&options, &rig, NULL), TW_OK);
    return rig;
}

void give_amp(tw_rig *rig, const tw_model *model, const tw_model *pedal, size_t oversampling)
{
    const tw_amp_options options = {sizeof options, model, pedal, 1, oversampling, false};
    assert_int_equal(tw_rig_set_amp(rig, &options, NULL), TW_OK);
}

void give_quoted_amp(tw_rig *rig, const char *quoted)
{
    tw_model *model = model_from(quoted);
    give_amp(rig, model, NULL, 1);
    tw_model_free(model);
}

void give_cabinet(tw_rig *rig, const float *samples, size_t frames, double rate)
{
    const tw_cabinet_options options = {sizeof options, samples, frames, rate, NULL};
    assert_int_equal(tw_rig_set_cabinet(rig, &options, NULL), TW_OK);
}

bool play_rig_into(tw_rig *rig, const float *in, float *out, size_t frames)
{
    return tw_rig_process(rig, &in, &out, frames);
}

float *play_rig(tw_rig *rig, const float *in, size_t frames)
{
    float *out = zeroed_samples(frames);
    assert_true(play_rig_into(rig, in, out, frames));
    return out;
}

float *make_noise(uint64_t seed, size_t frames, double peak)
{
    float *samples = zeroed_samples(frames);
    rng_fill(&(rng){seed}, samples, frames, peak);
    return samples;
}

float *make_sine(double hertz, double rate, size_t frames, double peak)
{
    float *samples = zeroed_samples(frames);
    for (size_t i = 0; i < frames; i++) {
        samples[i] = (float)(peak * sin(2 * M_PI * hertz * (double)i / rate));
    }
    return samples;
}

double complex spectrum_at(const float *samples, size_t frames, double hertz, double rate)
{
    const double complex turn = cexp(-2 * M_PI * hertz / rate * (double complex)I);
    double complex sum = 0;
    for (size_t i = frames; i > 0; i--) {
        sum = sum * turn + (double)samples[i - 1];
    }
    return sum;
}

double decibels_of(double complex gain)
{
    return 20 * log10(cabs(gain));
}

enum { FUNDAMENTAL = 50, HARMONICS = 360 };

/// The chord repeats 50 times a second, and so does all that a settled model makes of it at 48 kHz, aliases too.
/// So one period's spectrum describes the output, whatever its rate.
static void analyse_chord(const tw_model *model, double rate, bool offline, double complex *harmonics)
{
    tw_rig *rig = make_rig(rate, 1, offline);
    give_amp(rig, model, NULL, 1);
    tw_rig_reset(rig);
    const size_t period = (size_t)rate / FUNDAMENTAL;
    const size_t start = 10 * period + tw_rig_latency(rig);
    float *samples = zeroed_samples(start + period);
    for (size_t i = 0; i < start + period; i++) {
        const double angle = 2 * M_PI * (double)i / rate;
        samples[i] = (float)(0.2 * sin(200 * angle) + 0.1 * sin(750 * angle) + 0.03 * sin(3100 * angle));
    }
    assert_true(play_rig_into(rig, samples, samples, start + period));
    for (size_t k = 0; k < HARMONICS; k++) {
        harmonics[k] = spectrum_at(samples + start, period, (double)k * FUNDAMENTAL, rate) / (double)period;
    }
    free(samples);
    tw_rig_free(rig);
}

double error_against_48k(const tw_model *model, double rate, bool offline)
{
    double complex expected[HARMONICS];
    double complex found[HARMONICS];
    analyse_chord(model, 48000, offline, expected);
    analyse_chord(model, rate, offline, found);
    double error = 0;
    double energy = 0;
    for (size_t k = 0; k < HARMONICS; k++) {
        error += pow(cabs(found[k] - expected[k]), 2);
        energy += pow(cabs(expected[k]), 2);
    }
    assert_true(energy > 0); // Silence would give a NaN, which fmax() drops.
    return error / energy;
}

double cabinet_error(const float *response, size_t frames, double own_rate, double rate)
{
    tw_rig *rig = make_rig(rate, 1, false);
    give_cabinet(rig, response, frames, own_rate);
    const size_t length = (size_t)(((double)frames / own_rate + 0.02) * rate);
    float *played = zeroed_samples(length);
    played[0] = 1;
    assert_true(play_rig_into(rig, played, played, length));
    assert_int_equal(tw_rig_latency(rig), 0);
    double error = 0;
    double largest = 0;
    for (int step = 0; step <= 24; step++) {
        const double hertz = 60 * pow(fmin(12000, fmin(own_rate, rate) / 3) / 60, step / 24.0);
        const double complex expected =
            spectrum_at(response, frames, hertz, own_rate) * pow(10, -18.0 / 20) * 48000 / own_rate;
        error = fmax(error, cabs(spectrum_at(played, length, hertz, rate) - expected));
        largest = fmax(largest, cabs(expected));
    }
    free(played);
    tw_rig_free(rig);
    return error / largest;
}
