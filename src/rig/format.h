// What an amp and a cabinet have in common: each is made on a worker, plays on the audio thread, and can be swapped.
#ifndef TW_RIG_GEAR_H
#define TW_RIG_GEAR_H

#include "engine/kernels/kernels.h"
#include "rig/audio.h"

#include <tonewright/rig.h>

/// What gear is made for. It never changes, so any thread may read it.
typedef struct tw_rig_format {
    size_t rate, inputs, outputs;
    bool offline;
    const tw_kernels *kernels;
} tw_rig_format;

/// The first member of each kind of gear. Only `destroy` may allocate or free.
typedef struct tw_gear {
    /// `glide` is in frames at the rig's rate, and 0 jumps.
    void (*set_controls)(struct tw_gear *gear, const tw_controls *controls, size_t glide);
    /// Leaves `in` as it was. Returns false if it overflowed, and had to start afresh.
    bool (*process)(struct tw_gear *gear, tw_audio in, tw_audio out, size_t frames);
    void (*reset)(struct tw_gear *gear);
    void (*destroy)(struct tw_gear *gear);
    size_t latency;
    tw_rig_extent extent;
    struct tw_gear *next_retired;
} tw_gear;

#endif
