#include "rig/chain.h"

#include "rig/amp.h"
#include "rig/cabinet.h"
#include "rig/parameters.h"

enum { GLIDE_MS = 25 };

bool tw_chain_init(tw_chain *chain, tw_arena *arena, const tw_rig_format *format)
{
    chain->controls = tw_controls_read(NULL);
    chain->glide = format->rate * GLIDE_MS / 1000;
    chain->active = chain->cabinet_on = tw_crossfade_at_rate(format->rate);
    return tw_delay_init(&chain->delay, arena, format, format->rate * TW_LONGEST_LATENCY_MS / 1000) &&
           tw_slot_init(&chain->amp, arena, format, &chain->controls) && tw_gate_init(&chain->gate, arena, format) &&
           tw_tone_init(&chain->tone, arena, format) &&
           tw_slot_init(&chain->cabinet, arena, format, &chain->controls) &&
           tw_dc_blocker_init(&chain->dc_blocker, arena, format) &&
           tw_audio_create(&chain->in, arena, format->inputs, TW_CHUNK) &&
           tw_audio_create(&chain->out, arena, format->outputs, TW_CHUNK) &&
           tw_audio_create(&chain->dry, arena, format->outputs, TW_CHUNK) &&
           tw_audio_create(&chain->scratch, arena, format->outputs, TW_CHUNK) &&
           tw_audio_create(&chain->level, arena, format->outputs, 1) &&
           tw_audio_create(&chain->uncabbed, arena, format->outputs, TW_CHUNK);
}

static void apply_controls(tw_chain *chain, size_t glide)
{
    const tw_controls *controls = &chain->controls;
    tw_slot_apply_controls(&chain->amp, glide);
    tw_gate_set_controls(&chain->gate, controls, glide);
    tw_tone_set_controls(&chain->tone, controls, glide);
    if (controls->cabinet && tw_crossfade_is_out(&chain->cabinet_on)) {
        tw_slot_reset(&chain->cabinet);
    }
    chain->cabinet_on.wanted = controls->cabinet;
    tw_slot_apply_controls(&chain->cabinet, glide);
    tw_dc_blocker_set_controls(&chain->dc_blocker, controls, glide);
    tw_ramp_aim(&chain->output_gain, tw_gain_of(controls->output_db), glide);
    chain->active.wanted = !controls->bypass;
}

static void settle_gear(tw_chain *chain)
{
    tw_slot_settle(&chain->amp);
    tw_slot_settle(&chain->cabinet);
}

/// For when nothing can be heard: takes up waiting gear, and puts every control at its setting.
static void jump_to_settings(tw_chain *chain)
{
    settle_gear(chain);
    apply_controls(chain, 0);
    tw_ramp_aim(&chain->detector_gain, tw_amp_input_gain(chain->amp.playing), 0);
    tw_gate_reset(&chain->gate);
    tw_crossfade_finish(&chain->cabinet_on);
}

/// Most models give a constant in silence. A filter that started from zero would hear that as a step, and thump, so
/// each starts on the constant that reaches it. The stages must have been reset, and be at their settings.
static void settle_stages(tw_chain *chain, bool may_play)
{
    tw_amp_settle(chain->amp.playing, may_play, chain->level);
    if (!tw_gate_is_off(&chain->gate)) {
        tw_audio_clear(chain->scratch, 1);
        tw_gate_process(&chain->gate, chain->scratch, chain->level, 1); // Silence leaves a closed gate as it is.
    }
    tw_tone_settle(&chain->tone, chain->level);
    if (!tw_crossfade_is_out(&chain->cabinet_on)) {
        tw_cabinet_settle(chain->cabinet.playing, chain->level);
    }
    tw_dc_blocker_settle(&chain->dc_blocker, chain->level);
}

static void reset_filters(tw_chain *chain)
{
    tw_tone_reset(&chain->tone);
    tw_slot_reset(&chain->cabinet);
    tw_dc_blocker_reset(&chain->dc_blocker);
}

static void restart_stages(tw_chain *chain)
{
    tw_slot_reset(&chain->amp);
    reset_filters(chain);
    jump_to_settings(chain);
}

static void publish_latency(tw_chain *chain)
{
    atomic_store_explicit(&chain->latency, chain->amp.playing->latency, memory_order_relaxed);
}

void tw_chain_reset(tw_chain *chain)
{
    restart_stages(chain);
    tw_delay_reset(&chain->delay);
    publish_latency(chain);
    chain->fresh = true;
}

void tw_chain_set_controls(tw_chain *chain, const tw_controls *controls)
{
    const tw_controls given = tw_controls_read(controls);
    if (tw_controls_equal(&given, &chain->controls)) {
        return;
    }
    chain->controls = given;
    if (chain->fresh) {
        return; // They are applied when it first plays.
    }
    if (!tw_crossfade_is_out(&chain->active)) {
        apply_controls(chain, chain->glide);
    } else if (!given.bypass) {
        restart_stages(chain);
        settle_stages(chain, false); // A late block would be heard now.
    }
}

static bool play_amp(tw_chain *chain, size_t frames)
{
    const bool finite = tw_slot_process(&chain->amp, chain->in, chain->out, frames);
    return tw_audio_keep_finite(chain->out, frames) && finite;
}

static void play_gate(tw_chain *chain, size_t frames)
{
    const bool off = tw_gate_is_off(&chain->gate);
    tw_ramp_aim(&chain->detector_gain, tw_amp_input_gain(chain->amp.playing), off ? 0 : chain->glide);
    if (!off) {
        tw_audio_copy(chain->dry, chain->scratch, frames);
        tw_ramp_scale(&chain->detector_gain, chain->scratch, frames);
        tw_gate_process(&chain->gate, chain->scratch, chain->out, frames);
    }
}

static void play_cabinet(tw_chain *chain, size_t frames)
{
    if (tw_crossfade_is_out(&chain->cabinet_on)) {
        tw_slot_settle(&chain->cabinet);
        return;
    }
    if (!tw_crossfade_is_in(&chain->cabinet_on)) {
        tw_audio_copy(chain->out, chain->uncabbed, frames);
    }
    tw_audio_copy(chain->out, chain->scratch, frames);
    tw_crossfade_feed(&chain->cabinet_on, chain->scratch, frames);
    tw_slot_process(&chain->cabinet, chain->scratch, chain->out, frames);
    tw_crossfade_mix(&chain->cabinet_on, chain->uncabbed, chain->out, frames);
}

static bool play_rest(tw_chain *chain, size_t frames)
{
    play_gate(chain, frames);
    tw_tone_process(&chain->tone, chain->out, frames);
    play_cabinet(chain, frames);
    tw_dc_blocker_process(&chain->dc_blocker, chain->out, frames);
    tw_ramp_scale(&chain->output_gain, chain->out, frames);
    const bool finite = tw_audio_keep_finite(chain->out, frames);
    if (!finite) {
        reset_filters(chain);
    }
    return finite;
}

static void delay_input(tw_chain *chain, tw_audio delayed, size_t frames)
{
    tw_delay_process(&chain->delay, chain->amp.playing->latency, chain->in, delayed, frames);
}

static bool play_whole(tw_chain *chain, size_t frames)
{
    if (tw_crossfade_is_out(&chain->active)) {
        settle_gear(chain);
        delay_input(chain, chain->out, frames);
        return true;
    }
    delay_input(chain, chain->dry, frames);
    tw_crossfade_feed(&chain->active, chain->in, frames);
    const bool amp_is_finite = play_amp(chain, frames);
    const bool rest_is_finite = play_rest(chain, frames);
    tw_crossfade_mix(&chain->active, chain->dry, chain->out, frames);
    return amp_is_finite && rest_is_finite;
}

bool tw_chain_process(tw_chain *chain, tw_chain_part part, size_t frames)
{
    if (chain->fresh) {
        jump_to_settings(chain);
        // Only the DC blocker promises silence. Without it, a pedal and an amp stay two bare engines in series.
        settle_stages(chain, chain->controls.dc_blocker && !chain->controls.bypass);
        tw_crossfade_finish(&chain->active);
        tw_delay_jump(&chain->delay, chain->amp.playing->latency);
        chain->fresh = false;
    }
    tw_audio_keep_finite(chain->in, frames);
    bool finite = true;
    if (part == TW_CHAIN_WHOLE) {
        finite = play_whole(chain, frames);
    } else if (part == TW_CHAIN_AMP) {
        finite = play_amp(chain, frames);
    } else {
        tw_slot_settle(&chain->amp);
        delay_input(chain, chain->dry, frames);
        finite = play_rest(chain, frames);
    }
    publish_latency(chain);
    return finite;
}
