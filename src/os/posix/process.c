#include "os/process.h"

#include "base/numbers.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static _Atomic(tw_signal_handler *) fatal_handler, stop_handler, alarm_handler;

static atomic_flag locked = ATOMIC_FLAG_INIT; // A handler may not use a mutex.
static sigset_t holders_mask;                 // Guarded by `locked`.

long tw_process_id(void)
{
    return (long)getpid();
}

static struct sigaction action_for(int number)
{
    struct sigaction action = {0};
    sigaction(number, NULL, &action);
    return action;
}

static void catch_signal(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/// The default action comes back only afterwards, or a second Ctrl-C could cut the cleaning up short.
static void clean_up_and_end(int number)
{
    atomic_load (&fatal_handler)();
    signal(number, SIG_DFL);
    raise(number);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
}

void tw_on_fatal_signal(tw_signal_handler *clean_up)
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};
    fatal_handler = clean_up;
    for (size_t i = 0; i < TW_COUNT_OF(fatal); i++) {
        if (action_for(fatal[i]).sa_handler == SIG_DFL) {
            catch_signal(fatal[i], clean_up_and_end);
        }
    }
}

static void call_handler(int number)
{
    atomic_load(number == SIGALRM ? &alarm_handler : &stop_handler)();
}

void tw_on_stop_signal(tw_signal_handler *handler)
{
    stop_handler = handler;
    catch_signal(SIGINT, call_handler);
    catch_signal(SIGTERM, call_handler);
    catch_signal(SIGQUIT, call_handler);
    if (action_for(SIGHUP).sa_handler != SIG_IGN) {
        catch_signal(SIGHUP, call_handler);
    }
}

void tw_set_alarm(unsigned seconds, tw_signal_handler *handler)
{
    alarm_handler = handler;
    catch_signal(SIGALRM, call_handler);
    alarm(seconds);
}

void tw_signal_lock(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (atomic_flag_test_and_set(&locked)) {
        poll(NULL, 0, 1);
    }
    holders_mask = before;
}

void tw_signal_unlock(void)
{
    const sigset_t before = holders_mask;
    atomic_flag_clear(&locked);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void tw_survive_broken_pipes(void)
{
    signal(SIGPIPE, SIG_IGN);
}

void tw_survive_file_size_limit(void)
{
    signal(SIGXFSZ, SIG_IGN);
}
