#include "engine/kernels/registry.h"

#if TW_X86_64
#include "engine/kernels/vector_avx512.h"

#include "engine/kernels/bodies.h"

#define AVX512_SET .name = "avx512", .narrower = TW_KERNELS_IF_BUILT(avx2), KERNEL_BODIES
static const tw_kernels where_cheap = {AVX512_SET, .wide_is_cheap = true};
const tw_kernels tw_kernels_avx512 = {AVX512_SET, .where_cheap = &where_cheap};
TW_TARGET_END
#endif
