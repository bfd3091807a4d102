/// Supplying the library's memory, as firmware must. Other programs can ignore this: by default it uses malloc().
#ifndef TONEWRIGHT_MEMORY_H
#define TONEWRIGHT_MEMORY_H

#include <tonewright/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Its functions run on the threads that load, plan, create and free, and never while audio is processed.
/// The library copies this struct, but `context` must outlive everything that was made with it.
typedef struct tw_allocator {
    /// Returns `size` bytes that are aligned as malloc()'s are, or NULL. They need not be zero.
    /// A `temporary` block is released before the library's call returns.
    void *(*allocate)(void *context, size_t size, bool temporary);
    void (*release)(void *context, void *memory);
    void *context;
} tw_allocator;

/// Returns an allocator that hands out `buffer`, and keeps its own records there. What is released is used again.
/// The buffer needs no alignment, and stays the caller's. tw_memory_needed() says how large it must be.
/// [any thread; the result has no lock, so only one thread at a time may make or free anything with it]
TW_API tw_allocator tw_fixed_allocator(void *buffer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
