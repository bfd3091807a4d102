// Reading whole files, and finding where they are. Paths are UTF-8.
#ifndef TW_OS_FILE_H
#define TW_OS_FILE_H

#include "base/error.h"

#include <stddef.h>

/// Room for the longest path and its terminator.
enum { TW_PATH_SIZE = 4096 };

/// A file's bytes, which must not be written to. A zeroed struct holds none.
typedef struct tw_file_contents {
    uint8_t *data;
    size_t size;
    bool mapped; ///< If not, `data` is from malloc().
} tw_file_contents;

/// Reads a file or a pipe to its end. More than `limit` bytes gives TW_ERR_LIMIT; if the size is known, only enough to
/// tell the kind of file has then been read. A file that changes meanwhile gives TW_ERR_IO. The caller releases `*file`
/// with tw_file_release(), even after a failure.
tw_status tw_file_read(const char *path, size_t limit, tw_file_contents *file, tw_error *error);

/// Like tw_file_read(), but a page is read only when it is first used. A pipe is read whole. If another program then
/// cuts the file short, the system ends this one.
tw_status tw_file_map(const char *path, size_t limit, tw_file_contents *file, tw_error *error);

void tw_file_release(tw_file_contents *file);

/// Gives an absolute path with slashes, and without links, "." or "..". It fails with ENOENT if there is no such file.
bool tw_real_path(const char *path, char real[TW_PATH_SIZE]);

/// Gives TW_ERR_IO, with "cannot ACTION the file" and the reason in `errno`.
tw_status tw_fail_with_errno(const char *action, tw_error *error);

#endif
