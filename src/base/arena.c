#include "base/arena.h"

#include "base/numbers.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(TW_SANITIZED)
// Each piece gets a chunk of its own, with its slack forbidden, so that AddressSanitizer sees any overrun.
#include <sanitizer/asan_interface.h>
enum { SMALLEST_CHUNK = 0 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { SMALLEST_CHUNK = 16 * 1024 };
#endif

struct tw_arena_chunk {
    struct tw_arena_chunk *previous;
};

void *tw_arena_take(tw_arena *arena, size_t count, size_t item_size)
{
    if (count > SIZE_MAX / 2 / item_size) {
        return NULL;
    }
    const size_t size = tw_round_up(tw_max(count * item_size, 1), TW_CACHE_LINE);
    if (size > arena->left) {
        const size_t capacity = tw_max(size, SMALLEST_CHUNK);
        struct tw_arena_chunk *chunk = calloc(1, sizeof *chunk + TW_CACHE_LINE + capacity);
        if (chunk == NULL) {
            return NULL;
        }
        chunk->previous = arena->chunks;
        unsigned char *start = (unsigned char *)(chunk + 1);
        ASAN_POISON_MEMORY_REGION(start, TW_CACHE_LINE + capacity);
        *arena = (tw_arena){chunk, start + (TW_CACHE_LINE - (uintptr_t)start % TW_CACHE_LINE), capacity};
    }
    void *taken = arena->next;
    ASAN_UNPOISON_MEMORY_REGION(taken, count * item_size);
    arena->next += size;
    arena->left -= size;
    return taken;
}

const char *tw_arena_copy_text(tw_arena *arena, const char *text)
{
    const size_t size = text != NULL ? strlen(text) + 1 : 0;
    char *copy = size > 0 ? tw_arena_take(arena, size, 1) : NULL;
    return copy != NULL ? memcpy(copy, text, size) : NULL;
}

void tw_arena_free(tw_arena arena)
{
    while (arena.chunks != NULL) {
        struct tw_arena_chunk *previous = arena.chunks->previous;
        free(arena.chunks);
        arena.chunks = previous;
    }
}
