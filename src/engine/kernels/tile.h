// A tile is `height` outputs by `width` vectors of frames, whose sums stay in registers beside what they are fed
// from, so that each load serves several multiply-adds. Every matrix product is made of these operations.
#ifndef TW_ENGINE_KERNELS_TILE_H
#define TW_ENGINE_KERNELS_TILE_H

#include "base/numbers.h"
#include "engine/kernels/curves.h"
#include "engine/kernels/kernels.h"

enum { MAX_TILE_SIDE = 8 };

/// Both are constants wherever a tile is used. Its sums are `vec sums[TILE_SUMS]`, row by row.
typedef struct tile {
    size_t height, width;
} tile;

/// Strips of 3 and 4 outputs are the efficient ones, and they add up to every count but 1, 2 and 5.
TW_INLINE size_t strip_height(size_t outputs_left)
{
    if (outputs_left < 4) {
        return outputs_left;
    }
    return outputs_left == 5 || outputs_left == 6 || outputs_left == 9 ? 3 : 4;
}

/// Whether a strip of `height` fits in the registers, and leaves no outputs for an inefficient strip. A taller one
/// loads less for each multiply-add, and a narrow tile needs the height to keep the multipliers busy.
TW_INLINE bool takes_tall_strip(size_t height, size_t width, size_t outputs_left)
{
    const size_t rest = outputs_left - height; // NOLINT(clang-analyzer-deadcode.DeadStores): only without special cases
    return TW_SPECIAL_CASES && height * width <= TILE_SUMS && outputs_left >= height &&
           (rest == 0 || (rest >= 3 && rest != 5));
}

TW_INLINE size_t widest_tile(size_t height)
{
    const size_t most = height == 1 ? tw_min(MAX_TILE_SIDE, TW_BLOCK / LANES) : 4;
    return TILE_SUMS / height < most ? TILE_SUMS / height : most;
}

/// With vectors this wide, a block of 48 frames is common enough to deserve a tile of its own, 3 vectors wide.
#define BLOCK_IS_ONE_TILE (TW_BLOCK / LANES == 4)

/// The width of the next tile. A single vector cannot keep the multipliers busy, so 4 is not 3 + 1.
TW_INLINE size_t next_width(size_t widest, size_t vectors_left)
{
    if (vectors_left >= widest && !(widest == 3 && vectors_left == 4)) {
        return widest;
    }
    if (BLOCK_IS_ONE_TILE && widest > 3 && vectors_left == 3) {
        return 3;
    }
    return vectors_left >= 2 ? 2 : 1;
}

/// Runs `statement` for each tile of a block, with `frame` as its start and `width` as a constant.
#define FOR_EACH_TILE(widest, frames, statement)                                      \
    for (size_t frame = 0; frame < (frames);) {                                       \
        const size_t next = next_width(widest, ((frames)-frame + LANES - 1) / LANES); \
        if (next == (widest)) {                                                       \
            const size_t width = (widest);                                            \
            statement;                                                                \
        } else if (BLOCK_IS_ONE_TILE && (widest) > 3 && next == 3) {                  \
            const size_t width = 3;                                                   \
            statement;                                                                \
        } else if ((widest) > 2 && next == 2) {                                       \
            const size_t width = 2;                                                   \
            statement;                                                                \
        } else {                                                                      \
            const size_t width = 1;                                                   \
            statement;                                                                \
        }                                                                             \
        frame += next * LANES;                                                        \
    }

TW_INLINE tw_rows cursor_rows(const tw_cursor *at)
{
    return (tw_rows){at->now, at->stride};
}

TW_INLINE tw_rows rows_from(tw_rows rows, size_t row, size_t frame)
{
    rows.data += row * rows.stride + frame;
    TW_HIDE(rows.data);
    return rows;
}

TW_INLINE void next_row(tw_rows *rows)
{
    rows->data += rows->stride;
    TW_HIDE(rows->data);
}

TW_INLINE void tile_start(tile shape, const float *bias, vec *sums)
{
    TW_UNROLL
    for (size_t i = 0; i < shape.height * shape.width; i++) {
        sums[i] = vec_splat(bias[i / shape.width]);
    }
}

TW_INLINE void tile_add(tile shape, tw_rows addend, vec *sums)
{
    TW_UNROLL
    for (size_t y = 0; y < shape.height; y++, next_row(&addend)) {
        TW_UNROLL
        for (size_t x = 0; x < shape.width; x++) {
            sums[y * shape.width + x] = vec_add(sums[y * shape.width + x], vec_load(addend.data + x * LANES));
        }
    }
}

TW_INLINE vec vec_samples(const float *from)
{
    vec samples = vec_load(from);
    vec_pin(&samples);
    return samples;
}

TW_INLINE void add_product(vec *sum, vec samples, vec_factor weight)
{
    *sum = vec_add_weighted(*sum, samples, weight);
    vec_pin(sum);
}

/// Adds one input row. The shorter side of the tile is held in registers while the longer one streams past.
TW_INLINE void tile_multiply_row(tile shape, const float *input, const float *weights, vec *sums)
{
#ifdef HAS_ONE_LANE
    vec_factor factors[MAX_TILE_SIDE];
    vec_load_several(weights, shape.height, factors);
    TW_UNROLL
    for (size_t x = 0; x < shape.width; x += 2) {
        vec pair[2];
        vec_load_several(input + x, 2, pair);
        TW_UNROLL
        for (size_t i = 0; i < 2 * shape.height; i++) {
            add_product(&sums[i / 2 * shape.width + x + i % 2], pair[i % 2], factors[i / 2]);
        }
    }
    return;
#endif
    if (shape.width <= shape.height) {
        vec held[MAX_TILE_SIDE];
        TW_UNROLL
        for (size_t x = 0; x < shape.width; x++) {
            held[x] = vec_samples(input + x * LANES);
        }
        TW_UNROLL
        for (size_t y = 0; y < shape.height; y++) {
            const vec_factor weight = vec_weight(weights + y);
            TW_UNROLL
            for (size_t x = 0; x < shape.width; x++) {
                add_product(&sums[y * shape.width + x], held[x], weight);
            }
        }
        return;
    }
    vec_factor held[MAX_TILE_SIDE];
    TW_UNROLL
    for (size_t y = 0; y < shape.height; y++) {
        held[y] = vec_weight(weights + y);
    }
    TW_UNROLL
    for (size_t x = 0; x < shape.width; x++) {
        const vec samples = vec_samples(input + x * LANES);
        TW_UNROLL
        for (size_t y = 0; y < shape.height; y++) {
            add_product(&sums[y * shape.width + x], samples, held[y]);
        }
    }
}

/// Adds all rows of `input`. Each has `outputs` weights. Returns the weights that follow theirs.
TW_INLINE const float *tile_multiply(tile shape, tw_operand input, const float *weights, size_t outputs, vec *sums)
{
    TW_KEEP_LOOP
    do {
        tile_multiply_row(shape, input.data, weights, sums);
        input.data += input.stride;
        weights += outputs;
        TW_HIDE(weights);
    } while (--input.count > 0);
    return weights;
}

#ifdef HAS_VEC_SHIFT
/// tile_multiply_row() from aligned loads. The first `shifts` vectors are put together in registers.
TW_INLINE void tile_multiply_shifted_row(tile shape, size_t shifts, const float *input, size_t offset,
                                         const float *weights, vec *sums)
{
    vec_factor held[MAX_TILE_SIDE];
    TW_UNROLL
    for (size_t y = 0; y < shape.height; y++) {
        held[y] = vec_weight(weights + y);
    }
    vec after = vec_samples(input - offset);
    TW_UNROLL
    for (size_t x = 0; x < shape.width; x++) {
        const vec before = after;
        after = vec_samples(x < shifts ? input - offset + (x + 1) * LANES : input + x * LANES);
        const vec samples = x < shifts ? vec_shift(before, after, offset) : after;
        TW_UNROLL
        for (size_t y = 0; y < shape.height; y++) {
            add_product(&sums[y * shape.width + x], samples, held[y]);
        }
    }
}
#endif

/// tile_multiply() for a tap of a layer, whose rows are whole cache lines apart.
TW_INLINE const float *tile_multiply_tap(tile shape, bool may_shift, tw_operand tap, const float *weights,
                                         size_t outputs, vec *sums)
{
#ifdef HAS_VEC_SHIFT
    // An unaligned vector as wide as a cache line always costs two loads, and a low tile then waits for its loads.
    // A shift takes a multiplier's turn instead, so a tile of 4 rows, which has fewer to spare, makes only three.
    const size_t offset = (uintptr_t)tap.data / sizeof(float) % LANES;
    if ((shape.height == 3 || shape.height == 4) && shape.width == 4 && may_shift && offset != 0) {
        TW_KEEP_LOOP
        do {
            tile_multiply_shifted_row(shape, shape.height == 3 ? 4 : 3, tap.data, offset, weights, sums);
            tap.data += tap.stride;
            weights += outputs;
            TW_HIDE(weights);
        } while (--tap.count > 0);
        return weights;
    }
#endif
#ifdef HAS_ONE_LANE
    // A microcontroller cannot count a loop while it multiplies.
    if (__builtin_constant_p(tap.count)) {
        TW_UNROLL
        for (size_t i = 0; i < tap.count; i++) {
            tile_multiply_row(shape, tap.data, weights + i * outputs, sums);
            tap.data += tap.stride;
        }
        return weights + tap.count * outputs;
    }
#endif
    (void)may_shift;
    return tile_multiply(shape, tap, weights, outputs, sums);
}

/// Where a tile's results go, besides being left in its sums.
typedef enum tile_output { TILE_STORED, TILE_ADDED, TILE_STORED_AND_ADDED } tile_output;

/// Does with result `i` what `output` says, and moves on to the next rows after the last of a row.
TW_INLINE void tile_deliver(tile shape, size_t i, vec result, tile_output output, tw_rows *out, tw_rows *total)
{
    const size_t x = i % shape.width;
    if (output == TILE_STORED || output == TILE_STORED_AND_ADDED) {
        vec_store(out->data + x * LANES, result);
        if (x + 1 == shape.width) {
            next_row(out);
        }
    }
    if (output == TILE_ADDED || output == TILE_STORED_AND_ADDED) {
        vec_store(total->data + x * LANES, vec_add(result, vec_load(total->data + x * LANES)));
        if (x + 1 == shape.width) {
            next_row(total);
        }
    }
}

/// Applies `curve`, and stores the results in `out` or adds them to `total`. Only a leaky curve reads `slopes`.
/// Each vector is finished in turn, because a burst of stores stalls the multipliers.
TW_INLINE void tile_finish(tile shape, tw_curve curve, const float *slopes, vec *sums, tile_output output, tw_rows out,
                           tw_rows total)
{
    // Where registers allow, each division is put off by two vectors. Its operands are then ready, so it does not
    // sit in the processor's queue and hold up the work behind it.
    const size_t count = shape.height * shape.width;
    const size_t delay = curve == TW_CURVE_TANH && count + 2 <= TILE_SUMS ? 2 : 0;
    vec divisors[TILE_SUMS];
    vec slope = vec_splat(1);
    TW_UNROLL
    for (size_t next = 0; next < count + delay; next++) {
        if (curve == TW_CURVE_TANH && next < count) {
            const vec_fraction tanh = vec_tanh_fraction(sums[next]);
            sums[next] = tanh.above;
            divisors[next] = tanh.below;
            vec_pin(&sums[next]);
            vec_pin(&divisors[next]);
        }
        if (next < delay) {
            continue;
        }
        const size_t i = next - delay;
        if (curve == TW_CURVE_TANH) {
            sums[i] = vec_div(sums[i], divisors[i]);
        } else if (curve == TW_CURVE_LEAKY) {
            slope = i % shape.width == 0 ? vec_splat(slopes[i / shape.width]) : slope;
            sums[i] = vec_gentle_leaky(sums[i], slope);
        }
        vec_pin(&sums[i]);
        tile_deliver(shape, i, sums[i], output, &out, &total);
    }
}

#endif
