// The body of tw_kernels.dense: any convolution, in strips of a few outputs.
#ifndef TW_ENGINE_KERNELS_DENSE_H
#define TW_ENGINE_KERNELS_DENSE_H

#include "engine/kernels/tile.h"

TW_INLINE void dense_tile(const tw_dense_job *job, const tw_dense_weights *weights, tw_curve curve, tile shape,
                          size_t row, size_t frame)
{
    vec sums[TILE_SUMS];
    tile_start(shape, weights->bias + row, sums);
    const float *matrix = weights->matrix + row;
    for (size_t i = 0; i < job->operand_count; i++) {
        tw_operand operand = job->operands[i];
        operand.data += frame;
        matrix = tile_multiply(shape, operand, matrix, weights->outputs, sums);
    }
    if (job->addend.data != NULL) {
        tile_add(shape, rows_from(job->addend, row, frame), sums);
    }
    const float *slopes = curve == TW_CURVE_LEAKY ? weights->slopes + row : weights->bias;
    tile_finish(shape, curve, slopes, sums, TILE_STORED, rows_from(job->out, row, frame), (tw_rows){0});
}

TW_INLINE void dense_strip(const tw_dense_job *job, const tw_dense_weights *weights, tw_curve curve, size_t height,
                           size_t row, size_t frames)
{
    FOR_EACH_TILE(widest_tile(height), frames, dense_tile(job, weights, curve, (tile){height, width}, row, frame))
}

// The copies tell the compiler that no store changes the job, so it need not be read again after each.
TW_INLINE void dense_with_curve(tw_dense_job job, tw_dense_weights weights, tw_curve curve, size_t frames)
{
    for (size_t row = 0, height = 0; row < weights.outputs; row += height) {
        height = strip_height(weights.outputs - row);
        if (frames <= LANES && takes_tall_strip(MAX_TILE_SIDE, 1, weights.outputs - row)) {
            height = MAX_TILE_SIDE;
            dense_tile(&job, &weights, curve, (tile){MAX_TILE_SIDE, 1}, row, 0);
        } else if (height == 4) {
            dense_strip(&job, &weights, curve, 4, row, frames);
        } else if (height == 3) {
            dense_strip(&job, &weights, curve, 3, row, frames);
        } else if (height == 2) {
            dense_strip(&job, &weights, curve, 2, row, frames);
        } else {
            dense_strip(&job, &weights, curve, 1, row, frames);
        }
    }
}

TW_APART void dense_plain(const tw_dense_job *job, size_t frames)
{
    dense_with_curve(*job, *job->weights, TW_CURVE_NONE, frames);
}

TW_APART void dense_leaky(const tw_dense_job *job, size_t frames)
{
    dense_with_curve(*job, *job->weights, TW_CURVE_LEAKY, frames);
}

TW_APART void dense_tanh(const tw_dense_job *job, size_t frames)
{
    dense_with_curve(*job, *job->weights, TW_CURVE_TANH, frames);
}

static void tiled_dense(const tw_dense_job *job, size_t frames)
{
    switch (job->weights->curve) {
    case TW_CURVE_NONE:
        dense_plain(job, frames);
        break;
    case TW_CURVE_LEAKY:
        dense_leaky(job, frames);
        break;
    case TW_CURVE_TANH:
        dense_tanh(job, frames);
        break;
    }
}

#endif
