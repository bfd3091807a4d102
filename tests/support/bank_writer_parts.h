// What the files of the bank writer share.
#ifndef TESTS_SUPPORT_BANK_WRITER_PARTS_H
#define TESTS_SUPPORT_BANK_WRITER_PARTS_H

#include "support/bank_writer.h"
#include "support/rng.h"

typedef struct bank_draft {
    bank_recipe recipe;
    built_bank bank;
    size_t capacity;
} bank_draft;

/// Each adds to the end of the file.
void draft_zeros(bank_draft *draft, size_t count);
void draft_bytes(bank_draft *draft, const void *bytes, size_t count);
void draft_noise(bank_draft *draft, rng *random, size_t count);
void draft_number(bank_draft *draft, size_t width, uint64_t value);
void draft_float(bank_draft *draft, float value);
/// The name of one of a crowd, after its length in `width` bytes.
void draft_crowd_name(bank_draft *draft, size_t width, size_t number);
void draft_section(bank_draft *draft, size_t section);

/// One of many streams from a seed, so that a change to one part of a recipe leaves the other parts' data alone.
static inline rng seeded_stream(uint64_t seed, uint64_t stream)
{
    rng mixer = {seed * 1000 + stream};
    return (rng){rng_next(&mixer)};
}

#endif
