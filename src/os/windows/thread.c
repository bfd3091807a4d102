#include "os/thread.h"

#include "os/windows/system.h"

#include <process.h>

typedef struct started_thread {
    HANDLE handle;
    void *(*work)(void *context);
    void *context;
} started_thread;

_Static_assert(sizeof(started_thread) <= sizeof(tw_thread), "tw_thread is too small");
_Static_assert(sizeof(SRWLOCK) <= sizeof(tw_mutex), "tw_mutex is too small");
_Static_assert(sizeof(CONDITION_VARIABLE) <= sizeof(tw_condition), "tw_condition is too small");

static SRWLOCK global_lock = SRWLOCK_INIT;

size_t tw_count_cores(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static unsigned __stdcall run(void *thread)
{
    const started_thread *own = thread;
    own->work(own->context);
    return 0;
}

bool tw_thread_start(tw_thread *thread, void *(*work)(void *context), void *context)
{
    started_thread *own = (started_thread *)thread;
    *own = (started_thread){.work = work, .context = context};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    own->handle = (HANDLE)_beginthreadex(NULL, TW_STACK_SIZE, run, own, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return own->handle != NULL;
}

void tw_thread_join(tw_thread *thread)
{
    const started_thread *own = (started_thread *)thread;
    WaitForSingleObject(own->handle, INFINITE);
    CloseHandle(own->handle);
}

void tw_mutex_init(tw_mutex *mutex)
{
    InitializeSRWLock((SRWLOCK *)mutex);
}

void tw_mutex_lock(tw_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void tw_mutex_unlock(tw_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void tw_mutex_destroy(tw_mutex *mutex)
{
    (void)mutex;
}

void tw_condition_init(tw_condition *condition)
{
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void tw_condition_wait(tw_condition *condition, tw_mutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void tw_condition_broadcast(tw_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void tw_condition_destroy(tw_condition *condition)
{
    (void)condition;
}

void tw_global_lock(void)
{
    AcquireSRWLockExclusive(&global_lock);
}

void tw_global_unlock(void)
{
    ReleaseSRWLockExclusive(&global_lock);
}

void tw_stdio_lock(FILE *stream)
{
    _lock_file(stream);
}

void tw_stdio_unlock(FILE *stream)
{
    _unlock_file(stream);
}
