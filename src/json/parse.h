// Parsing JSON within limits.
#ifndef TW_JSON_PARSE_H
#define TW_JSON_PARSE_H

#include "json/read.h"

// Each checks one limit.
tw_status tw_json_check_size(size_t bytes, tw_error *error);
tw_status tw_json_check_value_count(size_t count, tw_error *error);

/// Checks the limits on bytes, values and structures.
tw_status tw_json_check_bounds(tw_bytes text, tw_error *error);

/// Parses the first value in `text`, which must be an object, and ignores what follows. `file_offset` is where `text`
/// lies in its file. On success the caller releases `*root` with json_object_put().
tw_status tw_json_parse(tw_bytes text, size_t file_offset, json_object **root, tw_error *error);

#endif
