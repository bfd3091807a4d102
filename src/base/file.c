#include "base/file.h"

#include "base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_PIPE_CAPACITY = 64 * 1024 };

static tw_status fail_with_errno(const char *action, tw_error *error)
{
    char reason[128] = "unknown error";
    strerror_r(errno, reason, sizeof reason);
    return TW_FAIL(error, TW_ERR_IO, "cannot %s the file: %s", action, reason);
}

static tw_status read_to_end(int file, size_t limit, uint8_t **data, size_t *size, tw_error *error)
{
    struct stat facts;
    if (fstat(file, &facts) != 0) {
        return fail_with_errno("read", error);
    }
    if ((uint64_t)facts.st_size > limit) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the file has %lld bytes, above the limit of %zu (%zu MiB)",
                       (long long)facts.st_size, limit, limit >> 20U);
    }
    // One spare byte lets the read that finds the end do so without growing the buffer.
    const size_t first_capacity = facts.st_size > 0 ? (size_t)facts.st_size + 1 : FIRST_PIPE_CAPACITY;
    size_t capacity = 0;
    while (*size <= limit) {
        if (*size == capacity) {
            capacity = tw_min(tw_max(first_capacity, 2 * capacity), limit + 1);
            uint8_t *grown = realloc(*data, capacity);
            if (grown == NULL) {
                return TW_FAIL_MEMORY(error);
            }
            *data = grown;
        }
        const ssize_t got = read(file, *data + *size, capacity - *size);
        if (got == 0) {
            return TW_OK;
        }
        if (got > 0) {
            *size += (size_t)got;
        } else if (errno != EINTR) {
            return fail_with_errno("read", error);
        }
    }
    return TW_FAIL(error, TW_ERR_LIMIT, "the stream goes on past the limit of %zu MiB", limit >> 20U);
}

tw_status tw_file_read(const char *path, size_t limit, uint8_t **data, size_t *size, tw_error *error)
{
    *data = NULL;
    *size = 0;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return fail_with_errno("open", error);
    }
    const tw_status status = read_to_end(file, limit, data, size, error);
    close(file);
    if (status != TW_OK) {
        free(*data);
        *data = NULL;
    }
    return status;
}

tw_status tw_file_map(const char *path, size_t limit, tw_mapping *mapping, tw_error *error)
{
    *mapping = (tw_mapping){0};
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size == 0 || (uint64_t)facts.st_size > limit) {
        return tw_file_read(path, limit, &mapping->data, &mapping->size, error);
    }
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return fail_with_errno("open", error);
    }
    void *data = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    const tw_status status = data != MAP_FAILED ? TW_OK : fail_with_errno("map", error);
    close(file);
    if (status == TW_OK) {
        *mapping = (tw_mapping){data, (size_t)facts.st_size, true};
    }
    return status;
}

void tw_file_unmap(tw_mapping *mapping)
{
    if (mapping->mapped) {
        munmap(mapping->data, mapping->size);
    } else {
        free(mapping->data);
    }
    *mapping = (tw_mapping){0};
}
