// Turning an impulse response as it was recorded into taps at the rig's rate.
#ifndef TW_RIG_IMPULSE_H
#define TW_RIG_IMPULSE_H

#include "base/arena.h"
#include "base/error.h"

#include <tonewright/rig.h>

typedef struct tw_taps {
    float *values;
    size_t count;
} tw_taps;

typedef enum tw_impulse_channel { TW_IMPULSE_LEFT, TW_IMPULSE_RIGHT, TW_IMPULSE_MEAN } tw_impulse_channel;

/// Checks the response, and makes its taps in `arena`. They have the gain that its samples would have at 48 kHz.
tw_status tw_impulse_prepare(const tw_cabinet_options *response, tw_impulse_channel channel, size_t rate,
                             tw_arena *arena, tw_taps *taps, tw_error *error);

#endif
