// What the processor can do, and its floating-point mode.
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

typedef uint64_t tw_float_mode;

static inline void tw_float_mode_set(tw_float_mode mode)
{
#if defined(__x86_64__)
    _mm_setcsr((unsigned)mode);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
#else
    (void)mode;
#endif
}

/// Selects the mode for audio: denormals are zero, rounding is to nearest, and nothing traps.
/// Returns the caller's mode, for tw_float_mode_set().
static inline tw_float_mode tw_float_mode_enter(void)
{
    tw_float_mode previous = 0;
#if defined(__x86_64__)
    enum { DENORMALS_ARE_ZERO = 0x40, STATUS_FLAGS = 0x3F };
    previous = _mm_getcsr();
    tw_float_mode_set((previous & STATUS_FLAGS) | _MM_MASK_MASK | _MM_FLUSH_ZERO_ON | DENORMALS_ARE_ZERO);
#elif defined(__aarch64__)
    enum { FLUSH_TO_ZERO = 1 << 24 };
    __asm__ volatile("mrs %0, fpcr" : "=r"(previous));
    tw_float_mode_set(FLUSH_TO_ZERO);
#endif
    return previous;
}

#endif
