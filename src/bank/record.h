// Reading a record's name and its tensor.
#ifndef TW_BANK_RECORD_H
#define TW_BANK_RECORD_H

#include "bank/blob.h"

/// The words before a quantised tensor's scales.
enum { TW_QUANTISED_HEAD = 16 };

static inline bool tw_record_is(const tw_bank_record *record, const char *prefix)
{
    return strncmp(record->name, prefix, strlen(prefix)) == 0;
}

/// The parts of a quantised record's payload.
tw_bytes tw_record_scales(const tw_bank_record *record);
tw_bytes tw_record_integers(const tw_bank_record *record);

/// Reads `count` values of a tensor's row, from column `first`.
void tw_record_read_part(const tw_bank_record *record, tw_reading reading, size_t row, size_t first, size_t count,
                         float *values);

/// The record's shape has been checked against its payload, so this needs no bounds.
static inline int32_t tw_integer_at(const uint8_t *integers, size_t index)
{
    const int32_t bits = integers[2 * index] | integers[2 * index + 1] << 8;
    return (bits ^ 0x8000) - 0x8000;
}

/// The values of a vector or matrix.
tw_bytes tw_record_floats(const tw_bank_record *record);

#endif
