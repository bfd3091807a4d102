// What records hold: by name where the section is readable, and by shape where it is not. No weight is read.
#include "bank/parser.h"
#include "base/numbers.h"

#include <inttypes.h>

enum { LAYER_TUPLE_SIZE = 20 };

static bool take_vector(tw_bank_record *record)
{
    const uint32_t count = tw_bytes_u32(tw_bytes_of(record->payload), 0);
    if (4 + 4 * (uint64_t)count != record->payload.size) {
        return false;
    }
    record->kind = TW_RECORD_VECTOR;
    record->rows = count;
    record->columns = 1;
    record->values = tw_blob_of(tw_record_floats(record));
    return true;
}

/// Whether `rows` by `columns` items of `item_size` bytes are exactly `size` bytes, without overflowing.
static bool fills(uint32_t rows, uint32_t columns, size_t item_size, size_t size)
{
    return size % item_size == 0 && (uint64_t)rows * columns == size / item_size;
}

static bool take_matrix(tw_bank_record *record)
{
    const tw_bytes payload = tw_bytes_of(record->payload);
    if (payload.size < 8 || !fills(tw_bytes_u32(payload, 0), tw_bytes_u32(payload, 4), 4, payload.size - 8)) {
        return false;
    }
    record->kind = TW_RECORD_MATRIX;
    record->rows = tw_bytes_u32(payload, 0);
    record->columns = tw_bytes_u32(payload, 4);
    record->values = tw_blob_of(tw_record_floats(record));
    return true;
}

static bool has_known_encoding(tw_bytes payload)
{
    return tw_bytes_u32(payload, 0) == 16 && tw_bytes_u32(payload, 8) == 0;
}

static bool take_quantised(tw_bank_record *record)
{
    const tw_bytes payload = tw_bytes_of(record->payload);
    const uint32_t scales = tw_bytes_u32(payload, 12);
    const uint64_t head = TW_QUANTISED_HEAD + 4 * (uint64_t)scales + 8;
    if (!has_known_encoding(payload) || head > payload.size) {
        return false;
    }
    const uint32_t rows = tw_bytes_u32(payload, (size_t)head - 8);
    const uint32_t columns = tw_bytes_u32(payload, (size_t)head - 4);
    if (rows != scales || !fills(rows, columns, 2, payload.size - (size_t)head)) {
        return false;
    }
    record->kind = TW_RECORD_QUANTISED;
    record->rows = rows;
    record->columns = columns;
    record->v4 = tw_bytes_u32(payload, 4);
    record->values = tw_blob_of(tw_record_integers(record));
    record->scales = tw_blob_of(tw_record_scales(record));
    return true;
}

static void explain_quantised(tw_bank_parser *parser, const tw_bank_record *record)
{
    const tw_bytes payload = tw_bytes_of(record->payload);
    if (payload.size >= TW_QUANTISED_HEAD && !has_known_encoding(payload)) {
        tw_bank_find(parser, TW_ERR_UNSUPPORTED, 11, record->offset,
                     "a tensor of %" PRIu32 " bits and encoding %" PRIu32 " is unsupported; only 16 and 0 are known",
                     tw_bytes_u32(payload, 0), tw_bytes_u32(payload, 8));
        return;
    }
    const uint32_t scales = tw_bytes_u32(payload, 12);
    const tw_bytes shape = tw_bytes_from(payload, tw_min(scales, payload.size) * 4 + TW_QUANTISED_HEAD);
    const uint32_t rows = tw_bytes_u32(shape, 0);
    const uint32_t columns = tw_bytes_u32(shape, 4);
    tw_bank_find(parser, TW_ERR_DAMAGED, 11, record->offset,
                 "a prim4 of %zu bytes gives %" PRIu32 " scales, then %" PRIu32 " rows and %" PRIu32
                 " columns; those need a scale for each row, and %.0f bytes",
                 payload.size, scales, rows, columns, 24 + 4.0 * rows + 2.0 * rows * columns);
}

static void read_tensor(tw_bank_parser *parser, tw_bank_record *record)
{
    const tw_bytes payload = tw_bytes_of(record->payload);
    const bool is_vector = strcmp(record->name, "prim1") == 0;
    if (is_vector || strcmp(record->name, "prim0") == 0 || strcmp(record->name, "prim2") == 0) {
        const double count = (double)tw_bytes_u32(payload, 0) * (is_vector ? 1 : tw_bytes_u32(payload, 4));
        if (!(is_vector ? take_vector(record) : take_matrix(record))) {
            tw_bank_find(parser, TW_ERR_DAMAGED, 11, record->offset,
                         "a %s of %.0f floats needs %.0f bytes, but has %zu", record->name, count,
                         (is_vector ? 4 : 8) + 4 * count, payload.size);
        }
    } else if (strcmp(record->name, "prim4") != 0) {
        tw_bank_find(parser, TW_ERR_UNSUPPORTED, 11, record->offset, "the tensor type %s is unsupported", record->name);
    } else if (!take_quantised(record)) {
        explain_quantised(parser, record);
    }
}

static void read_fields(tw_bank_record *record, double *fields)
{
    static const struct {
        const char *prefix, *types;
    } layouts[] = {{"modl1", "iiiii"},   {"_ncw", "iii"}, {"_gnc", "iii"},
                   {"_ftm", "uuuuuufu"}, {"_did", "uuf"}, {"moda", "f"}};
    const tw_bytes payload = tw_bytes_of(record->payload);
    for (size_t i = 0; i < TW_COUNT_OF(layouts); i++) {
        if (!tw_record_is(record, layouts[i].prefix) || payload.size != 4 * strlen(layouts[i].types)) {
            continue;
        }
        for (const char *type = layouts[i].types; *type != '\0'; type++) {
            const size_t at = 4 * record->field_count;
            const double whole = *type == 'i' ? (double)tw_bytes_i32(payload, at) : (double)tw_bytes_u32(payload, at);
            fields[record->field_count++] = *type == 'f' ? (double)tw_bytes_f32(payload, at) : whole;
        }
    }
}

void tw_bank_read_payloads(tw_bank_parser *parser, tw_section *section)
{
    for (size_t i = 0; i < section->view.record_count; i++) {
        tw_bank_record *record = &section->records[i].view;
        record->fields = section->records[i].fields;
        if (section->view.form == TW_SECTION_SCRAMBLED) {
            // A layer's five words can pass for a tiny tensor.
            if (!take_quantised(record) && record->payload.size > LAYER_TUPLE_SIZE && !take_vector(record)) {
                take_matrix(record);
            }
        } else if (tw_record_is(record, "prim")) {
            read_tensor(parser, record);
        } else {
            read_fields(record, section->records[i].fields);
        }
    }
}
