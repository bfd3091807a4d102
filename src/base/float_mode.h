// The processor's floating-point mode. Where it cannot be set, these do nothing and denormals are not flushed.
#ifndef TW_BASE_FLOAT_MODE_H
#define TW_BASE_FLOAT_MODE_H

#include <stdint.h>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

typedef uintptr_t tw_float_mode;

static inline void tw_float_mode_set(tw_float_mode mode)
{
#if defined(__SSE2__)
    _mm_setcsr((unsigned)mode);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
#elif defined(__ARM_FP)
    __asm__ volatile("vmsr fpscr, %0" : : "r"(mode) : "memory");
#else
    (void)mode;
#endif
}

/// Selects the mode for audio: denormals are zero, rounding is to nearest, and nothing traps.
/// Returns the caller's mode, for tw_float_mode_set().
static inline tw_float_mode tw_float_mode_enter(void)
{
    tw_float_mode previous = 0;
#if defined(__SSE2__)
    enum { DENORMALS_ARE_ZERO = 0x40, STATUS_FLAGS = 0x3F };
    previous = _mm_getcsr();
    tw_float_mode_set((previous & STATUS_FLAGS) | _MM_MASK_MASK | _MM_FLUSH_ZERO_ON | DENORMALS_ARE_ZERO);
#elif defined(__aarch64__)
    enum { FLUSH_TO_ZERO = 1 << 24 };
    __asm__ volatile("mrs %0, fpcr" : "=r"(previous));
    tw_float_mode_set(FLUSH_TO_ZERO);
#elif defined(__ARM_FP)
    // On a Cortex-M55 the same register holds the state of vector loops, which must stay.
    enum { FLUSH_TO_ZERO = 1 << 24, ROUNDING = 3 << 22, TRAPS = 0x9F00 };
    __asm__ volatile("vmrs %0, fpscr" : "=r"(previous));
    tw_float_mode_set((previous & ~(tw_float_mode)(ROUNDING | TRAPS)) | FLUSH_TO_ZERO);
#endif
    return previous;
}

#endif
