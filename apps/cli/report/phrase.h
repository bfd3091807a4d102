// Short pieces of plain text, returned by value so that they can be written inside an argument list.
#ifndef TW_CLI_REPORT_PHRASE_H
#define TW_CLI_REPORT_PHRASE_H

#include "base/bytes.h"
#include "base/error.h"

#include <tonewright/bank.h>

typedef struct phrase {
    char text[256];
} phrase;

static inline tw_bytes blob_bytes(tw_blob blob)
{
    return (tw_bytes){blob.data, blob.size};
}

phrase phrase_of(const char *format, ...) TW_PRINTF(1);

/// Adds `part`, after `separator` unless either `list` or `part` is empty.
void phrase_append(phrase *list, const char *separator, const char *part);

/// "1,234,567"
phrase phrase_count(uint64_t count);

/// "1 layer", "2 layers"
phrase phrase_counted(uint64_t count, const char *noun);

/// "16 B", "1.10 MB"
phrase phrase_size(uint64_t bytes);

/// "12.3%", "<0.1%", ">99.9%". Only none is "0.0%", and only all is "100.0%".
phrase phrase_share(uint64_t part, uint64_t whole);

/// With a true minus sign, and no sign on a zero. NaN is a dash. The unit may be "".
phrase phrase_number(double number, int decimals, const char *unit);

/// "80 f5 00 00", with an ellipsis after `most` bytes.
phrase phrase_hex(tw_bytes bytes, size_t most);

/// Text from a file, with what is unfit to show as \xNN, and an ellipsis where it is too long.
phrase phrase_text(tw_bytes text);
phrase phrase_string(const char *text);
phrase phrase_blob(tw_blob text);

/// The length of the character that starts `text`, or 0 if it is broken, a control, or reorders the text around it.
size_t phrase_showable_length(tw_bytes text);

#endif
