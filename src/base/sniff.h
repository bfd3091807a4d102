// Naming the files that people pick or download by mistake.
#ifndef TW_BASE_SNIFF_H
#define TW_BASE_SNIFF_H

#include "base/bytes.h"
#include "base/error.h"

/// Whether the text starts like a JSON object in UTF-8.
bool tw_starts_like_json(tw_bytes file);

/// Whether the first bytes are those of a kind of file that tw_fail_stranger() has a name for.
bool tw_has_known_signature(tw_bytes file);

/// For a file that a reader has found not to be what it `wanted`, such as "an amp model": says what it is instead, and
/// what to do about it. Returns TW_ERR_UNKNOWN_FORMAT.
tw_status tw_fail_stranger(tw_bytes file, const char *wanted, tw_error *error);

#endif
