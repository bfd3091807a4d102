// The audio that a rig plays, which all its stages are made for.
#ifndef TW_RIG_FORMAT_H
#define TW_RIG_FORMAT_H

#include "engine/kernels/kernels.h"
#include "rig/audio.h"

#include <tonewright/rig.h>

/// It never changes, so any thread may read it.
typedef struct tw_rig_format {
    size_t rate, inputs, outputs;
    bool offline;
    const tw_kernels *kernels;
} tw_rig_format;

#endif
