#include "engine/kernels/vector_sse2.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_sse2 = KERNELS_NAMED("sse2");
