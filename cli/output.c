#include "output.h"

#include "messages.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

struct temporary {
    atomic_bool taken, may_exist;
    char path[PATH_MAX];
};

// A signal handler can reach only static data.
static struct temporary temporaries[MOST_OPEN_OUTPUTS];

static void remove_temporaries_and_end(int signal_number)
{
    for (size_t i = 0; i < MOST_OPEN_OUTPUTS; i++) {
        if (temporaries[i].may_exist) {
            unlink(temporaries[i].path);
        }
    }
    raise(signal_number); // SA_RESETHAND has restored the default action.
}

static void catch_ending_signals(void)
{
    for (size_t i = 0; i < sizeof ENDING_SIGNALS / sizeof ENDING_SIGNALS[0]; i++) {
        struct sigaction action;
        sigaction(ENDING_SIGNALS[i], NULL, &action);
        if (action.sa_handler == SIG_DFL) {
            action = (struct sigaction){.sa_handler = remove_temporaries_and_end, .sa_flags = (int)SA_RESETHAND};
            sigaction(ENDING_SIGNALS[i], &action, NULL);
        }
    }
}

static bool is_standard_stream(const char *name)
{
    return strcmp(name, "-") == 0;
}

static bool find(const char *name, int standard_stream, struct stat *facts)
{
    return (is_standard_stream(name) ? fstat(standard_stream, facts) : stat(name, facts)) == 0;
}

bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return find(a, STDOUT_FILENO, &first) && find(b, STDOUT_FILENO, &second) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool output_differs_from(const char *name, const char *input)
{
    struct stat written;
    struct stat source;
    if (find(name, STDOUT_FILENO, &written) && find(input, STDIN_FILENO, &source) && S_ISREG(written.st_mode) &&
        written.st_dev == source.st_dev && written.st_ino == source.st_ino) {
        say_error(name, "this is the same file as %s; choose another name for the output", input);
        return false;
    }
    return true;
}

static bool say_cannot_write(const char *name)
{
    say_error(name, "cannot write the file: %s", strerror(errno));
    return false;
}

/// Creates a file in the target's folder. Its name is short, so that it fits wherever the target's does.
static int create_temporary(output *opened)
{
    static atomic_uint serial;
    struct temporary *own = temporaries;
    while (atomic_exchange(&own->taken, true)) {
        own = own + 1 < temporaries + MOST_OPEN_OUTPUTS ? own + 1 : temporaries;
    }
    opened->temporary = own;
    catch_ending_signals();
    const char *slash = strrchr(opened->target, '/');
    const int folder_length = slash != NULL ? (int)(slash - opened->target) + 1 : 0;
    int descriptor = -1;
    do {
        own->may_exist = false;
        if (snprintf(own->path, sizeof own->path, "%.*s.tonewright-%ld-%u", folder_length, opened->target,
                     (long)getpid(), serial++) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        own->may_exist = true;
        descriptor = open(own->path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

static void release(output *opened)
{
    if (opened->temporary != NULL) {
        opened->temporary->may_exist = false;
        opened->temporary->taken = false;
    }
    free(opened->target);
}

bool output_open(output *opened, const char *name)
{
    *opened = (output){.name = name, .descriptor = -1};
    struct stat earlier;
    const bool exists = stat(name, &earlier) == 0;
    if (is_standard_stream(name)) {
        opened->descriptor = dup(STDOUT_FILENO);
    } else if (exists && !S_ISREG(earlier.st_mode)) {
        opened->descriptor = open(name, O_WRONLY);
    } else if (!exists || access(name, W_OK) == 0) {
        opened->target = exists ? realpath(name, NULL) : strdup(name); // A link stays, and its file is replaced.
        opened->descriptor = opened->target != NULL ? create_temporary(opened) : -1;
    }
    if (opened->descriptor < 0) {
        say_cannot_write(name);
        release(opened);
        return false;
    }
    if (exists && opened->temporary != NULL) {
        fchmod(opened->descriptor, earlier.st_mode & 0777); // Some file systems have no permissions, and that is fine.
    }
    if (isatty(opened->descriptor)) {
        say_error(name, "will not write this to a terminal; name a file, or pipe it to a program");
        output_close(opened, false);
        return false;
    }
    return true;
}

bool output_write(output *opened, const void *data, size_t size)
{
    for (const char *rest = data; size > 0;) {
        const ssize_t written = write(opened->descriptor, rest, size);
        if (written < 0 && errno != EINTR) {
            return say_cannot_write(opened->name);
        }
        rest += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

void output_start_saving(const output *opened)
{
    if (opened->temporary != NULL) {
        posix_fadvise(opened->descriptor, 0, 0, POSIX_FADV_DONTNEED);
    }
}

bool output_close(output *opened, bool complete)
{
    const struct temporary *temporary = opened->temporary;
    if (complete && temporary != NULL && fsync(opened->descriptor) != 0 && errno != EINVAL) {
        complete = say_cannot_write(opened->name);
    }
    if (close(opened->descriptor) != 0 && complete) {
        complete = say_cannot_write(opened->name);
    }
    if (complete && temporary != NULL && rename(temporary->path, opened->target) != 0) {
        complete = say_cannot_write(opened->name);
    }
    if (!complete && temporary != NULL) {
        unlink(temporary->path);
    }
    release(opened);
    return complete;
}

bool lazy_output_write(void *lazy, const void *data, size_t size)
{
    lazy_output *to = lazy;
    to->open = to->open || output_open(&to->file, to->name);
    return to->open && output_write(&to->file, data, size);
}

tw_status lazy_output_finish(lazy_output *lazy, const char *source, tw_status status, const tw_error *error)
{
    if (status != TW_OK && status != TW_ERR_IO) { // A failed write has been reported already.
        say_library(status == TW_ERR_ARGUMENT ? NULL : source, error);
    }
    return lazy->open && !output_close(&lazy->file, status == TW_OK) && status == TW_OK ? TW_ERR_IO : status;
}
