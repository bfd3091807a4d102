#include "cli/output.h"

#include "cli/messages.h"
#include "cli/own_work.h"
#include "cli/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool say_cannot_write(const char *name)
{
    say_error(name, "cannot write the file: %s", strerror(errno));
    return false;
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
    const bool writable = exists ? access(opened->name, W_OK) == 0 : errno == ENOENT;
    // /dev/stdout can lead to a file that has been removed, and so has no name to replace.
    const bool found =
        writable && follow_links(opened->name, opened->target) && (!exists || path_exists(opened->target));
    const int descriptor = found ? temporary_create(&opened->temporary, opened->target) : -1;
    if (exists && descriptor >= 0) {
        fchmod(descriptor, earlier.st_mode & 0777); // Some file systems have no permissions, and that is fine.
    }
    return descriptor;
}

bool output_open(output *opened, destination to)
{
    *opened = (output){.name = is_standard_stream(to.name) ? "standard output" : to.name, .to = to};
    opened->descriptor = is_standard_stream(to.name) ? dup(STDOUT_FILENO) : open_file(opened);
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

static bool needs_backup(const output *finished)
{
    struct stat earlier;
    return !finished->to.force && stat(finished->target, &earlier) == 0 && earlier.st_size > 0 &&
           !is_own_work(finished->target, finished->temporary.path, finished->to.source);
}

static bool put_in_place(const output *finished)
{
    if (!needs_backup(finished)) {
        return temporary_rename(&finished->temporary, finished->target, NULL) || say_cannot_write(finished->name);
    }
    char backup[PATH_MAX];
    if (!temporary_rename(&finished->temporary, finished->target, backup)) {
        say_error(finished->name, "cannot keep the file that is there as a backup: %s; --force replaces it with none",
                  strerror(errno));
        return false;
    }
    say_warning(finished->name, "the file that was there is kept as %s (--force keeps none)", backup);
    return true;
}

bool output_close(output *opened, bool complete)
{
    if (complete && is_temporary(opened) && fsync(opened->descriptor) != 0 && errno != EINVAL) {
        complete = say_cannot_write(opened->name);
    }
    if (close(opened->descriptor) != 0 && complete) {
        complete = say_cannot_write(opened->name);
    }
    if (is_temporary(opened)) {
        complete = complete && put_in_place(opened);
        temporary_end(&opened->temporary, complete);
    }
    return complete;
}

bool lazy_output_write(void *lazy, const void *data, size_t size)
{
    lazy_output *own = lazy;
    own->open = own->open || output_open(&own->file, own->to);
    return own->open && output_write(&own->file, data, size);
}

tw_status lazy_output_finish(lazy_output *lazy, const char *source, tw_status status, const tw_error *error)
{
    if (status != TW_OK && status != TW_ERR_IO) { // A failed write has been reported already.
        exit_status_of(status, source, error);
    }
    return lazy->open && !output_close(&lazy->file, status == TW_OK) && status == TW_OK ? TW_ERR_IO : status;
}
