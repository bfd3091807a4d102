#include "engine/kernels/registry.h"

#if TW_AARCH64
#include "engine/kernels/vector_neon.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_neon = KERNEL_TABLE("neon", NULL);
#endif
