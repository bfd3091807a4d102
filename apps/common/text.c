#include "common/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/// Returns the length of the UTF-8 character at `text`, or 0 if it is malformed.
static size_t character_length(const unsigned char *text, size_t size)
{
    if (text[0] < 0xC2 || text[0] > 0xF4) {
        return text[0] < 0x80;
    }
    const size_t length = 2U + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    for (size_t i = 1; i < length; i++) {
        if (i == size || (text[i] & 0xC0U) != 0x80) {
            return 0;
        }
    }
    const bool out_of_range = (text[0] == 0xE0 && text[1] < 0xA0) || (text[0] == 0xED && text[1] > 0x9F) ||
                              (text[0] == 0xF0 && text[1] < 0x90) || (text[0] == 0xF4 && text[1] > 0x8F);
    return out_of_range ? 0 : length;
}

bool is_utf8(const char *text, size_t size)
{
    size_t length = 1;
    for (size_t done = 0; done < size && length > 0; done += length) {
        length = character_length((const unsigned char *)text + done, size - done);
    }
    return length > 0;
}

/// The last kind is U+0080 to U+009F.
static bool is_control(const unsigned char *character)
{
    return character[0] < 0x20 || character[0] == 0x7F || (character[0] == 0xC2 && character[1] < 0xA0);
}

size_t escape_text(const char *text, size_t size, escaping which, char *copy, size_t capacity, size_t *taken)
{
    size_t used = 0;
    // No character is longer than an escape.
    for (*taken = 0; *taken < size && used + ESCAPE_LENGTH < capacity;) {
        const unsigned char *at = (const unsigned char *)text + *taken;
        const size_t length = character_length(at, size - *taken);
        if (length == 0 || (which == ESCAPE_CONTROLS_TOO && is_control(at))) {
            used += (size_t)snprintf(copy + used, capacity - used, "\\x%02X", *at);
            ++*taken;
        } else {
            memcpy(copy + used, at, length);
            used += length;
            *taken += length;
        }
    }
    copy[used] = '\0';
    return used;
}

const char *make_visible(const char *text, char *visible, size_t capacity)
{
    size_t taken = 0;
    escape_text(text, strnlen(text, capacity), ESCAPE_CONTROLS_TOO, visible, capacity, &taken);
    return text + taken;
}

void describe_error(const tw_error *error, char text[ERROR_TEXT_SIZE])
{
    char offset[32] = "";
    char code[16] = "";
    if (error->offset >= 0) {
        snprintf(offset, sizeof offset, " (at byte %" PRId64 ")", error->offset);
    }
    if (error->code != 0) {
        snprintf(code, sizeof code, " [E%d]", error->code);
    }
    snprintf(text, ERROR_TEXT_SIZE, "%s%s%s%s%s", error->path, error->path[0] != '\0' ? ": " : "", error->message,
             offset, code);
}
