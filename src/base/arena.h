// Memory that is taken piece by piece and freed all at once, so that no error path has anything to undo.
#ifndef TW_BASE_ARENA_H
#define TW_BASE_ARENA_H

#include <tonewright/memory.h>

enum { TW_CACHE_LINE = 64 };

/// A zeroed struct is an empty arena that allocates from the heap.
typedef struct tw_arena {
    tw_allocator allocator;
    bool temporary; ///< It is freed before the public function that made it returns.
    struct tw_arena_chunk *chunks;
    unsigned char *next;
    size_t left, total; ///< Bytes that are free at `next`, and in all the chunks together.
} tw_arena;

/// Returns an empty, temporary arena that has the allocator of `arena`.
static inline tw_arena tw_arena_scratch(const tw_arena *arena)
{
    return (tw_arena){.allocator = arena->allocator, .temporary = true};
}

/// The room that tw_arena_take() needs for a piece of `size` bytes.
size_t tw_arena_footprint(size_t size);

/// Makes room, in one allocation, for pieces whose footprints add up to `room`. Returns false if memory ran out.
bool tw_arena_reserve(tw_arena *arena, size_t room);

/// The size of that allocation.
size_t tw_arena_chunk_size(size_t room);

/// Returns `count` zeroed items that start on a cache line, or NULL if memory ran out. A count of 0 is allowed.
/// On a microcontroller they are only aligned for a double.
void *tw_arena_take(tw_arena *arena, size_t count, size_t item_size);

/// Returns a copy of `text`, or NULL if memory ran out or `text` is NULL.
const char *tw_arena_copy_text(tw_arena *arena, const char *text);

/// Frees all that was taken. The arena may itself lie in that memory.
void tw_arena_free(tw_arena arena);

#endif
