#include "rig/path.h"

#include "rig/amp.h"
#include "rig/levels.h"
#include "rig/parameters.h"

bool tw_path_init(tw_path *path, tw_arena *arena, const tw_rig_format *format)
{
    path->rate = format->rate;
    path->cabinet_on = tw_crossfade_at_rate(format->rate);
    const double longest_ms = TW_LONGEST_LATENCY_MS + tw_parameter_at(TW_PARAMETER_A_DELAY)->range.maximum;
    return tw_gate_init(&path->gate, arena, format) && tw_tone_init(&path->tone, arena, format) &&
           tw_delay_init(&path->delay, arena, format, format->outputs, longest_ms) &&
           tw_audio_create(&path->without_cabinet, arena, format->outputs, TW_CHUNK) &&
           tw_audio_create(&path->old_output, arena, format->outputs, TW_CHUNK);
}

static void reset_cabinets(tw_path *path)
{
    tw_cabinet_reset(path->cabinet);
    if (path->old_cabinet != path->cabinet) {
        tw_cabinet_reset(path->old_cabinet);
    }
}

/// Inverting is a glide down to silence and another up again.
static void aim_gain(tw_ramp *ramp, double gain, size_t glide)
{
    tw_ramp_aim(ramp, gain, gain * ramp->target < 0 ? 2 * glide : glide);
}

void tw_path_set_controls(tw_path *path, const tw_controls *controls, size_t lead, size_t glide)
{
    tw_gate_set_controls(&path->gate, controls, glide);
    tw_tone_set_controls(&path->tone, controls, glide);
    if (controls->cabinet && tw_crossfade_is_out(&path->cabinet_on)) {
        reset_cabinets(path);
    }
    path->cabinet_on.wanted = controls->cabinet;
    path->delay_length = (double)lead + tw_delay_frames(controls->a_delay_ms, path->rate);
    const double gain = tw_gain_of(controls->a_level_db) * (controls->a_invert ? -1 : 1);
    for (size_t side = 0; side < 2; side++) {
        aim_gain(&path->gains[side], gain * tw_levels_pan_gain(controls->a_pan, side), glide);
    }
}

void tw_path_jump(tw_path *path, double input_gain)
{
    tw_ramp_aim(&path->detector_gain, input_gain, 0);
    tw_gate_reset(&path->gate);
    tw_crossfade_finish(&path->cabinet_on);
    tw_delay_jump(&path->delay, path->delay_length);
}

void tw_path_reset(tw_path *path)
{
    tw_tone_reset(&path->tone);
    reset_cabinets(path);
    tw_delay_reset(&path->delay);
}

static void apply_gains(tw_path *path, tw_audio audio, size_t frames)
{
    if (audio.channels == 2) {
        tw_ramp_scale(&path->gains[0], tw_audio_channels(audio, 0, 1), frames);
        tw_ramp_scale(&path->gains[1], tw_audio_channels(audio, 1, 1), frames);
    } else {
        tw_ramp_scale(&path->gains[0], audio, frames);
    }
}

void tw_path_settle(tw_path *path, tw_audio level)
{
    if (!tw_gate_is_off(&path->gate)) {
        tw_audio_clear(path->old_output, 1);
        tw_gate_process(&path->gate, path->old_output, level, 1); // Silence leaves a closed gate as it is.
    }
    tw_tone_settle(&path->tone, level);
    if (!tw_crossfade_is_out(&path->cabinet_on)) {
        tw_cabinet_settle(path->cabinet, level);
    }
    tw_delay_settle(&path->delay, level);
    apply_gains(path, level, 1);
}

static void play_cabinets(tw_path *path, tw_crossfade swap, tw_audio audio, size_t frames)
{
    if (path->old_cabinet == path->cabinet) {
        tw_cabinet_process(path->cabinet, audio, frames);
        return;
    }
    tw_audio_copy(audio, path->old_output, frames);
    tw_cabinet_process(path->old_cabinet, path->old_output, frames);
    tw_crossfade_feed(&swap, audio, frames);
    tw_cabinet_process(path->cabinet, audio, frames);
    tw_crossfade_mix(&swap, path->old_output, audio, frames);
}

void tw_path_process(tw_path *path, tw_audio guitar, tw_crossfade swap, tw_audio audio, size_t frames)
{
    if (!tw_gate_is_off(&path->gate)) {
        tw_ramp_scale(&path->detector_gain, guitar, frames);
        tw_gate_process(&path->gate, guitar, audio, frames);
    }
    tw_tone_process(&path->tone, audio, frames);
    if (!tw_crossfade_is_out(&path->cabinet_on)) {
        if (!tw_crossfade_is_in(&path->cabinet_on)) {
            tw_audio_copy(audio, path->without_cabinet, frames);
        }
        tw_crossfade_feed(&path->cabinet_on, audio, frames);
        play_cabinets(path, swap, audio, frames);
        tw_crossfade_mix(&path->cabinet_on, path->without_cabinet, audio, frames);
    }
    tw_delay_process(&path->delay, path->delay_length, audio, audio, frames);
    apply_gains(path, audio, frames);
}
