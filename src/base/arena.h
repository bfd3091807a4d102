// Memory that is taken piece by piece and freed all at once, so that no error path has anything to undo.
#ifndef TW_BASE_ARENA_H
#define TW_BASE_ARENA_H

#include <stddef.h>

enum { TW_CACHE_LINE = 64 };

/// Zero is an empty arena.
typedef struct tw_arena {
    struct tw_arena_chunk *chunks;
    unsigned char *next;
    size_t left;
} tw_arena;

/// Returns `count` zeroed items that start on a cache line, or NULL if memory ran out. A count of 0 is allowed.
void *tw_arena_take(tw_arena *arena, size_t count, size_t item_size);

/// Returns a copy of `text`, or NULL if memory ran out or `text` is NULL.
const char *tw_arena_copy_text(tw_arena *arena, const char *text);

/// Frees all that was taken. The arena may itself lie in that memory.
void tw_arena_free(tw_arena arena);

#endif
