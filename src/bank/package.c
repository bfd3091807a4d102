// A .svpk: a ZIP that holds voice.nofs, perhaps behind a prefix that is left uninterpreted.
#include "bank/bank.h"

#include <stdlib.h>
#include <zip.h>

enum { PREFIX_SIZE = 264 };

static tw_status read_member(zip_t *archive, tw_mapping *unpacked, tw_error *error)
{
    const zip_int64_t index = zip_name_locate(archive, "voice.nofs", ZIP_FL_NOCASE | ZIP_FL_NODIR);
    zip_stat_t facts;
    if (index < 0 || zip_stat_index(archive, (zip_uint64_t)index, 0, &facts) != 0) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT,
                       "this ZIP archive has no voice.nofs; if it holds amp models, unpack it");
    }
    if (facts.encryption_method != ZIP_EM_NONE) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "the package's voice.nofs is encrypted, and Tonewright decrypts nothing");
    }
    if (facts.size > TW_BANK_MAX_BYTES) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the package's voice.nofs has %llu bytes, above the limit of %d MiB",
                       (unsigned long long)facts.size, TW_BANK_MAX_BYTES >> 20);
    }
    *unpacked = (tw_mapping){.data = malloc((size_t)facts.size + 1), .size = (size_t)facts.size};
    if (unpacked->data == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    zip_file_t *member = zip_fopen_index(archive, (zip_uint64_t)index, 0);
    if (member == NULL) {
        return TW_FAIL(error, TW_ERR_DAMAGED, "cannot unpack voice.nofs: %s", zip_strerror(archive));
    }
    // The second read meets the end, where libzip checks the CRC.
    const bool whole = zip_fread(member, unpacked->data, facts.size) == (zip_int64_t)facts.size &&
                       zip_fread(member, unpacked->data + facts.size, 1) == 0;
    const tw_status status =
        whole ? TW_OK
              : TW_FAIL(error, TW_ERR_DAMAGED, "the package's voice.nofs is damaged (%s)", zip_file_strerror(member));
    zip_fclose(member);
    return status;
}

tw_status tw_bank_unpack(tw_bytes package, tw_mapping *unpacked, tw_error *error)
{
    const tw_bytes zip = tw_bytes_from(package, tw_bytes_start_with(package, "SVPK") ? PREFIX_SIZE : 0);
    if (zip.size == 0) {
        return TW_FAIL(error, TW_ERR_DAMAGED, "the package is cut off before its ZIP archive starts");
    }
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = zip_source_buffer_create(zip.data, zip.size, 0, &cause);
    zip_t *archive = source != NULL ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    tw_status status = TW_OK;
    if (archive == NULL) {
        status = TW_FAIL(error, TW_ERR_DAMAGED, "the package is damaged or cut off: %s", zip_error_strerror(&cause));
        zip_source_free(source);
    } else {
        status = read_member(archive, unpacked, error);
        zip_discard(archive);
    }
    zip_error_fini(&cause);
    return status;
}
