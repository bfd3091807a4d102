// The body of tw_kernels.dense, where nearly all of a WaveNet's time goes.
//
// It works in tiles of `height` outputs by `width` vectors of frames. Up to 12 sums stay in registers beside what they
// are fed from, so each load serves several multiply-adds.
#ifndef TW_ENGINE_KERNELS_DENSE_H
#define TW_ENGINE_KERNELS_DENSE_H

#include "engine/kernels/curves.h"
#include "engine/kernels/kernels.h"

enum { MAX_TILE_HEIGHT = 4, MAX_TILE_WIDTH = 8, MAX_TILE_SUMS = 12 };

typedef struct tile {
    size_t height, width; ///< Constants wherever a tile is used.
    size_t row, frame;
} tile;

TW_INLINE float *tile_at(tw_rows rows, tile at, size_t y, size_t x)
{
    return rows.data + (at.row + y) * rows.stride + at.frame + x * LANES;
}

TW_INLINE void tile_start(const tw_dense_job *job, tile at, vec *sums)
{
    TW_UNROLL
    for (size_t i = 0; i < at.height * at.width; i++) {
        sums[i] = vec_splat(job->weights->bias[at.row + i / at.width]);
    }
}

/// Adds one input row. The shorter side of the tile is held in registers while the longer one streams past.
TW_INLINE void tile_add_row(tile at, const float *input, const float *weights, vec *sums)
{
    vec held[MAX_TILE_HEIGHT];
    if (at.width < at.height) {
        TW_UNROLL
        for (size_t x = 0; x < at.width; x++) {
            held[x] = vec_load(input + x * LANES);
        }
        TW_UNROLL
        for (size_t y = 0; y < at.height; y++) {
            const vec weight = vec_splat(weights[y]);
            TW_UNROLL
            for (size_t x = 0; x < at.width; x++) {
                sums[y * at.width + x] = vec_mul_add(weight, held[x], sums[y * at.width + x]);
                vec_pin(&sums[y * at.width + x]);
            }
        }
        return;
    }
    TW_UNROLL
    for (size_t y = 0; y < at.height; y++) {
        held[y] = vec_splat(weights[y]);
    }
    TW_UNROLL
    for (size_t x = 0; x < at.width; x++) {
        const vec samples = vec_load(input + x * LANES);
        TW_UNROLL
        for (size_t y = 0; y < at.height; y++) {
            sums[y * at.width + x] = vec_mul_add(held[y], samples, sums[y * at.width + x]);
            vec_pin(&sums[y * at.width + x]);
        }
    }
}

TW_INLINE void tile_accumulate(const tw_dense_job *job, tile at, vec *sums)
{
    const size_t outputs = job->weights->outputs;
    const float *weights = job->weights->matrix + at.row;
    const tw_operand *const end = job->operands + job->operand_count;
    for (const tw_operand *operand = job->operands; operand != end; operand++) {
        const float *input = operand->data + at.frame;
        const size_t stride = operand->stride;
        size_t left = operand->count;
        do {
            tile_add_row(at, input, weights, sums);
            input += stride;
            weights += outputs;
        } while (--left > 0);
    }
}

TW_INLINE void tile_finish(const tw_dense_job *job, tile at, tw_curve curve, vec *sums)
{
    const tw_rows out = job->out;
    const tw_rows sum = job->sum;
    const float *slopes = job->weights->slopes;
    TW_UNROLL
    for (size_t i = 0; i < at.height * at.width; i++) {
        if (curve == TW_CURVE_LEAKY) {
            sums[i] = vec_leaky(sums[i], vec_splat(slopes[at.row + i / at.width]));
        } else if (curve == TW_CURVE_TANH) {
            sums[i] = vec_tanh(sums[i]);
        }
        vec_store(tile_at(out, at, i / at.width, i % at.width), sums[i]);
    }
    if (sum.data != NULL) {
        TW_UNROLL
        for (size_t i = 0; i < at.height * at.width; i++) {
            float *total = tile_at(sum, at, i / at.width, i % at.width);
            vec_store(total, vec_add(vec_load(total), sums[i]));
        }
    }
}

TW_INLINE void tile_run(const tw_dense_job *job, tile at, tw_curve curve)
{
    vec sums[MAX_TILE_SUMS];
    tile_start(job, at, sums);
    tile_accumulate(job, at, sums);
    const tw_rows addend = job->addend;
    if (addend.data != NULL) {
        TW_UNROLL
        for (size_t i = 0; i < at.height * at.width; i++) {
            sums[i] = vec_add(sums[i], vec_load(tile_at(addend, at, i / at.width, i % at.width)));
        }
    }
    tile_finish(job, at, curve, sums);
}

/// Runs `height` outputs over all frames, in the widest tiles that fit.
TW_INLINE void dense_strip(const tw_dense_job *job, size_t height, size_t row, size_t frames, tw_curve curve)
{
    const size_t widest = height == 1 ? MAX_TILE_WIDTH : (height == MAX_TILE_HEIGHT ? 3 : 4);
    size_t frame = 0;
    size_t vectors = (frames + LANES - 1) / LANES;
    for (; vectors >= widest; vectors -= widest, frame += widest * LANES) {
        tile_run(job, (tile){height, widest, row, frame}, curve);
    }
    if (widest > 4 && vectors >= 4) {
        tile_run(job, (tile){height, 4, row, frame}, curve);
        vectors -= 4;
        frame += 4 * LANES;
    }
    if (vectors >= 2) {
        tile_run(job, (tile){height, 2, row, frame}, curve);
        vectors -= 2;
        frame += 2 * LANES;
    }
    if (vectors == 1) {
        tile_run(job, (tile){height, 1, row, frame}, curve);
    }
}

TW_INLINE void dense_with_curve(const tw_dense_job *job, size_t frames, tw_curve curve)
{
    const size_t outputs = job->weights->outputs;
    for (size_t row = 0; row < outputs;) {
        // Strips of 3 and 4 are the efficient ones, and they add up to every count but 1, 2 and 5.
        const size_t left = outputs - row;
        if (left % 3 != 0 && left >= 4 && left != 5) {
            dense_strip(job, 4, row, frames, curve);
            row += 4;
        } else if (left >= 3) {
            dense_strip(job, 3, row, frames, curve);
            row += 3;
        } else if (left == 2) {
            dense_strip(job, 2, row, frames, curve);
            row += 2;
        } else {
            dense_strip(job, 1, row, frames, curve);
            row += 1;
        }
    }
}

static void dense(const tw_dense_job *job, size_t frames)
{
    switch (job->weights->curve) {
    case TW_CURVE_NONE:
        dense_with_curve(job, frames, TW_CURVE_NONE);
        break;
    case TW_CURVE_LEAKY:
        dense_with_curve(job, frames, TW_CURVE_LEAKY);
        break;
    case TW_CURVE_TANH:
        dense_with_curve(job, frames, TW_CURVE_TANH);
        break;
    }
}

#endif
