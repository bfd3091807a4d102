// How the fixed allocator places blocks in its buffer. It can also run without a buffer, to measure the size needed.
//
// Lasting blocks fill the buffer from its front and temporary ones from its back, each in a gap if one fits. So the
// temporary ones leave no holes behind.
#ifndef TW_BASE_POOL_H
#define TW_BASE_POOL_H

#include <tonewright/memory.h>

/// On a 32-bit processor, the most that a pool adds to a block before rounding it up to a multiple of as much, and the
/// most that it takes of its buffer for itself.
enum { TW_POOL_BLOCK_BYTES_32 = 16, TW_POOL_OWN_BYTES_32 = 80 };

/// A zeroed struct is an empty pool.
typedef struct tw_pool {
    struct tw_pool_block *blocks[2]; ///< Lasting and temporary blocks, from the farthest from their end of the buffer.
    size_t used[2];                  ///< By each list, without its gaps.
    unsigned char *start;
    size_t size;
    size_t peak;         ///< The most that both ends have needed together.
    tw_allocator source; ///< Where the blocks really come from, if the pool only measures.
} tw_pool;

/// Returns an allocator that takes its memory from `source`, and notes in `*pool` where a buffer would have had it.
tw_allocator tw_pool_measure(tw_pool *pool, tw_allocator source);

/// The size of a buffer that serves all that was measured, and then one more lasting block of `size`.
size_t tw_pool_needed(tw_pool *pool, size_t size);

#endif
