// A place in the chain for gear, which a worker can change while it plays. Neither thread ever waits for the other.
//
// Gear has one owner at a time. It goes from the worker to `offered`, to the audio thread, to `retired`, and back to a
// worker, and each of those steps is one atomic operation.
#ifndef TW_RIG_SLOT_H
#define TW_RIG_SLOT_H

#include "rig/crossfade.h"
#include "rig/gear.h"

#include <stdatomic.h>

typedef struct tw_slot {
    _Atomic(tw_gear *) offered;
    _Atomic(tw_gear *) retired; ///< A list.
    tw_gear *playing;
    tw_gear *leaving; ///< NULL unless a crossfade is under way.
    tw_crossfade fade;
    tw_audio leaving_output;
    const tw_controls *controls;
} tw_slot;

// For a worker.

/// `slot` must be zeroed, and `controls` must outlive it. Offer it gear and settle it before it plays.
/// Returns false if memory ran out.
bool tw_slot_init(tw_slot *slot, tw_arena *arena, const tw_rig_format *format, const tw_controls *controls);

/// Takes ownership of `gear`.
void tw_slot_offer(tw_slot *slot, tw_gear *gear);

void tw_slot_collect(tw_slot *slot);

/// Frees all its gear.
void tw_slot_destroy(tw_slot *slot);

// For the audio thread.

/// Ends any crossfade, and takes up what is offered without one.
void tw_slot_settle(tw_slot *slot);

/// Settles it, and silences its gear.
void tw_slot_reset(tw_slot *slot);

/// Tells the gear that the controls have changed.
void tw_slot_apply_controls(tw_slot *slot, size_t glide);

/// It may change `in`. Returns false if the gear overflowed.
bool tw_slot_process(tw_slot *slot, tw_audio in, tw_audio out, size_t frames);

#endif
