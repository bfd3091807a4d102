// Parsing JSON within limits.
#ifndef TW_JSON_PARSE_H
#define TW_JSON_PARSE_H

#include "json/read.h"

tw_status tw_json_check_size(size_t bytes, tw_error *error);

/// Counts values by their commas. That includes any in strings, so it errs on the safe side.
size_t tw_json_count_values(tw_bytes text);

/// Checks the limit on a text that has `total` values, of which json-c is to parse `parsed`.
tw_status tw_json_check_value_count(size_t total, size_t parsed, tw_error *error);

/// Checks the limits on bytes, values and structures.
tw_status tw_json_check_bounds(tw_bytes text, tw_error *error);

/// Parses the first value in `text`, which must be an object, and ignores what follows. `file_offset` is where `text`
/// lies in its file. On success the caller releases `*root` with json_object_put().
tw_status tw_json_parse(tw_bytes text, size_t file_offset, json_object **root, tw_error *error);

#endif
