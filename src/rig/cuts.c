#include "rig/cuts.h"

#include <string.h>

static const double HIGHEST_SHARE_OF_RATE = 0.49;

struct tw_cut_state {
    double band, low; ///< The two integrators.
};

bool tw_cuts_init(tw_cuts *cuts, tw_arena *arena, const tw_rig_format *format)
{
    *cuts = (tw_cuts){.rate = (double)format->rate, .channels = format->outputs};
    cuts->low.states = tw_arena_take(arena, cuts->channels, sizeof(struct tw_cut_state));
    cuts->high.states = tw_arena_take(arena, cuts->channels, sizeof(struct tw_cut_state));
    return cuts->low.states != NULL && cuts->high.states != NULL;
}

static bool is_off(const tw_cut *cut)
{
    return tw_ramp_rests_at(&cut->mix, 0);
}

static void reset(const tw_cuts *cuts, tw_cut *cut)
{
    memset(cut->states, 0, cuts->channels * sizeof *cut->states);
}

static void aim(const tw_cuts *cuts, tw_cut *cut, double hertz, double off_hertz, size_t glide)
{
    if (hertz != off_hertz) {
        if (is_off(cut)) {
            reset(cuts, cut);
        }
        const double warped = tan(M_PI * fmin(hertz / cuts->rate, HIGHEST_SHARE_OF_RATE));
        tw_ramp_aim(&cut->warped_frequency, warped, is_off(cut) ? 0 : glide);
    }
    tw_ramp_aim(&cut->mix, hertz != off_hertz ? 1 : 0, glide);
}

void tw_cuts_set_controls(tw_cuts *cuts, const tw_controls *controls, size_t glide)
{
    static const tw_controls off = TW_CONTROLS_INIT;
    aim(cuts, &cuts->low, controls->low_cut_hz, off.low_cut_hz, glide);
    aim(cuts, &cuts->high, controls->high_cut_hz, off.high_cut_hz, glide);
}

void tw_cuts_reset(tw_cuts *cuts)
{
    reset(cuts, &cuts->low);
    reset(cuts, &cuts->high);
}

void tw_cuts_settle(tw_cuts *cuts, tw_audio level)
{
    for (size_t channel = 0; channel < cuts->channels; channel++) {
        float *constant = tw_audio_channel(level, channel);
        cuts->low.states[channel] = (struct tw_cut_state){0, (double)*constant};
        *constant = is_off(&cuts->low) ? *constant : 0;
        cuts->high.states[channel] = (struct tw_cut_state){0, (double)*constant};
    }
}

static void filter(tw_cut *cut, bool keeps_lows, tw_audio audio, size_t frames)
{
    if (is_off(cut)) {
        return;
    }
    for (size_t channel = 0; channel < audio.channels; channel++) {
        float *samples = tw_audio_channel(audio, channel);
        struct tw_cut_state state = cut->states[channel];
        tw_ramp frequency = cut->warped_frequency;
        tw_ramp mix = cut->mix;
        for (size_t i = 0; i < frames; i++) {
            const double sample = (double)samples[i];
            const double warped = tw_ramp_next(&frequency);
            const double feedback = 1 / (1 + warped * (warped + M_SQRT2));
            const double band_pass = feedback * (state.band + warped * (sample - state.low));
            const double low_pass = state.low + warped * band_pass;
            state = (struct tw_cut_state){2 * band_pass - state.band, 2 * low_pass - state.low};
            const double kept = keeps_lows ? low_pass : sample - M_SQRT2 * band_pass - low_pass;
            samples[i] = (float)(sample + tw_ramp_next(&mix) * (kept - sample));
        }
        cut->states[channel] = state;
    }
    tw_ramp_skip(&cut->warped_frequency, frames);
    tw_ramp_skip(&cut->mix, frames);
}

void tw_cuts_process(tw_cuts *cuts, tw_audio audio, size_t frames)
{
    filter(&cuts->low, false, audio, frames);
    filter(&cuts->high, true, audio, frames);
}
