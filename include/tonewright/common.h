/// The version, and the errors, byte spans and output that every part of Tonewright shares.
///
/// A struct whose first member is `size` may gain members in later versions. Start it from its `_INIT` macro, which
/// sets the size and the defaults; the library then touches only the members that your program was compiled with.
#ifndef TONEWRIGHT_COMMON_H
#define TONEWRIGHT_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TW_VERSION_MAJOR 0
#define TW_VERSION_MINOR 1
#define TW_VERSION_PATCH 0

// On Windows, the same declarations serve the DLL and the static library.
#if defined(__GNUC__) && !defined(_WIN32)
#define TW_API __attribute__((visibility("default")))
#else
#define TW_API
#endif

/// What kind of thing went wrong. Later versions may add values.
typedef enum tw_status {
    TW_OK = 0,
    TW_ERR_ARGUMENT = 1,       ///< The caller passed a null pointer or an option out of range.
    TW_ERR_NO_MEMORY = 2,      ///< An allocation failed.
    TW_ERR_IO = 3,             ///< The system could not read a file, or a tw_write_fn failed.
    TW_ERR_UNKNOWN_FORMAT = 4, ///< The data is not a kind of file that this function reads.
    TW_ERR_DAMAGED = 5,        ///< The data is cut off, fails its checksum, or breaks its format's syntax.
    TW_ERR_INVALID = 6,        ///< The data parses, but what it describes is incomplete or contradicts itself.
    TW_ERR_UNSUPPORTED = 7,    ///< It needs a version, feature or processor that is not available.
    TW_ERR_LIMIT = 8           ///< It is beyond one of the documented size limits.
} tw_status;

/// An error, or a warning. It holds no pointers, so it can be copied and needs no freeing.
/// The strings may quote the file. They are valid UTF-8, with any control character or stray byte written as \xNN, so
/// they are safe on a terminal; a web page must still escape them.
typedef struct tw_error {
    tw_status status;  ///< TW_OK in a warning.
    int code;          ///< The NAMB specification's code, such as 1201 for E1201, or 0.
    int64_t offset;    ///< The byte of the file that is at fault, or -1.
    char path[192];    ///< The JSON value at fault, such as "config.layers[0].channels", or "".
    char message[320]; ///< What is wrong, in English, without the file's name.
} tw_error;

/// Receives a warning on the thread of the call that found it. `warning` is valid until the function returns.
typedef void (*tw_warning_fn)(void *context, const tw_error *warning);

/// A run of bytes that a reader understood. Spans are numbered from 0, which is the whole file, in the order that they
/// are reported, and a parent comes before its children. In an undamaged file, a span's children cover it exactly.
/// If a file is known to be cut off, its last span is an empty one at its end, which says how much is missing.
typedef struct tw_span {
    const char *name;
    uint64_t offset, size; ///< From the start of the file.
    size_t number, parent; ///< The whole file is its own parent.
    const uint8_t *data;   ///< Its bytes, which are valid as long as its name.
    uint64_t missing;      ///< The bytes that a cut-off file lacks, in the span at its end. 0 in all others.
    bool may_miss_more;    ///< The cut is too early to tell the whole size, so `missing` is the least it can be.
} tw_span;

/// Receives a span. `span` and its name are valid until the function returns.
typedef void (*tw_span_fn)(void *context, const tw_span *span);

/// Receives the next `size` bytes of a file that is being written. Returning false ends the writing with TW_ERR_IO.
typedef bool (*tw_write_fn)(void *context, const void *data, size_t size);

/// Returns the version of the library in use, such as "0.1.0". The string is static.
/// [any thread]
TW_API const char *tw_version(void);

#ifdef __cplusplus
}
#endif

#endif
