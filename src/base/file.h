// Reading whole files.
#ifndef TW_BASE_FILE_H
#define TW_BASE_FILE_H

#include "base/error.h"

#include <stddef.h>

/// Reads a file or a pipe to its end. More than `limit` bytes gives TW_ERR_LIMIT, before any is read if the size is
/// known. On success the caller frees `*data`.
tw_status tw_file_read(const char *path, size_t limit, uint8_t **data, size_t *size, tw_error *error);

#endif
