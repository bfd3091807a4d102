// A bank's bytes, unpacked but not parsed.
#include "bank/blob.h"
#include "bank/file.h"

#include <stdlib.h>

typedef struct owned_bytes {
    tw_bank_bytes view; ///< First, so that a pointer to it is one to the whole.
    tw_bank_file file;
} owned_bytes;

static tw_status load(const char *path, tw_bank_bytes **bytes, tw_error *error)
{
    if (bytes != NULL) {
        *bytes = NULL;
    }
    if (path == NULL || bytes == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the path and the place for the bytes must not be NULL");
    }
    owned_bytes *owned = calloc(1, sizeof *owned);
    if (owned == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    const tw_status status = tw_bank_file_load(path, (tw_bytes){0}, true, &owned->file, error);
    if (status != TW_OK) {
        tw_bank_bytes_free(&owned->view);
        return status;
    }
    owned->view = (tw_bank_bytes){tw_blob_of(owned->file.nofs), owned->file.packaged};
    *bytes = &owned->view;
    return TW_OK;
}

tw_status tw_bank_bytes_load(const char *path, tw_bank_bytes **bytes, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(load(path, bytes, &found), &found, error);
}

void tw_bank_bytes_free(tw_bank_bytes *bytes)
{
    if (bytes != NULL) {
        tw_file_release(&((owned_bytes *)bytes)->file.contents);
        free(bytes);
    }
}
