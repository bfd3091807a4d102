// Looking at text without the locale, under which "DIRECT" need not be the capitals of "direct".
#ifndef TW_BASE_TEXT_H
#define TW_BASE_TEXT_H

#include "base/bytes.h"

static inline bool tw_ascii_equal_ignoring_case(const char *text, const char *lower_case)
{
    for (; *lower_case != '\0'; text++, lower_case++) {
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower_case) {
            return false;
        }
    }
    return *text == '\0';
}

/// The text from its first character that is neither a UTF-8 byte order mark nor white space.
static inline tw_bytes tw_text_trim_start(tw_bytes text)
{
    size_t at = tw_bytes_start_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    while (at < text.size && text.data[at] != '\0' && strchr(" \t\r\n", text.data[at]) != NULL) {
        at++;
    }
    return tw_bytes_from(text, at);
}

/// Returns the length of the well-formed UTF-8 character that starts `text`, or 0.
static inline size_t tw_utf8_length(tw_bytes text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint32_t first = tw_bytes_u8(text, 0);
    if (first < 0xC0 || first > 0xF4) {
        return first < 0x80;
    }
    const size_t length = 2U + (first >= 0xE0) + (first >= 0xF0);
    uint32_t code = first & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((tw_bytes_u8(text, i) & 0xC0U) != 0x80) {
            return 0;
        }
        code = code << 6U | (tw_bytes_u8(text, i) & 0x3FU);
    }
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

#endif
