#include "engine/kernels/registry.h"

#if TW_WASM_SIMD
#define RELAXED_SIMD 0
#include "engine/kernels/vector_wasm.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_simd128 = KERNEL_TABLE("simd128", NULL);
#endif
