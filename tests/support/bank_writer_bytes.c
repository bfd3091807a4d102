// Reading, changing and adding to the bytes of a synthetic bank.
#include "support/bank_writer_parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t peek_bank(const built_bank *bank, size_t offset, size_t width)
{
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)bank->data[offset + i] << (8 * i);
    }
    return value;
}

void poke_bank(built_bank *bank, size_t offset, size_t width, uint64_t value)
{
    for (size_t i = 0; i < width; i++) {
        bank->data[offset + i] = (uint8_t)(value >> (8 * i));
    }
}

float peek_bank_float(const built_bank *bank, size_t offset)
{
    const uint32_t bits = (uint32_t)peek_bank(bank, offset, 4);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

void poke_bank_float(built_bank *bank, size_t offset, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    poke_bank(bank, offset, 4, bits);
}

void draft_zeros(bank_draft *draft, size_t count)
{
    built_bank *bank = &draft->bank;
    if (bank->size + count >= draft->capacity) {
        draft->capacity = 2 * (bank->size + count) + 1;
        uint8_t *larger = realloc(bank->data, draft->capacity);
        if (larger == NULL) {
            abort();
        }
        bank->data = larger;
    }
    memset(bank->data + bank->size, 0, count);
    bank->size += count;
}

void draft_bytes(bank_draft *draft, const void *bytes, size_t count)
{
    draft_zeros(draft, count);
    memcpy(draft->bank.data + draft->bank.size - count, bytes, count);
}

void draft_noise(bank_draft *draft, rng *random, size_t count)
{
    draft_zeros(draft, count);
    for (size_t left = count; left > 0;) {
        const size_t width = left < 8 ? left : 8;
        poke_bank(&draft->bank, draft->bank.size - left, width, rng_next(random));
        left -= width;
    }
}

void draft_number(bank_draft *draft, size_t width, uint64_t value)
{
    draft_zeros(draft, width);
    poke_bank(&draft->bank, draft->bank.size - width, width, value);
}

void draft_float(bank_draft *draft, float value)
{
    draft_zeros(draft, 4);
    poke_bank_float(&draft->bank, draft->bank.size - 4, value);
}

void draft_crowd_name(bank_draft *draft, size_t width, size_t number)
{
    const bank_crowd *crowd = &draft->recipe.crowd;
    char digits[24];
    const size_t length = (size_t)snprintf(digits, sizeof digits, "%07zu", crowd->same_names ? 0 : number);
    const size_t padding = crowd->name_size > length ? crowd->name_size - length : 0;
    draft_number(draft, width, padding + length);
    draft_zeros(draft, padding);
    memset(draft->bank.data + draft->bank.size - padding, 'x', padding);
    draft_bytes(draft, digits, length);
}
