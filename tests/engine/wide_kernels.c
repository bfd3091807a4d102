#include "wide_kernels.h"

#define TW_UNEXPANDED
#define LANES ((size_t)16)
#define TILE_SUMS ((size_t)24)
#include "engine/kernels/vector_portable.h"

#define HAS_VEC_SHIFT
static vec vec_shift(vec first, vec second, size_t offset)
{
    const vec both[] = {first, second};
    return vec_load((const float *)both + offset);
}

#include "engine/kernels/bodies.h"

const tw_kernels wide_kernels = KERNEL_TABLE("portable with 16 lanes", NULL);
