#include "os/file.h"

#include "base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_PIPE_CAPACITY = 64 * 1024, SIGNATURE_SIZE = 256 };

tw_status tw_fail_with_errno(const char *action, tw_error *error)
{
    char reason[128] = "unknown error";
    strerror_r(errno, reason, sizeof reason);
    return TW_FAIL(error, TW_ERR_IO, "cannot %s the file: %s", action, reason);
}

/// Reads until the end, or until `file` has `most` bytes. It starts with room for `expected`.
static tw_status read_up_to(int descriptor, size_t expected, size_t most, tw_file_contents *file, tw_error *error)
{
    for (size_t capacity = 0; file->size < most;) {
        if (file->size == capacity) {
            capacity = tw_min(tw_max(expected, 2 * capacity), most);
            uint8_t *grown = realloc(file->data, capacity);
            if (grown == NULL) {
                return TW_FAIL_MEMORY(error);
            }
            file->data = grown;
        }
        const ssize_t got = read(descriptor, file->data + file->size, capacity - file->size);
        if (got == 0) {
            break;
        }
        if (got > 0) {
            file->size += (size_t)got;
        } else if (errno != EINTR) {
            return tw_fail_with_errno("read", error);
        }
    }
    return TW_OK;
}

static bool has_changed(int descriptor, const struct stat *before)
{
    struct stat now;
    return S_ISREG(before->st_mode) && fstat(descriptor, &now) == 0 &&
           (now.st_size != before->st_size || now.st_mtim.tv_sec != before->st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != before->st_mtim.tv_nsec);
}

static tw_status take_bytes(int descriptor, size_t limit, bool may_map, tw_file_contents *file, tw_error *error)
{
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) {
        return tw_fail_with_errno("read", error);
    }
    if ((uint64_t)facts.st_size > limit) {
        TW_TRY(read_up_to(descriptor, SIGNATURE_SIZE, SIGNATURE_SIZE, file, error));
        return TW_FAIL(error, TW_ERR_LIMIT, "the file has %lld bytes, above the limit of %zu (%zu MiB)",
                       (long long)facts.st_size, limit, limit >> 20U);
    }
    const size_t size = (size_t)facts.st_size;
    if (may_map && S_ISREG(facts.st_mode) && size > 0) {
        void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (data == MAP_FAILED) {
            return errno == ENOMEM ? TW_FAIL_MEMORY(error) : tw_fail_with_errno("map", error);
        }
        *file = (tw_file_contents){data, size, true};
        return TW_OK;
    }
    // One spare byte lets the read that finds the end do so without growing the buffer.
    TW_TRY(read_up_to(descriptor, size > 0 ? size + 1 : FIRST_PIPE_CAPACITY, limit + 1, file, error));
    if (has_changed(descriptor, &facts)) {
        return TW_FAIL(error, TW_ERR_IO, "the file changed while it was being read; try again once it is complete");
    }
    return file->size <= limit
               ? TW_OK
               : TW_FAIL(error, TW_ERR_LIMIT, "the stream goes on past the limit of %zu MiB", limit >> 20U);
}

static tw_status open_and_take(const char *path, size_t limit, bool may_map, tw_file_contents *file, tw_error *error)
{
    *file = (tw_file_contents){0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return tw_fail_with_errno("open", error);
    }
    const tw_status status = take_bytes(descriptor, limit, may_map, file, error);
    close(descriptor);
    return status;
}

tw_status tw_file_read(const char *path, size_t limit, tw_file_contents *file, tw_error *error)
{
    return open_and_take(path, limit, false, file, error);
}

tw_status tw_file_map(const char *path, size_t limit, tw_file_contents *file, tw_error *error)
{
    return open_and_take(path, limit, true, file, error);
}

void tw_file_release(tw_file_contents *file)
{
    if (file->mapped) {
        munmap(file->data, file->size);
    } else {
        free(file->data);
    }
    *file = (tw_file_contents){0};
}

bool tw_real_path(const char *path, char real[TW_PATH_SIZE])
{
    return realpath(path, real) != NULL;
}
