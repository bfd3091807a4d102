// Memory from the caller's allocator, or from the heap if the caller gave none.
#ifndef TW_BASE_ALLOCATOR_H
#define TW_BASE_ALLOCATOR_H

#include "base/error.h"

#include <string.h>
#include <tonewright/memory.h>

/// The default allocator, whose memory is zero. The core library has no heap, so there its functions are NULL.
extern const tw_allocator tw_heap;

/// Sets `*chosen` to what an option struct has `given`, which may be NULL.
static inline tw_status tw_allocator_choose(const tw_allocator *given, tw_allocator *chosen, tw_error *error)
{
    *chosen = given != NULL ? *given : tw_heap;
    if (chosen->allocate == NULL || chosen->release == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "%s",
                       given != NULL ? "the allocator needs both of its functions"
                                     : "the core library has no malloc(), so the options must give an allocator");
    }
    return TW_OK;
}

/// Returns zeroed memory, or NULL.
static inline void *tw_allocate(const tw_allocator *allocator, size_t size, bool temporary)
{
    void *memory = allocator->allocate != NULL ? allocator->allocate(allocator->context, size, temporary) : NULL;
    return memory != NULL && allocator->allocate != tw_heap.allocate ? memset(memory, 0, size) : memory;
}

#endif
