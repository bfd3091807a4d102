// Telling a file's type from its first bytes, including the types that people pick or download by mistake.
#ifndef TW_BASE_SNIFF_H
#define TW_BASE_SNIFF_H

#include "base/bytes.h"
#include "base/error.h"

/// The key that marks JSON as a rig file. Its value is the version of the format.
#define TW_RIG_FILE_KEY "tonewright_rig"

typedef enum tw_file_type {
    TW_FILE_UNKNOWN,
    TW_FILE_JSON, ///< An object, in UTF-8.
    TW_FILE_NAMB,
    TW_FILE_BANK,
    TW_FILE_AUDIO,
    TW_FILE_ZIP,
    TW_FILE_OTHER_ARCHIVE,
    TW_FILE_WEB_PAGE,
    TW_FILE_SERVER_ERROR,
    TW_FILE_LFS_POINTER,
    TW_FILE_UTF16,
    TW_FILE_RICH_TEXT,
    TW_FILE_APPLE_DOUBLE,
    TW_FILE_SHORTCUT,
    TW_FILE_TYPE_COUNT
} tw_file_type;

/// Leading white space is passed over.
tw_file_type tw_sniff(tw_bytes file);

/// Whether the text starts like a JSON object in UTF-8.
bool tw_starts_like_json(tw_bytes file);

/// Whether the first bytes are those of a type that tw_fail_wrong_type() has a name for.
bool tw_has_known_signature(tw_bytes file);

/// For a file that a reader has found not to be what it `wanted`, such as "an amp model": says what it is instead, and
/// what to do about it. Returns TW_ERR_UNKNOWN_FORMAT.
tw_status tw_fail_wrong_type(tw_bytes file, const char *wanted, tw_error *error);

#endif
