// How often a bank's 16-bit weights reach the ends of their range.
#include "base/bytes.h"
#include "base/numbers.h"
#include "cli/report/report.h"

static int32_t integer_at(const uint8_t *integers, size_t index)
{
    return (int32_t)(tw_bytes_u16((tw_bytes){integers + 2 * index, 2}, 0) ^ 0x8000U) - 0x8000;
}

static int32_t larger_magnitude(int32_t largest, int32_t value)
{
    const int32_t magnitude = value < 0 ? -value : value;
    return magnitude > largest ? magnitude : largest;
}

static void count_row(uint64_t *rows_reaching, int32_t largest)
{
    static const int32_t levels[] = {32767, 30000, 16384};
    for (size_t level = 0; level < TW_COUNT_OF(levels); level++) {
        rows_reaching[level] += largest >= levels[level];
    }
}

static void count_as_rows(const tw_bank_record *record, report_clipping *counts)
{
    const uint8_t *integers = record->values.data;
    for (size_t row = 0; row < record->rows; row++) {
        int32_t largest = 0;
        uint32_t lowest = 0;
        uint32_t highest = 0;
        for (size_t column = 0; column < record->columns; column++) {
            const int32_t value = integer_at(integers, row * record->columns + column);
            largest = larger_magnitude(largest, value);
            lowest += value == INT16_MIN;
            highest += value == INT16_MAX;
        }
        counts->at_minus_32768 += lowest;
        counts->at_plus_32767 += highest;
        count_row(counts->rows_reaching[TW_READING_REFERENCE], largest);
    }
}

/// A band of rows at a time, since one row's values lie a whole column apart.
static void count_as_columns(const tw_bank_record *record, report_clipping *counts)
{
    enum { BAND = 256 };
    const uint8_t *integers = record->values.data;
    for (size_t first = 0; first < record->rows; first += BAND) {
        const size_t rows = tw_min(BAND, record->rows - first);
        int32_t largest[BAND] = {0};
        for (size_t column = 0; column < record->columns; column++) {
            for (size_t i = 0; i < rows; i++) {
                largest[i] = larger_magnitude(largest[i], integer_at(integers, column * record->rows + first + i));
            }
        }
        for (size_t i = 0; i < rows; i++) {
            count_row(counts->rows_reaching[TW_READING_COLUMNS], largest[i]);
        }
    }
}

static void add_counts(report_clipping *total, const report_clipping *part)
{
    total->tensors += part->tensors;
    total->rows += part->rows;
    total->elements += part->elements;
    total->at_minus_32768 += part->at_minus_32768;
    total->at_plus_32767 += part->at_plus_32767;
    for (size_t reading = 0; reading < 2; reading++) {
        for (size_t level = 0; level < 3; level++) {
            total->rows_reaching[reading][level] += part->rows_reaching[reading][level];
        }
    }
}

void report_count_clipping(const tw_bank *bank, report_clipping counts[TW_SECTIONS + 1])
{
    counts[TW_SECTIONS] = (report_clipping){0};
    for (size_t section = 0; section < TW_SECTIONS; section++) {
        report_clipping *own = &counts[section];
        *own = (report_clipping){0};
        const tw_bank_record *record = NULL;
        for (size_t i = 0; (record = tw_bank_record_at(bank, section, i)) != NULL; i++) {
            if (record->kind == TW_RECORD_QUANTISED) {
                own->tensors++;
                own->rows += record->rows;
                own->elements += (uint64_t)record->rows * record->columns;
                count_as_rows(record, own);
                count_as_columns(record, own);
            }
        }
        add_counts(&counts[TW_SECTIONS], own);
    }
}
