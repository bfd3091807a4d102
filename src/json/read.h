// Taking typed values from JSON. A null counts as absent everywhere.
#ifndef TW_JSON_READ_H
#define TW_JSON_READ_H

#include "base/arena.h"
#include "base/bytes.h"
#include "base/error.h"

#include <json.h>

/// Returns NULL if the key is absent or null, or if `object` is no object.
json_object *tw_json_member(const json_object *object, const char *key);

/// Returns NULL if the index is past the end, or if `list` is no list.
json_object *tw_json_item(const json_object *list, size_t index);

/// Returns 0 if `list` is no list.
size_t tw_json_length(const json_object *list);

bool tw_json_is_number(const json_object *value);

/// Fails, saying what `value` is instead, unless it has `type`. For json_type_double, integers pass too.
tw_status tw_json_expect(const json_object *value, json_type type, tw_error *error);

/// Takes a whole number from `low` to `limit`, whether it is written 3 or 3.0.
tw_status tw_json_to_size(const json_object *value, size_t low, size_t limit, size_t *size, tw_error *error);

/// Returns the index of the string `value` in `names`, or fails and lists them. `what` says what they are names of.
tw_status tw_json_to_choice(json_object *value, const char *what, const char *const *names, size_t count, size_t *index,
                            tw_error *error);

// The rest read a member of `object`, and put its key in the error's path. If an optional member is absent, they leave
// the result as it was, so the caller sets the default first.
typedef enum tw_presence { TW_OPTIONAL, TW_REQUIRED } tw_presence;

tw_status tw_json_get(const json_object *object, const char *key, tw_presence presence, json_type type,
                      json_object **value, tw_error *error);
tw_status tw_json_bool(const json_object *object, const char *key, tw_presence presence, bool *flag, tw_error *error);

/// A finite number.
tw_status tw_json_double(const json_object *object, const char *key, tw_presence presence, double *number,
                         tw_error *error);

/// An optional number that is finite as a float.
tw_status tw_json_float(const json_object *object, const char *key, float *number, tw_error *error);

/// A whole number from 1 to `limit`.
tw_status tw_json_size(const json_object *object, const char *key, tw_presence presence, size_t limit, size_t *size,
                       tw_error *error);

/// A required list of 1 to `limit` items.
tw_status tw_json_list(const json_object *object, const char *key, size_t limit, json_object **list, size_t *count,
                       tw_error *error);

/// A required list of 1 to `count_limit` whole numbers, each from 1 to `size_limit`.
tw_status tw_json_sizes(const json_object *object, const char *key, size_t count_limit, size_t size_limit,
                        tw_arena *arena, size_t **sizes, size_t *count, tw_error *error);

/// A required list of numbers, which may be empty. Each is rounded from a double, and must be finite as a float.
tw_status tw_json_floats(const json_object *object, const char *key, tw_arena *arena, float **numbers, size_t *count,
                         tw_error *error);

#endif
