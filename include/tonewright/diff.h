/// Comparing two models by what they mean, whatever their formats and spellings.
#ifndef TONEWRIGHT_DIFF_H
#define TONEWRIGHT_DIFF_H

#include <tonewright/model.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tw_difference_kind {
    TW_DIFFERENCE_CONFIG = 0,   ///< The architecture, its config, or the sample rate.
    TW_DIFFERENCE_METADATA = 1, ///< The metadata, the version, or a key of unknown meaning beside them.
    TW_DIFFERENCE_TENSOR = 2
} tw_difference_kind;

typedef struct tw_difference {
    tw_difference_kind kind;
    const char *name; ///< A JSON path, or a tensor's name as tw_model_export() gives it.
    /// The value in each model as JSON, or a tensor's shape. NULL in a model that lacks it.
    const char *a, *b;
    /// For a tensor of the same shape in both: how many of its values differ, and by how much at most. Otherwise 0.
    uint64_t changed, count;
    double largest_change;
} tw_difference;

/// Receives a difference, which is valid, strings and all, until the function returns.
typedef void (*tw_difference_fn)(void *context, const tw_difference *difference);

/// Reports each difference, in the order of their kinds. If it reports none, the models are the same.
/// `error` may be NULL.
/// [any thread but the audio thread]
TW_API tw_status tw_model_diff(const tw_model *a, const tw_model *b, tw_difference_fn on_difference, void *context,
                               tw_error *error);

#ifdef __cplusplus
}
#endif

#endif
