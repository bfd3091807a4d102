#include "rig/resampler.h"

#include <math.h>
#include <speex/speex_resampler.h>
#include <tonewright/rig.h>

tw_status tw_rate_check(double rate, const char *whose, size_t *rounded, tw_error *error)
{
    if (!(rate >= TW_LOWEST_RATE && rate <= TW_HIGHEST_RATE)) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "%s is at %.0f Hz, but only %d to %d Hz can be played", whose, rate,
                       TW_LOWEST_RATE, TW_HIGHEST_RATE);
    }
    *rounded = (size_t)lround(rate);
    return TW_OK;
}

/// A fixed-point build of speexdsp has the same interface, but rounds samples to whole numbers, and so to silence.
static bool keeps_fractions(SpeexResamplerState *state)
{
    const float in = 0.25F;
    float out = 0;
    speex_resampler_skip_zeros(state);
    for (spx_uint32_t made = 0; made == 0;) {
        spx_uint32_t used = 1;
        made = 1;
        speex_resampler_process_float(state, 0, &in, &used, &out, &made);
    }
    return out != 0;
}

tw_status tw_resampler_init(tw_resampler *resampler, tw_arena *arena, size_t channels, size_t from, size_t to,
                            int quality, tw_error *error)
{
    *resampler =
        (tw_resampler){.from = from, .to = to, .states = tw_arena_take(arena, channels, sizeof(SpeexResamplerState *))};
    if (resampler->states == NULL || !tw_audio_create(&resampler->level, arena, channels, 1)) {
        return TW_FAIL_MEMORY(error);
    }
    // speexdsp resets only a state of one channel properly.
    for (; from != to && resampler->channels < channels; resampler->channels++) {
        SpeexResamplerState *state = speex_resampler_init(1, (spx_uint32_t)from, (spx_uint32_t)to, quality, NULL);
        if (state == NULL) {
            return TW_FAIL_MEMORY(error);
        }
        resampler->states[resampler->channels] = state;
    }
    if (resampler->channels > 0 && !keeps_fractions(resampler->states[0])) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "cannot resample from %zu to %zu Hz: this system's speexdsp is a fixed-point build, which would "
                       "give silence; install a floating-point one",
                       from, to);
    }
    tw_resampler_reset(resampler);
    return TW_OK;
}

void tw_resampler_destroy(tw_resampler *resampler)
{
    for (size_t channel = 0; channel < resampler->channels; channel++) {
        speex_resampler_destroy(resampler->states[channel]);
    }
}

size_t tw_resampler_lag(const tw_resampler *resampler)
{
    return resampler->channels > 0 ? (size_t)speex_resampler_get_input_latency(resampler->states[0]) : 0;
}

size_t tw_resampler_most_output(const tw_resampler *resampler, size_t frames)
{
    // One for rounding, and one so that speexdsp never stops for lack of room.
    return (size_t)((uint64_t)frames * resampler->to / resampler->from) + 2;
}

void tw_resampler_reset(tw_resampler *resampler)
{
    for (size_t channel = 0; channel < resampler->channels; channel++) {
        speex_resampler_reset_mem(resampler->states[channel]);
        speex_resampler_skip_zeros(resampler->states[channel]);
    }
}

void tw_resampler_settle(tw_resampler *resampler, tw_audio level)
{
    tw_audio_copy(level, resampler->level, 1);
}

size_t tw_resampler_process(tw_resampler *resampler, tw_audio in, tw_audio out, size_t frames)
{
    if (resampler->channels == 0) {
        tw_audio_copy(in, out, frames);
        return frames;
    }
    // speexdsp starts from silence, so the level is taken from its input and added to its output.
    tw_audio_offset(in, resampler->level, -1, frames);
    spx_uint32_t made = 0;
    for (size_t channel = 0; channel < resampler->channels; channel++) {
        spx_uint32_t used = (spx_uint32_t)frames;
        made = (spx_uint32_t)tw_resampler_most_output(resampler, frames);
        speex_resampler_process_float(resampler->states[channel], 0, tw_audio_channel(in, channel), &used,
                                      tw_audio_channel(out, channel), &made);
    }
    tw_audio_offset(out, resampler->level, 1, made);
    return made;
}
