// file.h for a system that has no files, such as a browser.
#include "os/file.h"

#include <errno.h>

tw_status tw_fail_with_errno(const char *action, tw_error *error)
{
    return TW_FAIL(error, TW_ERR_IO, "cannot %s the file: this system has no files", action);
}

tw_status tw_file_read(const char *path, size_t limit, tw_file_contents *file, tw_error *error)
{
    (void)path;
    (void)limit;
    *file = (tw_file_contents){0};
    return tw_fail_with_errno("open", error);
}

tw_status tw_file_map(const char *path, size_t limit, tw_file_contents *file, tw_error *error)
{
    return tw_file_read(path, limit, file, error);
}

void tw_file_release(tw_file_contents *file)
{
    *file = (tw_file_contents){0};
}

bool tw_real_path(const char *path, char real[TW_PATH_SIZE])
{
    (void)path;
    *real = '\0';
    errno = ENOENT;
    return false;
}
