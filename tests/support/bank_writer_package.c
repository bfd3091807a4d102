// A synthetic bank's package.
#include "support/bank_writer_parts.h"

#include <stdlib.h>
#include <zip.h>

/// 1 January 1980, so that the bytes do not depend on the clock.
enum { FIXED_DATE = 33 };

built_bank build_package(const void *data, size_t size, const char *name, int32_t method, bool prefixed)
{
    zip_source_t *buffer = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(buffer);
    zip_t *archive = zip_open_from_source(buffer, ZIP_TRUNCATE, NULL);
    if (archive == NULL || zip_file_add(archive, "license.txt", zip_source_buffer(archive, "None", 4, 0), 0) != 0 ||
        zip_file_add(archive, name, zip_source_buffer(archive, data, size, 0), 0) != 1 ||
        zip_set_file_compression(archive, 1, method, 0) != 0 ||
        zip_file_set_dostime(archive, 0, 0, FIXED_DATE, 0) != 0 ||
        zip_file_set_dostime(archive, 1, 0, FIXED_DATE, 0) != 0 || zip_close(archive) != 0 ||
        zip_source_open(buffer) != 0) {
        abort();
    }
    bank_draft package = {0};
    uint8_t piece[BANK_PACKAGE_PREFIX_SIZE] = {'S', 'V', 'P', 'K', 0, 1, 0, 0, 'P', 'K', 3, 4};
    draft_bytes(&package, piece, prefixed ? sizeof piece : 0);
    for (zip_int64_t count = 0; (count = zip_source_read(buffer, piece, sizeof piece)) > 0;) {
        draft_bytes(&package, piece, (size_t)count);
    }
    zip_source_close(buffer);
    zip_source_free(buffer);
    return package.bank;
}
