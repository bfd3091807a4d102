// .svpk packages.
#include "fuzz/bank_checks.h"
#include "fuzz/mutants.h"
#include "support/bank_writer.h"

#include <zip.h>
#include <zlib.h>

enum { MOST_UNPACKED = 1 << 16 };

/// Replaces the CRC that is stated for the bank, in each of the headers that have it, with that of what unpacks.
static void repair(written file)
{
    const tw_bytes zip =
        tw_bytes_from(bytes_of(file), tw_bytes_start_with(bytes_of(file), "SVPK") ? BANK_PACKAGE_PREFIX_SIZE : 0);
    zip_source_t *source = zip_source_buffer_create(zip.data, zip.size, 0, NULL);
    zip_t *archive = zip_open_from_source(source, ZIP_RDONLY, NULL);
    if (archive == NULL) {
        zip_source_free(source);
        return;
    }
    zip_stat_t facts;
    zip_file_t *member = zip_fopen(archive, "voice.nofs", ZIP_FL_NOCASE | ZIP_FL_NODIR);
    if (member != NULL && zip_stat(archive, "voice.nofs", ZIP_FL_NOCASE | ZIP_FL_NODIR, &facts) == 0) {
        static uint8_t content[MOST_UNPACKED];
        const zip_int64_t size = zip_fread(member, content, facts.size < MOST_UNPACKED ? facts.size : MOST_UNPACKED);
        const size_t crc = crc32_z(0, content, size > 0 ? (size_t)size : 0);
        for (size_t at = 0; size > 0 && at < file.size; at++) {
            if (tw_bytes_u32(bytes_of(file), at) == facts.crc) {
                put_u32(file, at, crc);
            }
        }
    }
    if (member != NULL) {
        zip_fclose(member);
    }
    zip_discard(archive);
}

/// The headers are at the two ends, and a change of length would move what they point at.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    enum { END = 200 };
    const size_t roll = rng_between(&(rng){seed}, 0, 3);
    if (roll == 0 || size < END) {
        return LLVMFuzzerMutate(data, size, most);
    }
    LLVMFuzzerMutate(roll == 1 ? data : data + size - END, END, END);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const written file = begin_input(data, size);
    if (rng_chance(&dice, 0.9)) {
        repair(file);
    }
    check_bank_file(bytes_of(file));
    free(file.data);
    return 0;
}
