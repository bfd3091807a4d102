#include "engine/kernels/vector_avx2.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_avx2 = KERNELS_NAMED("avx2");
