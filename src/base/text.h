// UTF-8 text: comparing, checking and escaping it. Nothing here depends on the locale.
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

/// Whether it is well-formed UTF-8, with none of the controls below a space but those from tab to carriage return.
static inline bool tw_is_text(tw_bytes bytes)
{
    for (size_t length = 0; bytes.size > 0; bytes = tw_bytes_from(bytes, length)) {
        length = tw_utf8_length(bytes);
        if (length == 0 || (bytes.data[0] < ' ' && (bytes.data[0] < '\t' || bytes.data[0] > '\r'))) {
            return false;
        }
    }
    return true;
}

/// Whether `text` starts with a character that could command a terminal, break a line or reorder the text around it.
static inline bool tw_starts_with_control(tw_bytes text)
{
    const uint32_t first = tw_bytes_u8(text, 0);
    const uint32_t second = tw_bytes_u8(text, 1);
    const uint32_t third = tw_bytes_u8(text, 2);
    // U+2028 to U+202E and U+2066 to U+2069: line separators, and bidirectional embeddings, overrides and isolates.
    const bool reorders = first == 0xE2 && ((second == 0x80 && third >= 0xA8 && third <= 0xAE) ||
                                            (second == 0x81 && third >= 0xA6 && third <= 0xA9));
    return first < ' ' || first == 0x7F || (first == 0xC2 && second < 0xA0) || reorders;
}

/// What is written as \xNN, a byte at a time.
typedef enum tw_escaping { TW_ESCAPE_BROKEN_UTF8, TW_ESCAPE_CONTROLS_TOO } tw_escaping;

/// One character, or the escape for one byte.
typedef struct tw_escaped {
    char text[sizeof "\\xNN"];
    size_t size; ///< Without the terminator.
} tw_escaped;

/// Takes the next character off `*rest`, which must not be empty, or only its first byte if that has to be escaped.
static inline tw_escaped tw_escape_next(tw_bytes *rest, tw_escaping which)
{
    static const char digits[] = "0123456789ABCDEF";
    const size_t length = which == TW_ESCAPE_CONTROLS_TOO && tw_starts_with_control(*rest) ? 0 : tw_utf8_length(*rest);
    tw_escaped next = {.size = length};
    if (length > 0) {
        memcpy(next.text, rest->data, length);
    } else {
        next = (tw_escaped){{'\\', 'x', digits[rest->data[0] >> 4U], digits[rest->data[0] & 0xFU]}, 4};
    }
    *rest = tw_bytes_from(*rest, length > 0 ? length : 1);
    return next;
}

#endif
