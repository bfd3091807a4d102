// The engines that play one model on all of a rig's channels.
//
// Oversampled audio is distributed, frame by frame, to one engine for each phase. Each engine then hears the model's
// own rate, so the frequency response stays as it was, while together they distort at the higher rate.
#ifndef TW_RIG_ENGINES_H
#define TW_RIG_ENGINES_H

#include "base/error.h"
#include "rig/audio.h"
#include "rig/channels.h"

#include <tonewright/engine.h>

/// Zero can be destroyed.
typedef struct tw_engines {
    size_t inputs, outputs; ///< Of the model. Neighbouring channels go to each group of engines.
    size_t groups, phases;
    size_t next_phase;
    tw_engine **each; ///< `[group][phase]`
    size_t count;     ///< How many have been made.
    float *frames;    ///< One engine's share, interleaved.
} tw_engines;

/// Makes engines for up to `capacity` frames at once. `plan` must outlive them. The limit on memory that it checks
/// covers their input and output too. Destroy them whether or not it fails.
tw_status tw_engines_init(tw_engines *engines, tw_arena *arena, const tw_plan *plan,
                          const struct tw_series_model *model, size_t phases, size_t capacity, tw_error *error);

void tw_engines_destroy(tw_engines *engines);

void tw_engines_reset(tw_engines *engines);

void tw_engines_process(tw_engines *engines, tw_audio in, tw_audio out, size_t frames);

#endif
