// The one list of the sets of kernels. CMake reads it too.
//
// To add a set, write vector_NAME.h and NAME.c as the others are written, and add a row here.
//
// A build has every set that suits its architecture, unless TW_KERNELS names some: -DTW_KERNELS=portable, or
// -DTW_KERNELS='avx2|sse2'. The other sets' files then need not be compiled. A build with one set does not check that
// the processor can run it. A browser refuses a whole module for one unknown instruction, so each of those has one set.
#ifndef TW_ENGINE_KERNELS_REGISTRY_H
#define TW_ENGINE_KERNELS_REGISTRY_H

#include "base/cpu.h"
#include "engine/kernels/kernels.h"

/// Fastest first: the name, whether the architecture suits, and the test of the processor, if it needs one.
#define TW_KERNEL_SETS(ROW)                   \
    ROW(avx512, TW_X86_64, tw_cpu_has_avx512) \
    ROW(avx2, TW_X86_64, tw_cpu_has_avx2)     \
    ROW(sse2, TW_X86_64, NULL)                \
    ROW(neon, TW_AARCH64, NULL)               \
    ROW(relaxed_simd, TW_WASM_SIMD, NULL)     \
    ROW(simd128, TW_WASM_SIMD, NULL)          \
    ROW(portable, 1, NULL)                    \
    ROW(scalar, 1, NULL)

#define TW_SET_TABLE(name, suits, test) extern const tw_kernels tw_kernels_##name;
#define TW_SET_INDEX(name, suits, test) TW_SET_INDEX_##name,
#define TW_SET_BIT(name, suits, test) name = (suits) << TW_SET_INDEX_##name,
#define TW_SET_OR(name, suits, test) | (name)

TW_KERNEL_SETS(TW_SET_TABLE)
enum { TW_KERNEL_SETS(TW_SET_INDEX) TW_SET_COUNT };

#ifndef TW_KERNELS
#define TW_KERNELS 0 TW_KERNEL_SETS(TW_SET_OR)
#endif

/// Each set's name stands for one bit, or for 0 on an architecture that it does not suit.
enum { TW_KERNEL_SETS(TW_SET_BIT) TW_SETS_BUILT = (TW_KERNELS) };
_Static_assert(TW_SETS_BUILT != 0, "TW_KERNELS names no kernels for this architecture");

/// The set's table, or NULL. It is a constant, so a set that is left out is never referred to.
#define TW_KERNELS_IF_BUILT(name) ((TW_SETS_BUILT & (name)) != 0 ? &tw_kernels_##name : NULL)

#endif
