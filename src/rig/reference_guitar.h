// The short, dry guitar that the matched mode plays through gear. Saved rigs owe their level to it, so it must not
// change.
#ifndef TW_RIG_REFERENCE_GUITAR_H
#define TW_RIG_REFERENCE_GUITAR_H

#include "base/error.h"
#include "rig/audio.h"

size_t tw_reference_guitar_frames(size_t rate);

/// Makes one channel of that many frames, at -20 LUFS.
tw_status tw_reference_guitar(size_t rate, tw_arena *arena, tw_audio *guitar, tw_error *error);

#endif
