#include "cli/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};

// A signal handler may not use a mutex. Whoever holds this flag has signals blocked, so a handler can wait for it.
static atomic_flag held = ATOMIC_FLAG_INIT;
static temporary *existing;

static sigset_t hold(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (atomic_flag_test_and_set(&held)) {
        poll(NULL, 0, 1);
    }
    return before;
}

static void release(sigset_t before)
{
    atomic_flag_clear(&held);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void temporaries_abandon(void)
{
    hold();
    for (const temporary *each = existing; each != NULL; each = each->next) {
        unlink(each->path);
    }
}

/// The default action comes back only afterwards, or a second Ctrl-C could cut the tidying short.
static void abandon_and_end(int signal_number)
{
    temporaries_abandon();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
}

static void catch_ending_signals(void)
{
    for (size_t i = 0; i < sizeof ENDING_SIGNALS / sizeof ENDING_SIGNALS[0]; i++) {
        struct sigaction action;
        sigaction(ENDING_SIGNALS[i], NULL, &action);
        if (action.sa_handler == SIG_DFL) {
            sigaction(ENDING_SIGNALS[i], &(struct sigaction){.sa_handler = abandon_and_end}, NULL);
        }
    }
}

/// The name is short, so that it fits wherever the target's does.
static int create(temporary *own, const char *target)
{
    static unsigned serial;
    if (serial == 0) {
        catch_ending_signals();
    }
    const char *slash = strrchr(target, '/');
    const int folder_length = slash != NULL ? (int)(slash - target) + 1 : 0;
    int descriptor = -1;
    do {
        if (snprintf(own->path, sizeof own->path, "%.*s.tonewright-%ld-%u", folder_length, target, (long)getpid(),
                     serial++) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        descriptor = open(own->path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

int temporary_create(temporary *own, const char *target)
{
    const sigset_t before = hold();
    const int descriptor = create(own, target);
    if (descriptor >= 0) {
        own->next = existing;
        existing = own;
    }
    release(before);
    return descriptor;
}

/// Renaming replaces whatever it finds, so an empty file claims the name first.
static bool claim_backup_name(const char *target, char backup[PATH_MAX])
{
    for (unsigned number = 1;; number++) {
        if (snprintf(backup, PATH_MAX, number == 1 ? "%s~" : "%s~%u", target, number) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        const int descriptor = open(backup, O_WRONLY | O_CREAT | O_EXCL, 0600);
        if (descriptor >= 0) {
            close(descriptor);
            return true;
        }
        if (errno != EEXIST) {
            return false;
        }
    }
}

/// A hard link would spare the moment without a target, but a recorder's FAT card has none.
static bool rename_with_backup(const temporary *own, const char *target, char backup[PATH_MAX])
{
    if (!claim_backup_name(target, backup)) {
        return false;
    }
    const bool moved = rename(target, backup) == 0;
    if (moved && rename(own->path, target) == 0) {
        return true;
    }
    const int reason = errno;
    if (moved) {
        rename(backup, target);
    } else {
        unlink(backup);
    }
    errno = reason;
    return false;
}

bool temporary_rename(const temporary *own, const char *target, char backup[PATH_MAX])
{
    const sigset_t before = hold(); // A signal must not end the program between the two renamings.
    const bool renamed = backup != NULL ? rename_with_backup(own, target, backup) : rename(own->path, target) == 0;
    release(before);
    return renamed;
}

void temporary_end(temporary *own, bool renamed)
{
    if (!renamed) {
        unlink(own->path);
    }
    const sigset_t before = hold();
    temporary **link = &existing;
    while (*link != own) {
        link = &(*link)->next;
    }
    *link = own->next;
    release(before);
}
