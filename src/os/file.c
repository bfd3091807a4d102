#include "os/file.h"

#include "base/numbers.h"
#include "os/reading.h"

#include <errno.h>
#include <stdlib.h>

enum { FIRST_PIPE_CAPACITY = 64 * 1024, SIGNATURE_SIZE = 256 };

tw_status tw_fail_with_errno(const char *action, tw_error *error)
{
    char reason[128] = "unknown error";
    tw_describe_errno(errno, reason, sizeof reason);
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
        const int64_t got = tw_read(descriptor, file->data + file->size, capacity - file->size);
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

static bool has_changed(int descriptor, const tw_file_stamp *before)
{
    tw_file_stamp now;
    return before->is_regular && tw_stamp_of(descriptor, &now) &&
           (now.size != before->size || now.written != before->written);
}

static tw_status take_bytes(int descriptor, size_t limit, bool may_map, tw_file_contents *file, tw_error *error)
{
    tw_file_stamp facts;
    if (!tw_stamp_of(descriptor, &facts)) {
        return tw_fail_with_errno("read", error);
    }
    if (facts.size > limit) {
        TW_TRY(read_up_to(descriptor, SIGNATURE_SIZE, SIGNATURE_SIZE, file, error));
        return TW_FAIL(error, TW_ERR_LIMIT, "the file has %lld bytes, above the limit of %zu (%zu MiB)",
                       (long long)facts.size, limit, limit >> 20U);
    }
    const size_t size = (size_t)facts.size;
    if (may_map && facts.is_regular && size > 0) {
        void *data = tw_map(descriptor, size);
        if (data == NULL) {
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
    const int descriptor = tw_open_to_read(path);
    if (descriptor < 0) {
        return tw_fail_with_errno("open", error);
    }
    const tw_status status = take_bytes(descriptor, limit, may_map, file, error);
    tw_close(descriptor);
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
        tw_unmap(file->data, file->size);
    } else {
        free(file->data);
    }
    *file = (tw_file_contents){0};
}
