// Turning a file's bytes, and the library's errors, into text that is safe to show.
#ifndef TW_COMMON_TEXT_H
#define TW_COMMON_TEXT_H

#include <tonewright/common.h>

enum { ERROR_TEXT_SIZE = sizeof(tw_error) + 64 };

/// Copies `text` with control characters and broken UTF-8 written as \xNN, until `visible` is nearly full. Returns the
/// rest of `text`.
const char *make_visible(const char *text, char *visible, size_t capacity);

/// Gives "path: message (at byte N) [E1201]", with those parts that it has.
void describe_error(const tw_error *error, char text[ERROR_TEXT_SIZE]);

#endif
