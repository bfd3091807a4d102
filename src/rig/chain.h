// The rig's stages in their order: all that the audio thread does.
#ifndef TW_RIG_CHAIN_H
#define TW_RIG_CHAIN_H

#include "rig/cuts.h"
#include "rig/dc_blocker.h"
#include "rig/exchange.h"
#include "rig/path.h"

typedef struct tw_chain {
    tw_exchange exchange;
    tw_gear *gear;
    tw_gear *old_gear; ///< NULL unless it is fading out.
    tw_crossfade swap; ///< From the old gear to the new.

    tw_controls controls;
    tw_controls old_controls; ///< The old gear keeps these, if the new brought its own.
    /// Controls that were set while a change with its own was on its way, and that change's `controls_version`.
    tw_controls waiting_controls;
    size_t waiting_version;
    size_t glide;          ///< Frames that a control takes to reach a new setting.
    bool fresh;            ///< Nothing has been played since the last reset.
    atomic_size_t latency; ///< The gear's, for other threads to read.

    tw_crossfade active; ///< Out is bypassed.
    tw_delay input_delay;
    tw_path paths[TW_PATHS];
    tw_cuts cuts;
    tw_dc_blocker dc_blocker;
    tw_ramp output_gain;

    tw_audio in;       ///< The caller fills it.
    tw_audio amped;    ///< The output of path a's amp, and then that of path b's.
    tw_audio out;      ///< The first half of `amped`.
    tw_audio dry;      ///< The input, delayed by the latency.
    tw_audio faded_in; ///< The input, as a new amp hears it.
    tw_audio scratch;
} tw_chain;

/// Which stages to play.
typedef enum tw_chain_part {
    TW_CHAIN_WHOLE,
    TW_CHAIN_AMP,
    TW_CHAIN_REST ///< `amped` must hold what TW_CHAIN_AMP left there.
} tw_chain_part;

/// `chain` must be zeroed. Offer it gear, and reset it, before it plays. Returns false if memory ran out.
bool tw_chain_init(tw_chain *chain, tw_arena *arena, const tw_rig_format *format);

/// Frees all its gear.
void tw_chain_destroy(tw_chain *chain);

void tw_chain_reset(tw_chain *chain);

void tw_chain_set_controls(tw_chain *chain, const tw_controls *controls);

/// Takes up any new gear. Call it before each tw_chain_process().
void tw_chain_update(tw_chain *chain);

/// How many channels of `amped` pass between the two parts.
size_t tw_chain_amp_channels(const tw_chain *chain);

/// Plays up to TW_CHUNK frames. Returns false if a stage overflowed.
bool tw_chain_process(tw_chain *chain, tw_chain_part part, size_t frames);

#endif
