#include "rig/loudness.h"

#include <math.h>

struct tw_loudness_state {
    double delayed[TW_WEIGHTING_FILTERS][2];
};

// The standard gives coefficients only for 48 kHz. These frequencies, Qs and gains reproduce them, and suit any rate.

static tw_biquad high_shelf(double rate)
{
    const double k = tan(M_PI * 1681.9745 / rate);
    const double damped = k / 0.70717524;
    const double high = pow(10, 3.9998439 / 20);
    const double band = pow(high, 0.49966677);
    const double a0 = 1 + damped + k * k;
    return (tw_biquad){(high + band * damped + k * k) / a0, 2 * (k * k - high) / a0,
                       (high - band * damped + k * k) / a0, 2 * (k * k - 1) / a0, (1 - damped + k * k) / a0};
}

static tw_biquad high_pass(double rate)
{
    const double k = tan(M_PI * 38.135471 / rate);
    const double damped = k / 0.50032704;
    const double a0 = 1 + damped + k * k;
    return (tw_biquad){1, -2, 1, 2 * (k * k - 1) / a0, (1 - damped + k * k) / a0};
}

bool tw_loudness_init(tw_loudness *meter, tw_arena *arena, size_t rate, size_t channels)
{
    *meter = (tw_loudness){.filters = {high_shelf((double)rate), high_pass((double)rate)},
                           .channels = channels,
                           .states = tw_arena_take(arena, channels, sizeof(struct tw_loudness_state))};
    return meter->states != NULL;
}

void tw_loudness_add(tw_loudness *meter, tw_audio audio, size_t frames)
{
    for (size_t channel = 0; channel < meter->channels; channel++) {
        const float *samples = tw_audio_channel(audio, channel);
        struct tw_loudness_state state = meter->states[channel];
        double energy = 0;
        for (size_t frame = 0; frame < frames; frame++) {
            double sample = (double)samples[frame];
            for (size_t i = 0; i < TW_WEIGHTING_FILTERS; i++) {
                const tw_biquad *filter = &meter->filters[i];
                const double filtered = filter->b0 * sample + state.delayed[i][0];
                state.delayed[i][0] = filter->b1 * sample - filter->a1 * filtered + state.delayed[i][1];
                state.delayed[i][1] = filter->b2 * sample - filter->a2 * filtered;
                sample = filtered;
            }
            energy += sample * sample;
        }
        meter->states[channel] = state;
        meter->energy += energy;
    }
}

double tw_loudness_lufs(const tw_loudness *meter, size_t frames)
{
    const double weighting_at_1_khz_db = 0.691;
    return 10 * log10(meter->energy / (double)frames / (double)meter->channels) - weighting_at_1_khz_db;
}
