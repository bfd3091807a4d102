#include "engine/kernels/registry.h"

#if TW_X86_64
#include "engine/kernels/vector_avx512.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_avx512 = KERNEL_TABLE("avx512", TW_KERNELS_IF_BUILT(avx2));
TW_TARGET_END
#endif
