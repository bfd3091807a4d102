// The default allocator of the full libraries.
#include "base/allocator.h"

#include <stdlib.h>

static void *allocate(void *context, size_t size, bool temporary)
{
    (void)context;
    (void)temporary;
    return calloc(1, size);
}

static void release(void *context, void *memory)
{
    (void)context;
    free(memory);
}

const tw_allocator tw_heap = {allocate, release, NULL};
