#include "cli/threads.h"

#include <pthread.h>
#include <unistd.h>

size_t threads_for(size_t jobs)
{
    if (jobs == 0) {
        const long cores = sysconf(_SC_NPROCESSORS_ONLN);
        jobs = cores > 0 ? (size_t)cores : 1;
    }
    return jobs < MOST_THREADS ? jobs : MOST_THREADS;
}

void run_on_threads(size_t threads, void *(*work)(void *context), void *context)
{
    pthread_t others[MOST_THREADS - 1];
    size_t started = 0;
    while (started + 1 < threads && started + 1 < MOST_THREADS &&
           pthread_create(&others[started], NULL, work, context) == 0) {
        started++;
    }
    work(context);
    for (size_t i = 0; i < started; i++) {
        pthread_join(others[i], NULL);
    }
}
