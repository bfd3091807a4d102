#include "engine/kernels/registry.h"

#if TW_WASM_SIMD
#include "engine/kernels/inline.h"

TW_TARGET_BEGIN("simd128,relaxed-simd")
#define RELAXED_SIMD 1
#include "engine/kernels/vector_wasm.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_relaxed_simd = KERNEL_TABLE("relaxed_simd", NULL);
TW_TARGET_END
#endif
