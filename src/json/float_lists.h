// Long lists of numbers, which go straight between text and floats. json-c would build an object for each number.
#ifndef TW_JSON_FLOAT_LISTS_H
#define TW_JSON_FLOAT_LISTS_H

#include "json/read.h"

typedef struct tw_float_lists tw_float_lists;

/// Calls tw_json_keep_floats() on each object in `root` whose list is to be read as floats.
typedef void tw_choose_lists_fn(tw_float_lists *lists, const json_object *root);

/// Like tw_json_parse(), with the same tree and the same errors, except for the lists named `key` that `choose` picks.
/// Only tw_json_floats() can read those. `key` must be lower-case ASCII letters.
tw_status tw_json_parse_with_floats(tw_bytes text, size_t file_offset, const char *key, tw_choose_lists_fn *choose,
                                    json_object **root, tw_error *error);

/// Picks the list in `object`, if it has one. Call it at most once for each object.
void tw_json_keep_floats(tw_float_lists *lists, const json_object *object);

/// Returns a list that is good only for printing, or NULL if memory ran out. It borrows `floats`, which must be finite.
json_object *tw_json_new_float_view(const float *floats, size_t count);

#endif
