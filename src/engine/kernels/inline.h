// Kernel bodies take their tile sizes as constants. These make the compiler see that, so tiles stay in registers.
#ifndef TW_ENGINE_KERNELS_INLINE_H
#define TW_ENGINE_KERNELS_INLINE_H

#define TW_PRAGMA(text) _Pragma(#text)

// Sanitized builds would take minutes to compile the expanded bodies.
#if defined(TW_SANITIZED) || !defined(__GNUC__)
#define TW_INLINE static inline
#define TW_UNROLL
#elif defined(__clang__)
#define TW_INLINE static inline __attribute__((always_inline))
#define TW_UNROLL TW_PRAGMA(clang loop unroll(full))
#else
#define TW_INLINE static inline __attribute__((always_inline))
#define TW_UNROLL TW_PRAGMA(GCC unroll 16)
#endif

#endif
