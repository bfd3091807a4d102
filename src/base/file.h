// Reading whole files.
#ifndef TW_BASE_FILE_H
#define TW_BASE_FILE_H

#include "base/error.h"

#include <stddef.h>

/// Reads a file or a pipe to its end. More than `limit` bytes gives TW_ERR_LIMIT, before any is read if the size is
/// known. On success the caller frees `*data`.
tw_status tw_file_read(const char *path, size_t limit, uint8_t **data, size_t *size, tw_error *error);

/// A file's bytes, which must not be written to. Zero is none.
typedef struct tw_mapping {
    uint8_t *data;
    size_t size;
    bool mapped; ///< If not, `data` is from malloc().
} tw_mapping;

/// Like tw_file_read(), but a page is read only when it is first used. A pipe is read whole.
tw_status tw_file_map(const char *path, size_t limit, tw_mapping *mapping, tw_error *error);
void tw_file_unmap(tw_mapping *mapping);

#endif
