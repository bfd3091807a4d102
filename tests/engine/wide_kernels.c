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

#define HAS_VEC_HALVES
static vec vec_load_half(const float *from)
{
    vec x = {0};
    memcpy(&x, from, sizeof x / 2);
    return x;
}

static void vec_store_halves(float *low, float *high, vec x)
{
    memcpy(low, &x, sizeof x / 2);
    memcpy(high, (const float *)&x + LANES / 2, sizeof x / 2);
}

static vec vec_low_halves(vec first, vec second)
{
    memcpy((float *)&first + LANES / 2, &second, sizeof second / 2);
    return first;
}

static vec vec_high_halves(vec first, vec second)
{
    memcpy(&second, (const float *)&first + LANES / 2, sizeof first / 2);
    return second;
}

#include "engine/kernels/bodies.h"

const tw_kernels wide_kernels = KERNEL_TABLE("portable with 16 lanes", NULL);
