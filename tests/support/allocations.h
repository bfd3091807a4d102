// Counting calls of the allocator, which this replaces. Only one file of a program may include it.
#ifndef TESTS_SUPPORT_ALLOCATIONS_H
#define TESTS_SUPPORT_ALLOCATIONS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

// Every call of the allocator in this process is counted, those of other libraries too.
static atomic_size_t allocator_calls;
static _Thread_local size_t allocator_calls_of_thread;

static void count_call(void)
{
    allocator_calls++;
    allocator_calls_of_thread++;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,readability-inconsistent-declaration-parameter-name)
#if defined(TW_SANITIZED)
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *, size_t),
                                              void (*on_free)(const volatile void *));

static void count_free(const volatile void *memory)
{
    (void)memory;
    count_call();
}

static void count_malloc(const volatile void *memory, size_t size)
{
    (void)size;
    count_free(memory);
}

static bool start_counting(void)
{
    return __sanitizer_install_malloc_and_free_hooks(count_malloc, count_free) != 0;
}
#elif defined(__GLIBC__)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);

void *malloc(size_t size)
{
    count_call();
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    count_call();
    return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    count_call();
    return __libc_realloc(memory, size);
}

void free(void *memory)
{
    count_call();
    __libc_free(memory);
}

static bool start_counting(void)
{
    return true;
}
#else
static bool start_counting(void)
{
    return false;
}
#endif
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*,readability-inconsistent-declaration-parameter-name)

#endif
