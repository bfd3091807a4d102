// The part of thread.h that is the same on every system.
#include "os/thread.h"

size_t tw_threads_for(size_t wanted)
{
    wanted = wanted > 0 ? wanted : tw_count_cores();
    return wanted < TW_MAX_THREADS ? wanted : TW_MAX_THREADS;
}

void tw_run_on_threads(size_t threads, void *(*work)(void *context), void *context)
{
    tw_thread others[TW_MAX_THREADS - 1];
    size_t started = 0;
    while (started + 1 < threads && started + 1 < TW_MAX_THREADS && tw_thread_start(&others[started], work, context)) {
        started++;
    }
    work(context);
    for (size_t i = 0; i < started; i++) {
        tw_thread_join(&others[i]);
    }
}
