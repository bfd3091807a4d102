// Short ways to write and compare models in a test. Each fails the test if it cannot.
#ifndef TESTS_SUPPORT_CONVERT_H
#define TESTS_SUPPORT_CONVERT_H

#include "support/play.h"

#include <json.h>

/// The caller frees `data`, which has a NUL after its `size` bytes.
typedef struct written {
    uint8_t *data;
    size_t size;
} written;

/// A tw_write_fn that adds to a `written`.
bool collect_bytes(void *context, const void *data, size_t size);

/// A tw_write_fn that always fails.
bool refuse_bytes(void *context, const void *data, size_t size);

/// Takes only strict JSON in UTF-8. The caller releases the result.
json_object *parse_standard_json(const void *text, size_t size);

/// Default options for `format`, which record warnings in `log` unless it is NULL.
tw_write_options options_for(tw_format format, warning_log *log);

written write_model(const tw_model *model, tw_write_options options);

/// Writes the model, and loads the result strictly. Only what the model itself holds may give a warning.
tw_model *converted(const tw_model *model, tw_write_options options);

/// Writes the model as a .nam, and parses that as standard JSON. The caller releases it.
json_object *as_json(const tw_model *model, warning_log *log);

typedef struct differences {
    size_t of_kind[TW_DIFFERENCE_TENSOR + 1];
    char listing[1024]; ///< "name: a -> b" on a line for each, as far as they fit.
    tw_difference last; ///< Its numbers only.
} differences;

differences differences_between(const tw_model *a, const tw_model *b);

/// Fails unless the configs and tensors are the same and the weights have the same bits, and the metadata too if asked.
void assert_same_model(const tw_model *a, const tw_model *b, bool metadata_too);

#endif
