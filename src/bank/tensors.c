// The weights themselves: reading, checking, counting and digesting them.
#include "bank/bank.h"
#include "base/numbers.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <md5.h>
#include <sha2.h>

/// Where a row starts among the integers, and how far apart its values are.
typedef struct row_walk {
    size_t first, step;
    double full_scale;
} row_walk;

static row_walk walk_of(const tw_bank_record *record, tw_reading reading, size_t row)
{
    return reading == TW_READING_COLUMNS ? (row_walk){row, record->rows, 32768}
                                         : (row_walk){row * record->columns, 1, 32767};
}

void tw_record_read_part(const tw_bank_record *record, tw_reading reading, size_t row, size_t first, size_t count,
                         float *values)
{
    if (record->kind != TW_RECORD_QUANTISED) {
        const tw_bytes floats = tw_record_floats(record);
        for (size_t i = 0; i < count; i++) {
            values[i] = tw_bytes_f32(floats, 4 * (row * record->columns + first + i));
        }
        return;
    }
    const row_walk walk = walk_of(record, reading, row);
    const uint8_t *integers = tw_record_integers(record).data;
    const double scale = (double)tw_bytes_f32(tw_record_scales(record), 4 * row);
    for (size_t i = 0; i < count; i++) {
        values[i] = (float)(tw_integer_at(integers, walk.first + (first + i) * walk.step) * scale / walk.full_scale);
    }
}

tw_status tw_bank_read_row(const tw_bank_record *record, tw_reading reading, size_t row, float *values, tw_error *error)
{
    tw_error found;
    if (record == NULL || values == NULL || record->kind == TW_RECORD_OTHER || row >= record->rows ||
        (unsigned)reading > TW_READING_REFERENCE) {
        return tw_error_deliver(TW_FAIL(&found, TW_ERR_ARGUMENT, "there is no such tensor, row or reading"), &found,
                                error);
    }
    tw_record_read_part(record, reading, row, 0, record->columns, values);
    return tw_error_deliver(TW_OK, &found, error);
}

static bool row_requantises(const tw_bank_record *record, size_t row, double scale)
{
    const row_walk walk = walk_of(record, TW_READING_COLUMNS, row);
    bool exact = true;
    for (size_t i = 0; exact && i < record->columns; i++) {
        float value = 0;
        tw_record_read_part(record, TW_READING_COLUMNS, row, i, 1, &value);
        exact = rint((double)value * walk.full_scale / scale) ==
                tw_integer_at(tw_record_integers(record).data, walk.first + i * walk.step);
    }
    return exact;
}

static void check_record(tw_bank_parser *parser, const tw_bank_record *record)
{
    const bool quantised = record->kind == TW_RECORD_QUANTISED;
    const tw_bytes floats = quantised ? tw_record_scales(record) : tw_record_floats(record);
    for (size_t i = 0; i < floats.size / 4; i++) {
        const float value = tw_bytes_f32(floats, 4 * i);
        const uint64_t offset = (uint64_t)(floats.data - parser->bank->file.data) + 4 * i;
        if (!isfinite(value)) {
            tw_bank_find(parser, TW_ERR_INVALID, 12, offset, "%s %zu of the record at byte %" PRIu64 " is not finite",
                         quantised ? "scale" : "value", i, record->offset);
            return;
        }
        // A normal float is within 2^-24 of its value, which is under a 500th of a step. So only a row whose step is
        // subnormal can fail to come back, and only such a row is tried.
        if (quantised && value != 0 && fabsf(value) < FLT_MIN * 32768 && !row_requantises(record, i, (double)value)) {
            tw_bank_find(parser, TW_ERR_INVALID, 12, offset,
                         "scale %zu of the record at byte %" PRIu64 " is too small for its row to requantise exactly",
                         i, record->offset);
            return;
        }
    }
}

void tw_bank_check_values(tw_bank_parser *parser)
{
    for (const tw_section *section = parser->bank->sections; section < parser->bank->sections + TW_SECTIONS;
         section++) {
        for (size_t i = 0; i < section->view.record_count; i++) {
            if (section->records[i].view.kind != TW_RECORD_OTHER) {
                check_record(parser, &section->records[i].view);
            }
        }
    }
}

/// Runs through the integers of the quantised records of the first sections.
typedef struct integer_walk {
    const tw_bank *bank;
    size_t sections, section, record;
    tw_bytes left;
} integer_walk;

/// Returns false once there are no more.
static bool refill(integer_walk *walk)
{
    while (walk->left.size == 0 && walk->section < walk->sections) {
        const tw_bank_record *record = tw_bank_record_at(walk->bank, walk->section, walk->record++);
        if (record == NULL) {
            walk->section++;
            walk->record = 0;
        } else if (record->kind == TW_RECORD_QUANTISED) {
            walk->left = tw_record_integers(record);
        }
    }
    return walk->left.size > 0;
}

void tw_bank_digest(const tw_bank *bank, tw_digest which, char hex[65])
{
    hex[0] = '\0';
    const tw_blob vocoder = bank->sections[TW_VOCODER_SECTION].view.value;
    integer_walk walk = {.bank = bank, .sections = which == TW_DIGEST_BACKBONE ? TW_VOCODER_SECTION : TW_SECTIONS};
    if (which == TW_DIGEST_FILE) {
        SHA256Data(bank->file.data, bank->file.size, hex);
    } else if (which == TW_DIGEST_SING_MODEL && vocoder.data != NULL) {
        MD5Data(vocoder.data, vocoder.size, hex);
    } else if ((which == TW_DIGEST_BACKBONE || which == TW_DIGEST_ALL_SECTIONS) && refill(&walk)) {
        SHA2_CTX digest;
        SHA256Init(&digest);
        for (; refill(&walk); walk.left.size = 0) {
            SHA256Update(&digest, walk.left.data, walk.left.size);
        }
        SHA256End(&digest, hex);
    }
}

bool tw_bank_same_backbone(const tw_bank *a, const tw_bank *b)
{
    integer_walk first = {.bank = a, .sections = TW_VOCODER_SECTION};
    integer_walk second = {.bank = b, .sections = TW_VOCODER_SECTION};
    bool same = refill(&first);
    while (same && refill(&first)) {
        const size_t size = refill(&second) ? tw_min(first.left.size, second.left.size) : 0;
        same = size > 0 && memcmp(first.left.data, second.left.data, size) == 0;
        if (same) {
            first.left = tw_bytes_from(first.left, size);
            second.left = tw_bytes_from(second.left, size);
        }
    }
    return same && !refill(&second);
}
