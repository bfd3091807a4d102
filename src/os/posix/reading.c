#include "os/reading.h"

#include "os/file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int tw_open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC);
}

bool tw_close(int descriptor)
{
    return close(descriptor) == 0;
}

int64_t tw_read(int descriptor, void *data, size_t size)
{
    return read(descriptor, data, size < TW_MOST_BYTES_AT_ONCE ? size : TW_MOST_BYTES_AT_ONCE);
}

bool tw_stamp_of(int descriptor, tw_file_stamp *stamp)
{
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) {
        return false;
    }
#if defined(__APPLE__)
    const struct timespec written = facts.st_mtimespec;
#else
    const struct timespec written = facts.st_mtim;
#endif
    *stamp = (tw_file_stamp){S_ISREG(facts.st_mode), (uint64_t)facts.st_size,
                             (uint64_t)written.tv_sec * 1000000000U + (uint64_t)written.tv_nsec};
    return true;
}

void *tw_map(int descriptor, size_t size)
{
    void *view = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    return view != MAP_FAILED ? view : NULL;
}

void tw_unmap(void *view, size_t size)
{
    munmap(view, size);
}

void tw_describe_errno(int number, char *text, size_t size)
{
    strerror_r(number, text, size);
}

bool tw_real_path(const char *path, char real[TW_PATH_SIZE])
{
    return realpath(path, real) != NULL;
}
