// Reading whole files. None is mapped, since another program could then change the bytes after they were checked, or
// end this one with SIGBUS by cutting the file short.
#ifndef TW_BASE_FILE_H
#define TW_BASE_FILE_H

#include "base/error.h"

#include <stddef.h>

/// A file's bytes, from malloc(). Zero is none.
typedef struct tw_mapping {
    uint8_t *data;
    size_t size;
} tw_mapping;

/// Reads a file or a pipe to its end. More than `limit` bytes gives TW_ERR_LIMIT; if the size is known, only enough to
/// tell the kind of file has then been read. A file that changes meanwhile gives TW_ERR_IO. The caller releases `*file`
/// with tw_file_unmap(), even after a failure.
tw_status tw_file_read(const char *path, size_t limit, tw_mapping *file, tw_error *error);

void tw_file_unmap(tw_mapping *file);

#endif
