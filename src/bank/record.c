#include "bank/record.h"

#include "base/error.h"

tw_bytes tw_record_scales(const tw_bank_record *record)
{
    return tw_bytes_slice(tw_bytes_of(record->payload), TW_QUANTISED_HEAD, 4 * (size_t)record->rows);
}

tw_bytes tw_record_integers(const tw_bank_record *record)
{
    return tw_bytes_from(tw_bytes_of(record->payload), TW_QUANTISED_HEAD + 4 * (size_t)record->rows + 8);
}

tw_bytes tw_record_floats(const tw_bank_record *record)
{
    return tw_bytes_from(tw_bytes_of(record->payload), record->kind == TW_RECORD_VECTOR ? 4 : 8);
}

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
