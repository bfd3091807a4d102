#include "os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

int tw_open_to_write(const char *path)
{
    return open(path, O_WRONLY | O_CLOEXEC);
}

int tw_create_new(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

int tw_duplicate(int descriptor)
{
    return dup(descriptor);
}

int64_t tw_read_at(int descriptor, void *data, size_t size, int64_t offset)
{
    return pread(descriptor, data, size, offset);
}

bool tw_write_at(int descriptor, const void *data, size_t size, int64_t offset)
{
    return pwrite(descriptor, data, size, offset) == (ssize_t)size;
}

bool tw_write_all(int descriptor, const void *data, size_t size)
{
    for (const char *rest = data; size > 0;) {
        const ssize_t written = write(descriptor, rest, size < TW_MOST_BYTES_AT_ONCE ? size : TW_MOST_BYTES_AT_ONCE);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        rest += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

int64_t tw_position(int descriptor)
{
    return lseek(descriptor, 0, SEEK_CUR);
}

bool tw_is_appending(int descriptor)
{
    return (fcntl(descriptor, F_GETFL) & O_APPEND) != 0;
}

void tw_start_flush(int descriptor)
{
#if defined(POSIX_FADV_DONTNEED)
    posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
#else
    (void)descriptor;
#endif
}

bool tw_flush(int descriptor)
{
    return fsync(descriptor) == 0 || errno == EINVAL;
}

void tw_set_permissions(int descriptor, unsigned permissions)
{
    fchmod(descriptor, (mode_t)permissions);
}

void tw_reserve_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}
