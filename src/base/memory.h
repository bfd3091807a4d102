// Finding out whether memory is short, after a call that would not say so.
#ifndef TW_BASE_MEMORY_H
#define TW_BASE_MEMORY_H

#include <stdbool.h>
#include <stdlib.h>

static inline bool tw_memory_has_room(size_t bytes)
{
    void *volatile room = malloc(bytes); // Or a compiler would leave the call out.
    const bool found = room != NULL;
    free(room);
    return found;
}

#endif
