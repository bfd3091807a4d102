// What the processor can do.
#ifndef TW_BASE_CPU_H
#define TW_BASE_CPU_H

#include <stdbool.h>

#if defined(__x86_64__)
#define TW_X86_64 1
#else
#define TW_X86_64 0
#endif

#if defined(__aarch64__)
#define TW_AARCH64 1
#else
#define TW_AARCH64 0
#endif

#if defined(__wasm_simd128__)
#define TW_WASM_SIMD 1
#else
#define TW_WASM_SIMD 0
#endif

/// True if both the processor and the system support AVX2 and FMA.
static inline bool tw_cpu_has_avx2(void)
{
#if defined(__x86_64__) && defined(__GNUC__)
    __builtin_cpu_init(); // A plugin's constructor may get here before the compiler's own has run.
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

/// True if they also support the parts of AVX-512 that every processor with it has had since Skylake.
static inline bool tw_cpu_has_avx512(void)
{
#if defined(__x86_64__) && defined(__GNUC__)
    return tw_cpu_has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl");
#else
    return false;
#endif
}

#endif
