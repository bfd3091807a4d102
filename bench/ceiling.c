// Built for the processor that builds it, with the compiler free to fuse each multiply and add.
#include "ceiling.h"

#include "engine/kernels/inline.h"

// Enough sums that none waits for its last result, and few enough for 16 registers.
enum { ROUNDS = 100000, SUMS = 12 };

static volatile float half = 0.5F;
static volatile float tiny = 1e-6F;
static volatile float result;

// Clang otherwise splits the widest vectors in two.
#if defined(__clang__)
#define WHOLE_VECTORS __attribute__((min_vector_width(512)))
#else
#define WHOLE_VECTORS
#endif

#define CEILING_FUNCTION(lanes)                                                  \
    WHOLE_VECTORS static void run_##lanes(void)                                  \
    {                                                                            \
        typedef float vec __attribute__((vector_size((lanes) * sizeof(float)))); \
        const vec factor = tiny - (vec){0};                                      \
        vec sums[SUMS];                                                          \
        TW_UNROLL                                                                \
        for (size_t i = 0; i < SUMS; i++) {                                      \
            sums[i] = half - (vec){0};                                           \
        }                                                                        \
        for (size_t round = 0; round < ROUNDS; round++) {                        \
            TW_UNROLL                                                            \
            for (size_t i = 0; i < SUMS; i++) {                                  \
                sums[i] += sums[i] * factor;                                     \
            }                                                                    \
        }                                                                        \
        TW_UNROLL                                                                \
        for (size_t i = 1; i < SUMS; i++) {                                      \
            sums[0] += sums[i];                                                  \
        }                                                                        \
        for (size_t lane = 0; lane < (lanes); lane++) {                          \
            result += sums[0][lane];                                             \
        }                                                                        \
    }

CEILING_FUNCTION(4)
CEILING_FUNCTION(8)
CEILING_FUNCTION(16)

double run_at_ceiling(size_t lanes)
{
    if (lanes == 16) {
        run_16();
    } else if (lanes == 8) {
        run_8();
    } else {
        run_4();
    }
    return (double)ROUNDS * SUMS * (double)lanes;
}
