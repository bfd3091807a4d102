#include "rig/tone.h"

#include "base/numbers.h"

#include <string.h>

/// A band's output is DIRECT times its input, plus BAND and LOW times those outputs of its filter.
enum { WARPED_FREQUENCY, DAMPING, DIRECT, BAND, LOW };

static const double FLAT = 5;
static const double SHELF_Q = 0.707;

struct tw_tone_state {
    double band[TW_TONE_BANDS], low[TW_TONE_BANDS]; ///< The two integrators of each filter.
};

typedef struct band {
    double of[TW_TONE_COEFFICIENTS];
} band;

static band low_shelf(double warped, double a)
{
    return (band){{warped / sqrt(a), 1 / SHELF_Q, 1, (a - 1) / SHELF_Q, a * a - 1}};
}

static band peak(double warped, double a)
{
    const double damping = 1 / ((a < 1 ? 1.5 : 0.7) * a);
    return (band){{warped, damping, 1, damping * (a * a - 1), 0}};
}

static band high_shelf(double warped, double a)
{
    return (band){{warped * sqrt(a), 1 / SHELF_Q, a * a, a * (1 - a) / SHELF_Q, 1 - a * a}};
}

static const struct {
    /// `a` is the square root of the gain.
    band (*design)(double warped, double a);
    double hertz, decibels_per_step;
} BANDS[TW_TONE_BANDS] = {{low_shelf, 150, 4}, {peak, 425, 3}, {high_shelf, 1800, 2}};

bool tw_tone_init(tw_tone *tone, tw_arena *arena, const tw_rig_format *format)
{
    *tone = (tw_tone){.rate = (double)format->rate,
                      .channels = format->outputs,
                      .states = tw_arena_take(arena, format->outputs, sizeof(struct tw_tone_state))};
    return tone->states != NULL;
}

static bool is_idle(const tw_tone *tone)
{
    return tone->flat && tone->gliding == 0;
}

void tw_tone_set_controls(tw_tone *tone, const tw_controls *controls, size_t glide)
{
    if (is_idle(tone)) {
        tw_tone_reset(tone);
    }
    const double knobs[TW_TONE_BANDS] = {controls->bass, controls->middle, controls->treble};
    tone->flat = true;
    tone->gliding = 0;
    for (size_t i = 0; i < TW_TONE_BANDS; i++) {
        const band wanted = BANDS[i].design(tan(M_PI * BANDS[i].hertz / tone->rate),
                                            tw_gain_of(BANDS[i].decibels_per_step * (knobs[i] - FLAT) / 2));
        for (size_t k = 0; k < TW_TONE_COEFFICIENTS; k++) {
            tw_ramp_aim(&tone->coefficients[i][k], wanted.of[k], glide);
            tone->gliding = tw_max(tone->gliding, tone->coefficients[i][k].left);
        }
        tone->flat = tone->flat && knobs[i] == FLAT;
    }
}

void tw_tone_reset(tw_tone *tone)
{
    memset(tone->states, 0, tone->channels * sizeof *tone->states);
}

void tw_tone_settle(tw_tone *tone, tw_audio level)
{
    for (size_t channel = 0; channel < tone->channels; channel++) {
        float *constant = tw_audio_channel(level, channel);
        double sample = (double)*constant;
        for (size_t i = 0; i < TW_TONE_BANDS; i++) {
            // A constant is all in the low-pass output.
            tone->states[channel].band[i] = 0;
            tone->states[channel].low[i] = sample;
            sample *= tone->coefficients[i][DIRECT].target + tone->coefficients[i][LOW].target;
        }
        *constant = (float)sample;
    }
}

/// Plays with the coefficients of the next frame.
static void filter(tw_tone *tone, tw_audio audio, size_t frames)
{
    band bands[TW_TONE_BANDS];
    double feedback[TW_TONE_BANDS];
    for (size_t i = 0; i < TW_TONE_BANDS; i++) {
        for (size_t k = 0; k < TW_TONE_COEFFICIENTS; k++) {
            bands[i].of[k] = tw_ramp_next(&tone->coefficients[i][k]);
        }
        const double warped = bands[i].of[WARPED_FREQUENCY];
        feedback[i] = 1 / (1 + warped * (warped + bands[i].of[DAMPING]));
    }
    for (size_t channel = 0; channel < audio.channels; channel++) {
        float *samples = tw_audio_channel(audio, channel);
        struct tw_tone_state state = tone->states[channel];
        for (size_t frame = 0; frame < frames; frame++) {
            double sample = (double)samples[frame];
            for (size_t i = 0; i < TW_TONE_BANDS; i++) {
                const double *of = bands[i].of;
                const double band_pass = feedback[i] * (state.band[i] + of[WARPED_FREQUENCY] * (sample - state.low[i]));
                const double low_pass = state.low[i] + of[WARPED_FREQUENCY] * band_pass;
                state.band[i] = 2 * band_pass - state.band[i];
                state.low[i] = 2 * low_pass - state.low[i];
                sample = of[DIRECT] * sample + of[BAND] * band_pass + of[LOW] * low_pass;
            }
            samples[frame] = (float)sample;
        }
        tone->states[channel] = state;
    }
}

void tw_tone_process(tw_tone *tone, tw_audio audio, size_t frames)
{
    size_t done = 0;
    for (; done < frames && tone->gliding > 0; done++, tone->gliding--) {
        filter(tone, tw_audio_from(audio, done), 1);
    }
    if (done < frames && !is_idle(tone)) {
        filter(tone, tw_audio_from(audio, done), frames - done);
    }
}
