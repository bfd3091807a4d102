// Ctrl-C, and closing the console, call a handler on a new thread. Only `live` needs the rest of process.h.
#include "os/process.h"

#include "os/windows/system.h"

#include <stdatomic.h>

static _Atomic(tw_signal_handler *) fatal_handler;
static SRWLOCK lock = SRWLOCK_INIT;

long tw_process_id(void)
{
    return (long)GetCurrentProcessId();
}

static BOOL WINAPI clean_up_and_end(DWORD event)
{
    (void)event;
    atomic_load (&fatal_handler)();
    return FALSE; // The next handler ends the process.
}

void tw_on_fatal_signal(tw_signal_handler *clean_up)
{
    if (atomic_exchange(&fatal_handler, clean_up) == NULL) {
        SetConsoleCtrlHandler(clean_up_and_end, TRUE);
    }
}

void tw_signal_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

void tw_signal_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}

void tw_survive_file_size_limit(void)
{
    // There is no such limit.
}
