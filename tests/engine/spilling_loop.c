// A tile too large for any processor's registers, which shows that the check for spills can fail.
#ifdef __aarch64__
#include "engine/kernels/vector_neon.h"
#else
#include "engine/kernels/vector_avx512.h"
#endif

#include "engine/kernels/tile.h"

void spilling_loop(tw_operand input, const float *weights, float *out);

void spilling_loop(tw_operand input, const float *weights, float *out)
{
    enum { HEIGHT = 8, WIDTH = 5 };
    const tile shape = {HEIGHT, WIDTH};
    vec sums[HEIGHT * WIDTH];
    tile_start(shape, weights, sums);
    tile_multiply(shape, input, weights, HEIGHT, sums);
    tile_finish(shape, TW_CURVE_NONE, NULL, sums, TILE_STORED, (tw_rows){out, WIDTH * LANES}, (tw_rows){0});
}

#ifndef __aarch64__
TW_TARGET_END
#endif
