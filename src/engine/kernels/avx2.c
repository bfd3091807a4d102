#include "engine/kernels/registry.h"

#if TW_X86_64
#include "engine/kernels/vector_avx2.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_avx2 = KERNEL_TABLE("avx2", NULL);
TW_TARGET_END
#endif
