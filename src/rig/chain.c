#include "rig/chain.h"

#include "rig/levels.h"
#include "rig/parameters.h"

enum { GLIDE_MS = 25 };

bool tw_chain_init(tw_chain *chain, tw_arena *arena, const tw_rig_format *format)
{
    chain->controls = tw_controls_read(NULL);
    chain->glide = format->rate * GLIDE_MS / 1000;
    chain->active = chain->swap = tw_crossfade_at_rate(format->rate);
    const bool made = tw_delay_init(&chain->input_delay, arena, format, format->inputs, TW_LONGEST_LATENCY_MS) &&
                      tw_path_init(&chain->paths[TW_PATH_A], arena, format) &&
                      tw_path_init(&chain->paths[TW_PATH_B], arena, format) &&
                      tw_cuts_init(&chain->cuts, arena, format) &&
                      tw_dc_blocker_init(&chain->dc_blocker, arena, format) &&
                      tw_audio_create(&chain->in, arena, format->inputs, TW_CHUNK) &&
                      tw_audio_create(&chain->faded_in, arena, format->inputs, TW_CHUNK) &&
                      tw_audio_create(&chain->amped, arena, TW_PATHS * format->outputs, TW_CHUNK) &&
                      tw_audio_create(&chain->dry, arena, format->outputs, TW_CHUNK) &&
                      tw_audio_create(&chain->scratch, arena, format->outputs, TW_CHUNK);
    chain->out = (tw_audio){chain->amped.samples, format->outputs, TW_CHUNK};
    return made;
}

void tw_chain_destroy(tw_chain *chain)
{
    tw_exchange_retire(&chain->exchange, tw_exchange_take(&chain->exchange));
    tw_exchange_retire(&chain->exchange, chain->old_gear);
    tw_exchange_retire(&chain->exchange, chain->gear);
    tw_exchange_collect(&chain->exchange);
}

// Which gear plays. In a swap, path b may be only in the old gear or only in the new, and then fades as a whole.

/// The gear that `path` is heading for, or fading out with.
static const tw_gear *gear_after(const tw_chain *chain, size_t path)
{
    return chain->old_gear == NULL || tw_gear_has_path(chain->gear, path) ? chain->gear : chain->old_gear;
}

/// The gear that `path` comes from, or is fading in with.
static const tw_gear *gear_before(const tw_chain *chain, size_t path)
{
    return chain->old_gear != NULL && tw_gear_has_path(chain->old_gear, path) ? chain->old_gear : chain->gear;
}

static size_t count_paths(const tw_chain *chain)
{
    return tw_gear_has_path(gear_after(chain, TW_PATH_B), TW_PATH_B) ? TW_PATHS : 1;
}

static bool is_arriving(const tw_chain *chain, size_t path)
{
    return chain->old_gear != NULL && !tw_gear_has_path(chain->old_gear, path) && tw_gear_has_path(chain->gear, path);
}

static bool b_has_own_amp(const tw_chain *chain)
{
    return gear_after(chain, TW_PATH_B)->paths[TW_PATH_B].amp != NULL ||
           gear_before(chain, TW_PATH_B)->paths[TW_PATH_B].amp != NULL;
}

size_t tw_chain_amp_channels(const tw_chain *chain)
{
    return b_has_own_amp(chain) ? chain->amped.channels : chain->out.channels;
}

static tw_amp *amp_heard_by(const tw_chain *chain, size_t path)
{
    return tw_gear_source(gear_after(chain, path), path)->amp;
}

static tw_audio audio_of(const tw_chain *chain, size_t path)
{
    return tw_audio_channels(chain->amped, path * chain->out.channels, chain->out.channels);
}

// Controls.

static bool swaps_controls(const tw_chain *chain)
{
    return chain->old_gear != NULL && chain->old_gear->controls_version != chain->gear->controls_version;
}

/// The controls with the values of `path` in the members of path a, as its stages read them.
static tw_controls controls_of_path(tw_controls controls, const tw_gear *gear, size_t path)
{
    if (path == TW_PATH_B) {
        controls.pedal_db = controls.b_pedal_db;
        controls.cabinet = controls.b_cabinet;
        controls.cabinet_db = controls.b_cabinet_db;
        controls.a_level_db = controls.b_level_db;
        controls.a_pan = controls.b_pan;
        controls.a_delay_ms = controls.b_delay_ms;
        controls.a_invert = controls.b_invert;
    }
    if (controls.output_mode == TW_OUTPUT_MATCHED && !gear->measured) {
        controls.output_mode = TW_OUTPUT_NORMALIZED;
    }
    return controls;
}

/// Gives controls to the amp and the cabinet that `gear` has on `path`, unless `other` has the same.
static void control_gear(const tw_gear *gear, const tw_gear *other, size_t path, const tw_controls *all, size_t glide)
{
    const tw_controls controls = controls_of_path(*all, gear, path);
    const bool matched = controls.output_mode == TW_OUTPUT_MATCHED;
    const tw_path_gear *own = &gear->paths[path];
    if (own->amp != NULL && (other == NULL || own->amp != other->paths[path].amp)) {
        tw_amp_set_controls(own->amp, &controls, matched ? own->amp_match_db : 0, glide);
    }
    if (other == NULL || own->cabinet != other->paths[path].cabinet) {
        tw_cabinet_set_controls(own->cabinet, &controls, matched ? own->cabinet_match_db : 0, glide);
    }
}

/// While old gear can be heard, a level that rises must wait: it may be meant for new gear that is far quieter.
static tw_controls safe_controls(const tw_chain *chain)
{
    tw_controls controls = chain->controls;
    if (swaps_controls(chain)) {
        controls.output_db = fmin(controls.output_db, chain->old_controls.output_db);
        controls.a_level_db = fmin(controls.a_level_db, chain->old_controls.a_level_db);
        if (!is_arriving(chain, TW_PATH_B)) {
            controls.b_level_db = fmin(controls.b_level_db, chain->old_controls.b_level_db);
        }
    }
    return controls;
}

static void control_path(tw_chain *chain, size_t path, size_t glide)
{
    tw_controls both = safe_controls(chain);
    if (chain->out.channels != 2) {
        both.a_pan = both.b_pan = 0;
    }
    tw_controls controls = controls_of_path(both, chain->gear, path);
    if (controls.output_mode == TW_OUTPUT_MATCHED && tw_gear_has_path(chain->gear, TW_PATH_B)) {
        controls.a_level_db += tw_levels_pair_db(both.a_pan, both.b_pan);
    }
    const size_t lead = tw_gear_latency(chain->gear) - tw_amp_latency(amp_heard_by(chain, path));
    tw_path_set_controls(&chain->paths[path], &controls, lead, glide);
}

static void apply_controls(tw_chain *chain, size_t glide)
{
    for (size_t path = 0; path < count_paths(chain); path++) {
        if (tw_gear_has_path(chain->gear, path)) {
            control_gear(chain->gear, NULL, path, &chain->controls, glide);
            control_path(chain, path, glide);
        }
        if (chain->old_gear != NULL && !swaps_controls(chain)) {
            control_gear(chain->old_gear, chain->gear, path, &chain->controls, glide);
        }
    }
    tw_cuts_set_controls(&chain->cuts, &chain->controls, glide);
    tw_dc_blocker_set_controls(&chain->dc_blocker, &chain->controls, glide);
    tw_ramp_aim(&chain->output_gain, tw_gain_of(safe_controls(chain).output_db), glide);
    chain->active.wanted = !chain->controls.bypass;
}

// Swapping gear.

static void connect_cabinets(tw_chain *chain)
{
    for (size_t path = 0; path < TW_PATHS; path++) {
        chain->paths[path].cabinet = gear_after(chain, path)->paths[path].cabinet;
        chain->paths[path].old_cabinet = gear_before(chain, path)->paths[path].cabinet;
    }
}

static void end_swap(tw_chain *chain)
{
    if (chain->old_gear != NULL) {
        tw_exchange_retire(&chain->exchange, chain->old_gear);
        chain->old_gear = NULL;
        connect_cabinets(chain);
    }
}

/// No swap may be under way. Returns false if nothing was offered.
static bool begin_swap(tw_chain *chain)
{
    tw_gear *gear = tw_exchange_take(&chain->exchange);
    if (gear == NULL) {
        return false;
    }
    chain->old_gear = chain->gear;
    chain->gear = gear;
    if (swaps_controls(chain)) {
        chain->old_controls = chain->controls;
        chain->controls = chain->waiting_version == gear->controls_version ? chain->waiting_controls : gear->controls;
    }
    connect_cabinets(chain);
    tw_crossfade_restart(&chain->swap);
    for (size_t path = 0; path < TW_PATHS; path++) {
        control_gear(gear, chain->old_gear, path, &chain->controls, 0);
    }
    if (is_arriving(chain, TW_PATH_B)) {
        tw_path_reset(&chain->paths[TW_PATH_B]);
        control_path(chain, TW_PATH_B, 0);
        tw_path_jump(&chain->paths[TW_PATH_B], tw_amp_input_gain(amp_heard_by(chain, TW_PATH_B)));
    }
    atomic_store_explicit(&chain->latency, tw_gear_latency(gear), memory_order_relaxed);
    return true;
}

static bool swap_changes_nothing(const tw_chain *chain)
{
    bool same = true;
    for (size_t path = 0; path < TW_PATHS; path++) {
        same = same && chain->gear->paths[path].amp == chain->old_gear->paths[path].amp &&
               chain->gear->paths[path].cabinet == chain->old_gear->paths[path].cabinet;
    }
    return same;
}

static void swap_at_once(tw_chain *chain)
{
    end_swap(chain);
    begin_swap(chain);
    end_swap(chain);
}

// Starting.

/// For when nothing can be heard: puts every control at its setting.
static void jump_to_settings(tw_chain *chain)
{
    apply_controls(chain, 0);
    for (size_t path = 0; path < count_paths(chain); path++) {
        tw_path_jump(&chain->paths[path], tw_amp_input_gain(amp_heard_by(chain, path)));
    }
}

/// Most models give a constant in silence. A filter that started from zero would hear that as a step, and thump, so
/// each starts on the constant that reaches it. The stages must have been reset, and be at their settings.
static void settle_stages(tw_chain *chain, bool may_play)
{
    const size_t paths = count_paths(chain);
    for (size_t path = 0; path < paths; path++) {
        if (chain->gear->paths[path].amp != NULL) {
            tw_amp_settle(chain->gear->paths[path].amp, may_play, audio_of(chain, path));
        } else {
            tw_audio_copy(chain->out, audio_of(chain, path), 1);
        }
    }
    for (size_t path = 0; path < paths; path++) {
        tw_path_settle(&chain->paths[path], audio_of(chain, path));
    }
    if (paths > 1) {
        tw_audio_add(audio_of(chain, TW_PATH_B), 1, chain->out, 1);
    }
    tw_cuts_settle(&chain->cuts, chain->out);
    tw_dc_blocker_settle(&chain->dc_blocker, chain->out);
}

static void reset_filters(tw_chain *chain)
{
    for (size_t path = 0; path < count_paths(chain); path++) {
        tw_path_reset(&chain->paths[path]);
    }
    tw_cuts_reset(&chain->cuts);
    tw_dc_blocker_reset(&chain->dc_blocker);
}

static void restart_stages(tw_chain *chain)
{
    swap_at_once(chain);
    for (size_t path = 0; path < TW_PATHS && chain->gear->paths[path].amp != NULL; path++) {
        tw_amp_reset(chain->gear->paths[path].amp);
    }
    reset_filters(chain);
    jump_to_settings(chain);
}

void tw_chain_reset(tw_chain *chain)
{
    restart_stages(chain);
    tw_delay_reset(&chain->input_delay);
    chain->fresh = true;
}

static void follow_controls(tw_chain *chain)
{
    if (!tw_crossfade_is_out(&chain->active)) {
        apply_controls(chain, chain->glide);
    } else if (!chain->controls.bypass) {
        restart_stages(chain);
        settle_stages(chain, false); // A late block would be heard now.
    }
}

void tw_chain_set_controls(tw_chain *chain, const tw_controls *controls)
{
    const tw_controls given = tw_controls_read(controls);
    const bool matched = given.output_mode == TW_OUTPUT_MATCHED;
    if (chain->exchange.wants_matching != matched) {
        chain->exchange.wants_matching = matched;
    }
    const size_t newest = chain->exchange.controls_version;
    if (newest != chain->gear->controls_version) {
        chain->waiting_controls = given;
        chain->waiting_version = newest;
    } else if (!tw_controls_equal(&given, &chain->controls)) {
        chain->controls = given;
        if (!chain->fresh) { // Otherwise they are applied when it first plays.
            follow_controls(chain);
        }
    }
}

void tw_chain_update(tw_chain *chain)
{
    if (chain->fresh) {
        swap_at_once(chain);
        jump_to_settings(chain);
        // Only the DC blocker promises silence. Without it, a pedal and an amp stay two bare engines in series.
        settle_stages(chain, chain->controls.dc_blocker && !chain->controls.bypass);
        tw_crossfade_finish(&chain->active);
        tw_delay_jump(&chain->input_delay, (double)tw_gear_latency(chain->gear));
        chain->fresh = false;
    } else if (tw_crossfade_is_out(&chain->active)) {
        swap_at_once(chain);
        follow_controls(chain);
    } else if (chain->old_gear == NULL && begin_swap(chain)) {
        if (swap_changes_nothing(chain)) {
            end_swap(chain);
        }
        follow_controls(chain);
    }
}

// Playing.

/// With no amp, it gives what path a's gave.
static bool play_amp(tw_chain *chain, tw_amp *amp, tw_audio in, tw_audio out, size_t frames)
{
    if (amp == NULL) {
        tw_audio_copy(chain->out, out, frames);
        return true;
    }
    return tw_amp_process(amp, in, out, frames);
}

static bool play_amps(tw_chain *chain, size_t frames)
{
    if (chain->old_gear != NULL) {
        tw_audio_copy(chain->in, chain->faded_in, frames);
        tw_crossfade_feed(&chain->swap, chain->faded_in, frames);
    }
    bool finite = true;
    for (size_t path = 0; path < (b_has_own_amp(chain) ? TW_PATHS : 1); path++) {
        tw_amp *old = gear_before(chain, path)->paths[path].amp;
        tw_amp *amp = gear_after(chain, path)->paths[path].amp;
        const tw_audio out = audio_of(chain, path);
        const bool is_new = amp != old || is_arriving(chain, path);
        finite = play_amp(chain, amp, is_new ? chain->faded_in : chain->in, out, frames) && finite;
        if (amp != old) {
            finite = play_amp(chain, old, chain->in, chain->scratch, frames) && finite;
            tw_crossfade swap = chain->swap;
            tw_crossfade_mix(&swap, chain->scratch, out, frames);
        }
        finite = tw_audio_keep_finite(out, frames) && finite;
    }
    return finite;
}

/// Puts the guitar that went into `amp` in `scratch`, in step with what came out.
static void fetch_guitar(tw_chain *chain, const tw_amp *amp, size_t frames)
{
    const bool in_step = tw_amp_latency(amp) == tw_gear_latency(chain->gear);
    if (in_step && !tw_amp_joins_channels(amp)) {
        tw_audio_copy(chain->dry, chain->scratch, frames);
        return;
    }
    tw_audio guitar = chain->faded_in; // The amps have finished with it.
    tw_delay_read(&chain->input_delay, (double)tw_amp_latency(amp), guitar, frames);
    if (tw_amp_joins_channels(amp)) {
        guitar = tw_audio_channels(guitar, 0, 1);
        tw_audio_remix(chain->faded_in, guitar, frames);
    }
    tw_audio_copy(guitar, chain->scratch, frames);
}

static void play_path(tw_chain *chain, size_t index, size_t frames)
{
    tw_path *path = &chain->paths[index];
    const tw_amp *amp = amp_heard_by(chain, index);
    const bool gated = !tw_gate_is_off(&path->gate);
    tw_ramp_aim(&path->detector_gain, tw_amp_input_gain(amp), gated ? chain->glide : 0);
    if (gated) {
        fetch_guitar(chain, amp, frames);
    }
    tw_path_process(path, chain->scratch, chain->swap, audio_of(chain, index), frames);
}

static void play_path_b(tw_chain *chain, size_t frames)
{
    const tw_audio audio = audio_of(chain, TW_PATH_B);
    if (!b_has_own_amp(chain)) {
        tw_audio_copy(chain->out, audio, frames);
    }
    const bool arriving = is_arriving(chain, TW_PATH_B);
    if (arriving) {
        tw_crossfade_feed(&chain->swap, audio, frames);
    }
    play_path(chain, TW_PATH_B, frames);
    if (arriving || !tw_gear_has_path(chain->gear, TW_PATH_B)) {
        const tw_audio silence = chain->scratch;
        tw_audio_clear(silence, frames);
        tw_crossfade swap = chain->swap;
        if (arriving) {
            tw_crossfade_mix(&swap, silence, audio, frames);
        } else {
            tw_crossfade_mix(&swap, audio, silence, frames);
            tw_audio_copy(silence, audio, frames);
        }
    }
}

static bool play_rest(tw_chain *chain, size_t frames)
{
    const bool has_b = count_paths(chain) > 1;
    if (has_b) {
        play_path_b(chain, frames); // First, while `out` is still the amp's.
    }
    play_path(chain, TW_PATH_A, frames);
    if (has_b) {
        tw_audio_add(audio_of(chain, TW_PATH_B), 1, chain->out, frames);
    }
    tw_cuts_process(&chain->cuts, chain->out, frames);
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
    tw_delay_process(&chain->input_delay, (double)tw_gear_latency(chain->gear), chain->in, delayed, frames);
}

static bool play_whole(tw_chain *chain, size_t frames)
{
    if (tw_crossfade_is_out(&chain->active)) {
        delay_input(chain, chain->out, frames);
        return true;
    }
    delay_input(chain, chain->dry, frames);
    tw_crossfade_feed(&chain->active, chain->in, frames);
    const bool amps_are_finite = play_amps(chain, frames);
    const bool rest_is_finite = play_rest(chain, frames);
    tw_crossfade_mix(&chain->active, chain->dry, chain->out, frames);
    return amps_are_finite && rest_is_finite;
}

bool tw_chain_process(tw_chain *chain, tw_chain_part part, size_t frames)
{
    tw_audio_keep_finite(chain->in, frames);
    bool finite = true;
    if (part == TW_CHAIN_WHOLE) {
        finite = play_whole(chain, frames);
    } else if (part == TW_CHAIN_AMP) {
        finite = play_amps(chain, frames);
    } else {
        delay_input(chain, chain->dry, frames);
        finite = play_rest(chain, frames);
    }
    tw_crossfade_skip(&chain->swap, frames);
    if (chain->old_gear != NULL && tw_crossfade_is_in(&chain->swap)) {
        end_swap(chain);
        follow_controls(chain); // Levels that waited may rise now.
    }
    return finite;
}
