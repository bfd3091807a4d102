// Check 12: every float is finite, and every quantised tensor survives conversion to floats and back.
#include "bank/parser.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

/// Whether the row's values, as TW_READING_COLUMNS gives them, round back to its integers.
static bool row_requantises(const tw_bank_record *record, size_t row, double scale)
{
    const uint8_t *integers = tw_record_integers(record).data;
    const double step = scale / 32768;
    bool exact = true;
    for (size_t column = 0; exact && column < record->columns; column++) {
        const int32_t integer = tw_integer_at(integers, column * record->rows + row);
        exact = rint((double)(float)(integer * step) / step) == integer;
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
