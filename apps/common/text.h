// Turning a file's bytes, and the library's errors, into text that is safe to show.
#ifndef TW_COMMON_TEXT_H
#define TW_COMMON_TEXT_H

#include <tonewright/common.h>

enum { ESCAPE_LENGTH = 4, ERROR_TEXT_SIZE = sizeof(tw_error) + 64 };

/// What is written as \xNN.
typedef enum escaping { ESCAPE_BROKEN_UTF8, ESCAPE_CONTROLS_TOO } escaping;

bool is_utf8(const char *text, size_t size);

/// Copies as many whole characters as fit in `capacity` bytes with a terminator. Sets `*taken` to the bytes of `text`
/// that they were, and returns the copy's length.
size_t escape_text(const char *text, size_t size, escaping which, char *copy, size_t capacity, size_t *taken);

/// Escapes the controls too, in a terminated text. Returns the rest of it, which did not fit.
const char *make_visible(const char *text, char *visible, size_t capacity);

/// Gives "path: message (at byte N) [E1201]", with those parts that it has.
void describe_error(const tw_error *error, char text[ERROR_TEXT_SIZE]);

#endif
