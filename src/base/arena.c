#include "base/arena.h"

#include "base/allocator.h"
#include "base/cpu.h"
#include "base/numbers.h"

#include <stdint.h>
#include <string.h>

#if defined(TW_SANITIZED)
// Under AddressSanitizer, everything but the allocated pieces is poisoned, with a gap after each to catch overruns.
#include <sanitizer/asan_interface.h>
enum { GAP = TW_CACHE_LINE };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

/// A microcontroller has no vectors to align, and no memory to spare.
enum { ALIGNMENT = TW_MICROCONTROLLER ? sizeof(double) : TW_CACHE_LINE };

/// On the heap, small pieces share chunks, which grow with the arena. In a caller's memory each piece has its own, so
/// that nothing is wasted, and smaller pieces never add up to more.
enum { SMALLEST_CHUNK = 1024, LARGEST_SHARED_CHUNK = 64 * 1024 };

struct tw_arena_chunk {
    struct tw_arena_chunk *previous;
    size_t room;
};

static const tw_allocator *allocator_of(const tw_arena *arena)
{
    return arena->allocator.allocate != NULL ? &arena->allocator : &tw_heap;
}

size_t tw_arena_footprint(size_t size)
{
    return tw_round_up(tw_max(size, 1), ALIGNMENT) + GAP;
}

size_t tw_arena_chunk_size(size_t room)
{
    return sizeof(struct tw_arena_chunk) + ALIGNMENT + room + GAP;
}

/// Returns the start of a new chunk's room, or NULL.
static unsigned char *add_chunk(tw_arena *arena, size_t room)
{
    struct tw_arena_chunk *chunk = tw_allocate(allocator_of(arena), tw_arena_chunk_size(room), arena->temporary);
    if (chunk == NULL) {
        return NULL;
    }
    *chunk = (struct tw_arena_chunk){arena->chunks, room};
    arena->chunks = chunk;
    arena->total += room;
    unsigned char *start = (unsigned char *)(chunk + 1);
    ASAN_POISON_MEMORY_REGION(start, ALIGNMENT + room + GAP);
    return start + (ALIGNMENT - (uintptr_t)start % ALIGNMENT);
}

bool tw_arena_reserve(tw_arena *arena, size_t room)
{
    unsigned char *start = add_chunk(arena, room);
    if (start != NULL) {
        arena->next = start;
        arena->left = room;
    }
    return start != NULL;
}

static unsigned char *take(tw_arena *arena, size_t size)
{
    const size_t footprint = tw_arena_footprint(size);
    if (footprint > arena->left) {
        if (allocator_of(arena)->allocate != tw_heap.allocate) {
            return add_chunk(arena, size);
        }
        const size_t shared = tw_max(SMALLEST_CHUNK, tw_min(arena->total / 4, LARGEST_SHARED_CHUNK));
        if (footprint > shared / 2) {
            return add_chunk(arena, footprint); // What is left of the shared chunk stays in use.
        }
        if (!tw_arena_reserve(arena, shared)) {
            return NULL;
        }
    }
    arena->next += footprint;
    arena->left -= footprint;
    return arena->next - footprint;
}

void *tw_arena_take(tw_arena *arena, size_t count, size_t item_size)
{
    void *taken = count <= SIZE_MAX / 2 / item_size ? take(arena, count * item_size) : NULL;
    ASAN_UNPOISON_MEMORY_REGION(taken, taken != NULL ? count * item_size : 0);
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
    const tw_allocator *allocator = allocator_of(&arena);
    while (arena.chunks != NULL) {
        struct tw_arena_chunk *previous = arena.chunks->previous;
        ASAN_UNPOISON_MEMORY_REGION(arena.chunks, tw_arena_chunk_size(arena.chunks->room));
        allocator->release(allocator->context, arena.chunks);
        arena.chunks = previous;
    }
}
