// Stepping through text that is known to be valid UTF-8.
#ifndef TW_PLUGIN_WINDOW_CHARACTERS_H
#define TW_PLUGIN_WINDOW_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool continues_character(char byte)
{
    return ((uint8_t)byte & 0xC0U) == 0x80;
}

/// Returns the code point at `*text`, and moves past it.
static inline uint32_t next_character(const char **text)
{
    uint32_t code = (uint8_t) * (*text)++;
    uint32_t length_bit = 0x40; // Each further byte moves the lowest of the first byte's length bits up by five.
    if (code < 0x80) {
        return code;
    }
    for (; continues_character(**text); length_bit <<= 5U) {
        code = code << 6U | ((uint8_t) * (*text)++ & 0x3FU);
    }
    return code & (length_bit - 1);
}

/// The length of the first `length` bytes without their last character.
static inline size_t without_last_character(const char *text, size_t length)
{
    while (length > 0 && continues_character(text[--length])) {
    }
    return length;
}

#endif
