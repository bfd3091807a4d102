// What the processor can do.
//
// It is asked afresh each time, because remembering the answer would take a mutable global. In a virtual machine each
// question costs microseconds, so only plans and rigs ask, when they are made.
#ifndef TW_BASE_CPU_H
#define TW_BASE_CPU_H

#include <stdbool.h>

/// A 32-bit processor without a vector unit.
#if __SIZEOF_POINTER__ == 4 && !defined(__SSE2__) && !defined(__ARM_NEON) && !defined(__wasm__)
#define TW_MICROCONTROLLER 1
#else
#define TW_MICROCONTROLLER 0
#endif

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

#if TW_X86_64
#include <cpuid.h>

/// The registers that the system saves when it switches threads, as bits of the XCR0 register.
enum { TW_CPU_SAVES_YMM = 0x06, TW_CPU_SAVES_ZMM = 0xE6 };

/// True if the processor has AVX, FMA and the `features` of CPUID's leaf 7, and the system saves the `registers`.
static inline bool tw_cpu_has(unsigned features, unsigned registers)
{
    const unsigned basics = bit_OSXSAVE | bit_AVX | bit_FMA;
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    __cpuid(1, eax, ebx, ecx, edx);
    if ((ecx & basics) != basics) {
        return false;
    }
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    if ((eax & registers) != registers) {
        return false;
    }
    __cpuid_count(7, 0, eax, ebx, ecx, edx); // OSXSAVE needs leaf 13, so this one exists.
    return (ebx & features) == features;
}
#endif

/// True if both the processor and the system support AVX2 and FMA.
static inline bool tw_cpu_has_avx2(void)
{
#if TW_X86_64
    return tw_cpu_has(bit_AVX2, TW_CPU_SAVES_YMM);
#else
    return false;
#endif
}

/// True if they also support the parts of AVX-512 that every processor with it has had since Skylake.
static inline bool tw_cpu_has_avx512(void)
{
#if TW_X86_64
    return tw_cpu_has((unsigned)bit_AVX2 | bit_AVX512F | bit_AVX512DQ | bit_AVX512VL, TW_CPU_SAVES_ZMM);
#else
    return false;
#endif
}

/// True for AMD's Zen 5 and later, whose 512-bit operations cost no more than 256-bit ones.
static inline bool tw_cpu_has_cheap_avx512(void)
{
#if TW_X86_64
    enum { ZEN_5_EXTENDED_FAMILY = 0x0B };
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    __cpuid(0, eax, ebx, ecx, edx);
    if (ebx != signature_AMD_ebx) {
        return false;
    }
    __cpuid(1, eax, ebx, ecx, edx);
    return (eax >> 20U & 0xFFU) >= ZEN_5_EXTENDED_FAMILY;
#else
    return false;
#endif
}

#endif
