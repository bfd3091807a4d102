// The rig's stages in their order: all that the audio thread does.
#ifndef TW_RIG_CHAIN_H
#define TW_RIG_CHAIN_H

#include "rig/dc_blocker.h"
#include "rig/delay.h"
#include "rig/gate.h"
#include "rig/slot.h"
#include "rig/tone.h"

typedef struct tw_chain {
    tw_controls controls;
    size_t glide;          ///< Frames that a control takes to reach a new setting.
    bool fresh;            ///< Nothing has been played since the last reset.
    atomic_size_t latency; ///< The amp's, for other threads to read.

    tw_crossfade active; ///< Out is bypassed.
    tw_delay delay;
    tw_slot amp;
    tw_ramp detector_gain;
    tw_gate gate;
    tw_tone tone;
    tw_crossfade cabinet_on;
    tw_slot cabinet;
    tw_dc_blocker dc_blocker;
    tw_ramp output_gain;

    tw_audio in, out; ///< The caller fills and empties these.
    tw_audio dry;     ///< The input, delayed by the latency.
    tw_audio scratch, uncabbed;
    tw_audio level; ///< One frame, for settling.
} tw_chain;

/// Which stages to play.
typedef enum tw_chain_part {
    TW_CHAIN_WHOLE,
    TW_CHAIN_AMP,
    TW_CHAIN_REST ///< `out` must hold the amp's output.
} tw_chain_part;

/// `chain` must be zeroed. Offer gear to both slots, and reset it, before it plays. Returns false if memory ran out.
bool tw_chain_init(tw_chain *chain, tw_arena *arena, const tw_rig_format *format);

void tw_chain_reset(tw_chain *chain);

void tw_chain_set_controls(tw_chain *chain, const tw_controls *controls);

/// Plays from `in` to `out`, up to TW_CHUNK frames. Returns false if a stage overflowed.
bool tw_chain_process(tw_chain *chain, tw_chain_part part, size_t frames);

#endif
