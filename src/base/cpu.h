// What the processor can do.
#ifndef TW_BASE_CPU_H
#define TW_BASE_CPU_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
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

#endif
