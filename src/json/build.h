// Building and editing JSON trees. If memory runs out, `*failed` is set and the tree stays safe to use and to free, so
// a caller checks once at the end.
#ifndef TW_JSON_BUILD_H
#define TW_JSON_BUILD_H

#include "json/read.h"

/// Gives `value` to `object`, in the place of any that `key` has. Returns it, or NULL if that failed.
json_object *tw_json_put(bool *failed, json_object *object, const char *key, json_object *value);

/// Like tw_json_put(), but adds a reference to `value` instead of taking ownership. It may be null.
void tw_json_share(bool *failed, json_object *object, const char *key, json_object *value);

/// Gives `value` to the end of `list`. Returns it, or NULL if that failed.
json_object *tw_json_push(bool *failed, json_object *list, json_object *value);

// These return NULL if memory ran out. Numbers print with the fewest digits.
json_object *tw_json_new_size(size_t size);
json_object *tw_json_new_float(float number);
json_object *tw_json_new_double(double number);
json_object *tw_json_new_floats(const float *numbers, size_t count);

/// These return text that lives as long as `value`, or NULL if memory ran out. The first is compact.
const char *tw_json_text(json_object *value);
const char *tw_json_indented_text(json_object *value);

/// Returns a copy that any JSON parser accepts, which json-c's input need not be. NaN and infinity become null, and
/// bytes that are not UTF-8 are taken as Latin-1, each with a warning.
json_object *tw_json_standard_copy(bool *failed, json_object *value, const char *key, const tw_warnings *warnings);

#endif
