#include "engine/kernels/registry.h"

#if TW_X86_64
#include "engine/kernels/vector_sse2.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_sse2 = KERNEL_TABLE("sse2", NULL);
#endif
