#include "engine/kernels/vector_neon.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_neon = KERNELS_NAMED("neon");
