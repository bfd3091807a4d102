#include "bank/file.h"

#include "bank/layout.h"
#include "bank/limits.h"
#include "bank/package.h"
#include "base/sniff.h"
#include "base/text.h"

/// A file of no known type passes, since it may be a bank with a damaged magic number.
static tw_status refuse_other_types(tw_bytes file, tw_error *error)
{
    if (tw_bytes_u16(file, 0) == TW_BANK_MAGIC) {
        return TW_OK;
    }
    if (tw_starts_like_json(file)) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT,
                       "this is JSON, like a .nam amp model or an editor's voice file, and not a voicebank; a voice "
                       "file is often named .nofs, but has no weights");
    }
    const bool blank = tw_text_trim_start(file).size == 0 || tw_bytes_u64(file, 0) == 0;
    return blank || tw_has_known_signature(file) ? tw_fail_wrong_type(file, "a voicebank", error) : TW_OK;
}

static tw_status unpack(tw_bank_file *file, tw_error *error)
{
    tw_file_contents unpacked = {0};
    const tw_status status = tw_bank_unpack(file->nofs, &unpacked, error);
    tw_file_release(&file->contents);
    *file = (tw_bank_file){{unpacked.data, unpacked.size}, unpacked, true};
    TW_TRY(status);
    tw_error inner;
    return refuse_other_types(file->nofs, &inner) == TW_OK
               ? TW_OK
               : TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "the package's voice.nofs: %s", inner.message);
}

tw_status tw_bank_file_load(const char *path, tw_bytes data, bool copy, tw_bank_file *file, tw_error *error)
{
    *file = (tw_bank_file){.nofs = data};
    tw_status status = TW_OK;
    if (path != NULL) {
        status = (copy ? tw_file_read : tw_file_map)(path, TW_BANK_MAX_BYTES, &file->contents, error);
        file->nofs = (tw_bytes){file->contents.data, file->contents.size};
    } else if (data.size > TW_BANK_MAX_BYTES) {
        status = TW_FAIL(error, TW_ERR_LIMIT, "the bank is larger than the limit of %d MiB", TW_BANK_MAX_BYTES >> 20);
    }
    if (status != TW_OK && status != TW_ERR_LIMIT) {
        return status;
    }
    if (tw_bank_is_package(file->nofs)) {
        return status == TW_OK ? unpack(file, error) : status;
    }
    // Even if the file is too large, such as a long recording, enough was read to say what it is.
    TW_TRY(refuse_other_types(file->nofs, error));
    return status;
}
