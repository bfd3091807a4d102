#include "bank/package.h"

#include "bank/limits.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <zip.h>

enum { PREFIX_SIZE = 264 };

// Of the records that end a ZIP archive, and of an entry in its directory.
enum { END_SIZE = 22, LOCATOR_SIZE = 20, LONGEST_COMMENT = 65536, SMALLEST_ENTRY = 46 };

typedef struct directory {
    uint64_t entries, size, offset;
} directory;

bool tw_bank_is_package(tw_bytes file)
{
    return tw_bytes_start_with(file, "PK") || tw_bytes_start_with(file, "SVPK");
}

static directory directory_stated_at(tw_bytes zip, size_t end)
{
    if (end >= LOCATOR_SIZE && tw_bytes_start_with(tw_bytes_from(zip, end - LOCATOR_SIZE), "PK\6\7")) {
        const uint64_t at = tw_bytes_u64(zip, end - LOCATOR_SIZE + 8);
        const tw_bytes zip64 = tw_bytes_from(zip, at < zip.size ? (size_t)at : zip.size);
        return (directory){tw_bytes_u64(zip64, 32), tw_bytes_u64(zip64, 40), tw_bytes_u64(zip64, 48)};
    }
    return (directory){tw_bytes_u16(zip, end + 10), tw_bytes_u32(zip, end + 12), tw_bytes_u32(zip, end + 16)};
}

/// libzip has no limits: it takes memory for every entry, of every directory that the archive's tail points to.
static tw_status check_directory(tw_bytes zip, tw_error *error)
{
    size_t found = 0;
    for (size_t end = zip.size - tw_min(zip.size, LOCATOR_SIZE + END_SIZE + LONGEST_COMMENT);
         end + END_SIZE <= zip.size; end++) {
        if (memcmp(zip.data + end, "PK\5\6", 4) != 0) {
            continue;
        }
        const directory stated = directory_stated_at(zip, end);
        if (stated.size > end || stated.offset > end - stated.size) {
            continue; // Compressed data can contain the signature by chance.
        }
        if (stated.size > TW_BANK_MAX_DIRECTORY_BYTES ||
            stated.entries > TW_BANK_MAX_DIRECTORY_BYTES / SMALLEST_ENTRY) {
            return TW_FAIL(error, TW_ERR_LIMIT,
                           "this ZIP archive lists too many files for a voicebank package (the limit of its directory "
                           "is %d KiB); unpack it and choose one of the files inside",
                           TW_BANK_MAX_DIRECTORY_BYTES >> 10);
        }
        found++;
    }
    if (found > TW_BANK_MAX_DIRECTORIES) {
        return TW_FAIL(error, TW_ERR_LIMIT,
                       "this ZIP archive ends in more than the limit of %d others; unpack it and choose one of the "
                       "files inside",
                       TW_BANK_MAX_DIRECTORIES);
    }
    return found > 0 ? TW_OK
                     : TW_FAIL(error, TW_ERR_DAMAGED,
                               "the package is cut off, before the end of its ZIP archive; download or copy it again");
}

static tw_status fail_from_zip(zip_error_t *cause, tw_error *error)
{
    switch (zip_error_code_zip(cause)) {
    case ZIP_ER_MEMORY:
        return TW_FAIL_MEMORY(error);
    case ZIP_ER_COMPNOTSUPP:
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "the package is compressed in a way that is not supported; unpack it and open its voice.nofs");
    default:
        return TW_FAIL(error, TW_ERR_DAMAGED, "the package is damaged (%s); download or copy it again",
                       zip_error_code_zip(cause) != ZIP_ER_OK ? zip_error_strerror(cause)
                                                              : "voice.nofs has another size than it states");
    }
}

static tw_status read_member(zip_t *archive, tw_file_contents *unpacked, tw_error *error)
{
    const zip_int64_t index = zip_name_locate(archive, "voice.nofs", ZIP_FL_NOCASE | ZIP_FL_NODIR | ZIP_FL_ENC_RAW);
    zip_stat_t facts;
    if (index < 0) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT,
                       "this ZIP archive has no voice.nofs, so it is no voicebank package; unpack it and choose one of "
                       "the files inside");
    }
    if (zip_stat_index(archive, (zip_uint64_t)index, 0, &facts) != 0) {
        return fail_from_zip(zip_get_error(archive), error);
    }
    if (facts.encryption_method != ZIP_EM_NONE) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "the package's voice.nofs is encrypted, and Tonewright decrypts nothing");
    }
    if (facts.size > TW_BANK_MAX_BYTES) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the package's voice.nofs has %llu bytes, above the limit of %d MiB",
                       (unsigned long long)facts.size, TW_BANK_MAX_BYTES >> 20);
    }
    *unpacked = (tw_file_contents){.data = malloc((size_t)facts.size + 1), .size = (size_t)facts.size};
    if (unpacked->data == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    zip_file_t *member = zip_fopen_index(archive, (zip_uint64_t)index, 0);
    if (member == NULL) {
        return fail_from_zip(zip_get_error(archive), error);
    }
    // The second read meets the end, where libzip checks the CRC.
    const bool whole = zip_fread(member, unpacked->data, facts.size) == (zip_int64_t)facts.size &&
                       zip_fread(member, unpacked->data + facts.size, 1) == 0;
    const tw_status status = whole ? TW_OK : fail_from_zip(zip_file_get_error(member), error);
    zip_fclose(member);
    return status;
}

tw_status tw_bank_unpack(tw_bytes package, tw_file_contents *unpacked, tw_error *error)
{
    const tw_bytes zip = tw_bytes_from(package, tw_bytes_start_with(package, "SVPK") ? PREFIX_SIZE : 0);
    TW_TRY(check_directory(zip, error));
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = zip_source_buffer_create(zip.data, zip.size, 0, &cause);
    zip_t *archive = source != NULL ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    const tw_status status = archive != NULL ? read_member(archive, unpacked, error) : fail_from_zip(&cause, error);
    if (archive != NULL) {
        zip_discard(archive);
    } else {
        zip_source_free(source);
    }
    zip_error_fini(&cause);
    return status;
}
