#include "output.h"

#include "messages.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// A signal handler can reach only static data.
static char temporary_path[PATH_MAX];
static volatile sig_atomic_t temporary_exists;

static void remove_temporary_and_end(int signal_number)
{
    if (temporary_exists) {
        unlink(temporary_path);
    }
    raise(signal_number); // SA_RESETHAND has restored the default action.
}

static void catch_ending_signals(sigset_t *caught)
{
    sigemptyset(caught);
    for (size_t i = 0; i < sizeof ENDING_SIGNALS / sizeof ENDING_SIGNALS[0]; i++) {
        struct sigaction action;
        sigaction(ENDING_SIGNALS[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) {
            action = (struct sigaction){.sa_handler = remove_temporary_and_end, .sa_flags = (int)SA_RESETHAND};
            sigaction(ENDING_SIGNALS[i], &action, NULL);
            sigaddset(caught, ENDING_SIGNALS[i]);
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

bool output_differs_from(const char *name, const char *input)
{
    struct stat written;
    struct stat source;
    if (find(name, STDOUT_FILENO, &written) && find(input, STDIN_FILENO, &source) && S_ISREG(written.st_mode) &&
        written.st_dev == source.st_dev && written.st_ino == source.st_ino) {
        say_error(name, "this is also an input; choose another name for the output");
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
static int create_beside(const char *target, mode_t permissions)
{
    const char *slash = strrchr(target, '/');
    const int folder_length = slash != NULL ? (int)(slash - target) + 1 : 0;
    if (snprintf(temporary_path, sizeof temporary_path, "%.*s.tonewright-XXXXXX", folder_length, target) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return -1;
    }
    sigset_t ending;
    sigset_t before;
    catch_ending_signals(&ending);
    sigprocmask(SIG_BLOCK, &ending, &before);
    const int descriptor = mkstemp(temporary_path);
    temporary_exists = descriptor >= 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (descriptor >= 0) {
        fchmod(descriptor, permissions); // Some file systems have no permissions, and that is no reason to stop.
    }
    return descriptor;
}

static mode_t new_file_permissions(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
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
        if (opened->target != NULL) {
            opened->descriptor =
                create_beside(opened->target, exists ? earlier.st_mode & 0777 : new_file_permissions());
        }
    }
    if (opened->descriptor < 0) {
        say_cannot_write(name);
        free(opened->target);
    }
    return opened->descriptor >= 0;
}

bool output_close(output *opened, bool complete)
{
    const bool temporary = opened->target != NULL;
    if (complete && temporary && fsync(opened->descriptor) != 0 && errno != EINVAL) {
        complete = say_cannot_write(opened->name);
    }
    if (close(opened->descriptor) != 0 && complete) {
        complete = say_cannot_write(opened->name);
    }
    if (complete && temporary && rename(temporary_path, opened->target) != 0) {
        complete = say_cannot_write(opened->name);
    }
    if (!complete && temporary) {
        unlink(temporary_path);
    }
    temporary_exists = false;
    free(opened->target);
    return complete;
}

bool output_save_text(const char *name, const char *text)
{
    output saved;
    if (!output_open(&saved, name)) {
        return false;
    }
    return output_close(&saved, dprintf(saved.descriptor, "%s\n", text) >= 0 || say_cannot_write(name));
}
