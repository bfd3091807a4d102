// Every kernel body. A set of kernels is one of the vector_*.h headers, then this, then its table.
#ifndef TW_ENGINE_KERNELS_BODIES_H
#define TW_ENGINE_KERNELS_BODIES_H

#ifdef HAS_ONE_LANE
#include "engine/kernels/one_lane.h"
#include "engine/kernels/pointwise.h"
#else
#include "engine/kernels/dense.h"
#include "engine/kernels/few_frames.h"
#include "engine/kernels/layer.h"
#include "engine/kernels/lstm.h"
#include "engine/kernels/lstm_halves.h"
#include "engine/kernels/pointwise.h"

static void dense(const tw_dense_job *job, size_t frames)
{
    const tw_dense_weights *weights = job->weights;
    if (TW_SPECIAL_CASES && frames == 1 && weights->outputs % LANES == 0 && weights->curve == TW_CURVE_NONE &&
        job->addend.data == NULL) {
        one_frame_dense(job);
    } else {
        tiled_dense(job, frames);
    }
}

static void layers(const tw_layer_stack *stack, const tw_cursor *cursors, size_t frames)
{
    layers_fn *few = few_frames_function(stack->channels, frames);
    (few != NULL ? few : tiled_function(stack, frames))(stack, cursors, frames);
}

static void lstm(const tw_lstm_weights *weights, float *state, tw_rows in, tw_rows out, size_t frames)
{
#ifdef HAS_VEC_HALVES
    if (weights->padded < LANES) {
        lstm_in_halves(*weights, state, in, out, frames);
        return;
    }
#endif
    lstm_in_vectors(weights, state, in, out, frames);
}
#endif

#define KERNEL_BODIES                                                                                               \
    .lanes = LANES, .dense = dense, .layers = layers, .pointwise = pointwise, .copy_back = copy_back, .lstm = lstm, \
    .multiply_spectra = multiply_spectra
#define KERNEL_TABLE(set_name, narrower_set)                          \
    {                                                                 \
        .name = (set_name), .narrower = (narrower_set), KERNEL_BODIES \
    }

#endif
