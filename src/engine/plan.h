// The public plan handle.
#ifndef TW_ENGINE_PLAN_H
#define TW_ENGINE_PLAN_H

#include "engine/stream.h"

#include <tonewright/engine.h>

struct tw_plan {
    tw_arena arena; ///< Holds the plan itself too.
    tw_program program;
    /// Settling by playing is slow, so it is done once and engines copy the result. NULL for any other program.
    const tw_stream *settled;
};

/// Makes the plan that the core library would, in order to measure it.
tw_status tw_plan_create_without_fft(const tw_model *model, const tw_plan_options *options, tw_plan **plan,
                                     tw_error *error);

/// The size of the one allocation that holds an engine of this plan.
size_t tw_engine_size(const tw_plan *plan);

#endif
