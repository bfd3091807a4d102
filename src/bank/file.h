// Getting at a bank's `.nofs`: reading it, unpacking it, or saying what the file is instead.
#ifndef TW_BANK_FILE_H
#define TW_BANK_FILE_H

#include "base/bytes.h"
#include "os/file.h"

typedef struct tw_bank_file {
    tw_bytes nofs;
    tw_file_contents contents; ///< Holds `nofs`, unless that is the caller's memory.
    bool packaged;
} tw_bank_file;

/// Maps `path`, or with `copy` reads it; or takes `data` if there is no path. A package is unpacked, and a file of any
/// other known type is refused. The caller releases `contents`, even after a failure.
tw_status tw_bank_file_load(const char *path, tw_bytes data, bool copy, tw_bank_file *file, tw_error *error);

#endif
