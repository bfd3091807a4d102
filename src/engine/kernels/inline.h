// Kernel bodies take their tile sizes as constants. These make GCC and Clang see that, so tiles stay in registers.
#ifndef TW_ENGINE_KERNELS_INLINE_H
#define TW_ENGINE_KERNELS_INLINE_H

#include "base/apart.h"

#define TW_PRAGMA(text) _Pragma(#text)

// Where only the results matter, the bodies are left unexpanded: under a sanitizer they would take minutes to compile.
#if defined(TW_SANITIZED) || defined(TW_UNEXPANDED)
#define TW_INLINE static inline
#define TW_UNROLL
#define TW_KEEP_LOOP
#elif defined(__clang__)
#define TW_INLINE static inline __attribute__((always_inline))
#define TW_UNROLL TW_PRAGMA(clang loop unroll(full))
#define TW_KEEP_LOOP TW_PRAGMA(clang loop unroll(disable))
#else
#define TW_INLINE static inline __attribute__((always_inline))
#define TW_UNROLL TW_PRAGMA(GCC unroll 64)
#define TW_KEEP_LOOP TW_PRAGMA(GCC unroll 1)
#endif

/// The functions between these may use more instructions than the rest of the program, which so needs no compiler flag
/// and still runs on a processor without them.
#if defined(__clang__)
#define TW_TARGET_BEGIN(features) \
    TW_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define TW_TARGET_END TW_PRAGMA(clang attribute pop)
#else
#define TW_TARGET_BEGIN(features) TW_PRAGMA(GCC push_options) TW_PRAGMA(GCC target(features))
#define TW_TARGET_END TW_PRAGMA(GCC pop_options)
#endif

/// Without a vector unit, as on a microcontroller, every vector operation becomes several instructions and flash is
/// scarce. The bodies that only serve special cases faster are then left out, which changes no sample.
#if defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__)
#define TW_SPECIAL_CASES 1
#else
#define TW_SPECIAL_CASES 0
#endif

/// For a body that one_lane.h replaces.
#define TW_MAY_BE_UNUSED __attribute__((unused))

/// Hides where a pointer came from. Left to itself, a compiler works out every address of a tile ahead of the loops,
/// and then has no registers to keep them in.
#define TW_HIDE(pointer) __asm__("" : "+r"(pointer))

#endif
