#include "os/thread.h"

#include <pthread.h>
#include <unistd.h>

_Static_assert(sizeof(pthread_t) <= sizeof(tw_thread), "tw_thread is too small");
_Static_assert(sizeof(pthread_mutex_t) <= sizeof(tw_mutex), "tw_mutex is too small");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(tw_condition), "tw_condition is too small");

static pthread_mutex_t global_lock = PTHREAD_MUTEX_INITIALIZER;

size_t tw_count_cores(void)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}

bool tw_thread_start(tw_thread *thread, void *(*work)(void *context), void *context)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    pthread_attr_setstacksize(&attributes, TW_STACK_SIZE);
    const bool started = pthread_create((pthread_t *)thread, &attributes, work, context) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void tw_thread_join(tw_thread *thread)
{
    pthread_join(*(pthread_t *)thread, NULL);
}

void tw_mutex_init(tw_mutex *mutex)
{
    pthread_mutex_init((pthread_mutex_t *)mutex, NULL);
}

void tw_mutex_lock(tw_mutex *mutex)
{
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void tw_mutex_unlock(tw_mutex *mutex)
{
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void tw_mutex_destroy(tw_mutex *mutex)
{
    pthread_mutex_destroy((pthread_mutex_t *)mutex);
}

void tw_condition_init(tw_condition *condition)
{
    pthread_cond_init((pthread_cond_t *)condition, NULL);
}

void tw_condition_wait(tw_condition *condition, tw_mutex *mutex)
{
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

void tw_condition_broadcast(tw_condition *condition)
{
    pthread_cond_broadcast((pthread_cond_t *)condition);
}

void tw_condition_destroy(tw_condition *condition)
{
    pthread_cond_destroy((pthread_cond_t *)condition);
}

void tw_global_lock(void)
{
    pthread_mutex_lock(&global_lock);
}

void tw_global_unlock(void)
{
    pthread_mutex_unlock(&global_lock);
}

void tw_stdio_lock(FILE *stream)
{
    flockfile(stream);
}

void tw_stdio_unlock(FILE *stream)
{
    funlockfile(stream);
}
