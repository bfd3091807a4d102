// Threads and locks.
#ifndef TW_OS_THREAD_H
#define TW_OS_THREAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { TW_MAX_THREADS = 64 };

/// As much as a thread usually gets on Linux. Windows and macOS would give it far less.
enum { TW_STACK_SIZE = 8 << 20 };

size_t tw_count_cores(void);

/// Returns `wanted`, or the number of cores if that is 0, but no more than TW_MAX_THREADS.
size_t tw_threads_for(size_t wanted);

/// Calls `work` on this thread, and at the same time on as many of `threads` - 1 others as the system will start.
/// Returns when all are done.
void tw_run_on_threads(size_t threads, void *(*work)(void *context), void *context);

typedef struct tw_thread {
    _Alignas(max_align_t) unsigned char storage[32];
} tw_thread;

/// Calls `work` on a new thread, which must then be joined. `*thread` must not move until then.
bool tw_thread_start(tw_thread *thread, void *(*work)(void *context), void *context);
void tw_thread_join(tw_thread *thread);

// These two hold the system's own objects, so that its headers stay out of other files. Neither may move while in use.
typedef struct tw_mutex {
    _Alignas(max_align_t) unsigned char storage[64];
} tw_mutex;

typedef struct tw_condition {
    _Alignas(max_align_t) unsigned char storage[64];
} tw_condition;

void tw_mutex_init(tw_mutex *mutex);
void tw_mutex_lock(tw_mutex *mutex);
void tw_mutex_unlock(tw_mutex *mutex);
void tw_mutex_destroy(tw_mutex *mutex);

void tw_condition_init(tw_condition *condition);
void tw_condition_wait(tw_condition *condition, tw_mutex *mutex);
void tw_condition_broadcast(tw_condition *condition);
void tw_condition_destroy(tw_condition *condition);

/// One lock that needs no setting up, for calls into a third-party library that has global state.
void tw_global_lock(void);
void tw_global_unlock(void);

/// Keeps other threads from using `stream`. A thread may lock it more than once.
void tw_stdio_lock(FILE *stream);
void tw_stdio_unlock(FILE *stream);

#endif
