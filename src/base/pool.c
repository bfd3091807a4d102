#include "base/pool.h"

#include "base/numbers.h"

#include <stdalign.h>

typedef struct tw_pool_block {
    alignas(max_align_t) struct tw_pool_block *next;
    size_t offset, size; ///< From its end of the buffer. The size includes this header.
    bool temporary;
} block;

enum { ALIGNMENT = alignof(max_align_t) };

_Static_assert(sizeof(void *) > 4 || (sizeof(block) <= TW_POOL_BLOCK_BYTES_32 &&
                                      sizeof(tw_pool) + 2 * sizeof(block) <= TW_POOL_OWN_BYTES_32),
               "pool.h understates the overhead");

static size_t extent_of(const block *list)
{
    return list != NULL ? list->offset + list->size : 0;
}

typedef struct place {
    block header;
    block **link;
    size_t needed; ///< By both ends together, once the block is there.
} place;

static place find_place(tw_pool *pool, size_t size, bool temporary)
{
    place found = {.header = {.size = sizeof(block) + tw_round_up(size, ALIGNMENT), .temporary = temporary},
                   .link = &pool->blocks[temporary]};
    // Most lists have no gaps, and so are not searched.
    if (extent_of(*found.link) - pool->used[temporary] >= found.header.size) {
        for (block *above = *found.link; above != NULL; above = above->next) {
            found.link = above->offset - extent_of(above->next) >= found.header.size ? &above->next : found.link;
        }
    }
    found.header.offset = extent_of(*found.link);
    found.header.next = *found.link;
    found.needed = tw_max(extent_of(pool->blocks[temporary]), found.header.offset + found.header.size) +
                   extent_of(pool->blocks[!temporary]);
    return found;
}

static void *occupy(tw_pool *pool, const place *found, void *memory)
{
    if (memory == NULL) {
        return NULL;
    }
    block *header = memory;
    *header = found->header;
    *found->link = header;
    pool->used[header->temporary] += header->size;
    pool->peak = tw_max(pool->peak, found->needed);
    return header + 1;
}

static void free_block(void *context, void *memory)
{
    tw_pool *pool = context;
    block *header = (block *)memory - 1;
    block **link = &pool->blocks[header->temporary];
    while (*link != header) {
        link = &(*link)->next;
    }
    *link = header->next;
    pool->used[header->temporary] -= header->size;
    if (pool->source.release != NULL) {
        pool->source.release(pool->source.context, header);
    }
}

/// `context` is NULL if the buffer is too small even for the pool's records.
static void *allocate_in_buffer(void *context, size_t size, bool temporary)
{
    tw_pool *pool = context;
    if (pool == NULL || size > pool->size) {
        return NULL;
    }
    const place found = find_place(pool, size, temporary);
    if (found.needed > pool->size) {
        return NULL;
    }
    const size_t offset = temporary ? pool->size - found.header.offset - found.header.size : found.header.offset;
    return occupy(pool, &found, pool->start + offset);
}

/// What a buffer loses to the pool's records, and at worst to aligning its start.
static size_t overhead(void)
{
    return tw_round_up(sizeof(tw_pool), ALIGNMENT) + ALIGNMENT - 1;
}

tw_allocator tw_fixed_allocator(void *buffer, size_t size)
{
    tw_pool *pool = NULL;
    if (buffer != NULL && size >= overhead()) {
        unsigned char *start = (unsigned char *)buffer + (ALIGNMENT - (uintptr_t)buffer % ALIGNMENT) % ALIGNMENT;
        pool = (void *)start;
        *pool = (tw_pool){.start = start + tw_round_up(sizeof *pool, ALIGNMENT),
                          .size = (size - overhead()) / ALIGNMENT * ALIGNMENT};
    }
    return (tw_allocator){allocate_in_buffer, free_block, pool};
}

static void *allocate_and_measure(void *context, size_t size, bool temporary)
{
    tw_pool *pool = context;
    const place found = find_place(pool, size, temporary);
    return occupy(pool, &found, pool->source.allocate(pool->source.context, found.header.size, temporary));
}

tw_allocator tw_pool_measure(tw_pool *pool, tw_allocator source)
{
    *pool = (tw_pool){.source = source};
    return (tw_allocator){allocate_and_measure, free_block, pool};
}

size_t tw_pool_needed(tw_pool *pool, size_t size)
{
    return overhead() + tw_max(pool->peak, find_place(pool, size, false).needed);
}
