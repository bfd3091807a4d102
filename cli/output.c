#include "output.h"

#include "messages.h"
#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool say_cannot_write(const char *name)
{
    say_error(name, "cannot write the file: %s", strerror(errno));
    return false;
}

/// A link stays, and the file that it names is written, though that does not exist yet.
static bool follow_links(const char *name, char target[PATH_MAX])
{
    int length = snprintf(target, PATH_MAX, "%s", name);
    char link[PATH_MAX];
    for (ssize_t size = 0; length < PATH_MAX && (size = readlink(target, link, sizeof link)) > 0;) {
        const char *slash = strrchr(target, '/');
        const int kept = slash != NULL && link[0] != '/' ? (int)(slash - target) + 1 : 0;
        length = kept + snprintf(target + kept, (size_t)(PATH_MAX - kept), "%.*s", (int)size, link);
    }
    errno = length == 0 ? ENOENT : ENAMETOOLONG;
    return length > 0 && length < PATH_MAX;
}

static bool is_temporary(const output *opened)
{
    return opened->target[0] != '\0';
}

static int open_file(output *opened)
{
    struct stat earlier;
    const bool exists = stat(opened->name, &earlier) == 0;
    if (exists && !S_ISREG(earlier.st_mode)) {
        return open(opened->name, O_WRONLY);
    }
    // Links that go round in a ring give another error than ENOENT.
    const bool found = exists ? access(opened->name, W_OK) == 0 && realpath(opened->name, opened->target) != NULL
                              : errno == ENOENT && follow_links(opened->name, opened->target);
    const int descriptor = found ? temporary_create(&opened->temporary, opened->target) : -1;
    if (exists && descriptor >= 0) {
        fchmod(descriptor, earlier.st_mode & 0777); // Some file systems have no permissions, and that is fine.
    }
    return descriptor;
}

bool output_open(output *opened, const char *name)
{
    *opened = (output){.name = is_standard_stream(name) ? "standard output" : name};
    opened->descriptor = is_standard_stream(name) ? dup(STDOUT_FILENO) : open_file(opened);
    if (opened->descriptor < 0) {
        return say_cannot_write(opened->name);
    }
    if (isatty(opened->descriptor)) {
        say_error(opened->name, "will not write this to a terminal; name a file, or pipe it to a program");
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
    if (is_temporary(opened)) {
        posix_fadvise(opened->descriptor, 0, 0, POSIX_FADV_DONTNEED);
    }
}

bool output_close(output *opened, bool complete)
{
    if (complete && is_temporary(opened) && fsync(opened->descriptor) != 0 && errno != EINVAL) {
        complete = say_cannot_write(opened->name);
    }
    if (close(opened->descriptor) != 0 && complete) {
        complete = say_cannot_write(opened->name);
    }
    if (complete && is_temporary(opened) && rename(opened->temporary.path, opened->target) != 0) {
        complete = say_cannot_write(opened->name);
    }
    if (is_temporary(opened)) {
        temporary_end(&opened->temporary, complete);
    }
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
        exit_status_of(status, source, error);
    }
    return lazy->open && !output_close(&lazy->file, status == TW_OK) && status == TW_OK ? TW_ERR_IO : status;
}
