// How the fixed allocator places blocks in its buffer. It can also run without a buffer, to measure the size needed.
//
// Lasting blocks fill the buffer from its front and temporary ones from its back, each in the first gap that fits. So
// the temporary ones leave no holes behind.
#ifndef TW_BASE_POOL_H
#define TW_BASE_POOL_H

#include <tonewright/memory.h>

/// A zeroed struct is an empty pool.
typedef struct tw_pool {
    struct tw_pool_block *blocks[2]; ///< Lasting and temporary blocks, sorted by distance from their end of the buffer.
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
