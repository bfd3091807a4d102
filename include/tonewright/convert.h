/// Writing a model in any of its formats, and its tensors as safetensors.
#ifndef TONEWRIGHT_CONVERT_H
#define TONEWRIGHT_CONVERT_H

#include <tonewright/model.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TW_ALL_SIZES (-1.0)

typedef struct tw_write_options {
    size_t size;
    tw_format format; ///< TW_FORMAT_NAMB by default.
    tw_layout layout; ///< TW_LAYOUT_ORIGINAL by default. One that is unsafe for the model is refused.
    /// Moves the weights of nested models from the JSON into the binary block of a TW_FORMAT_NAMB file. The file is
    /// much smaller and faster to load, but only Tonewright reads it. A model with none is written as usual.
    bool packed;
    /// From 0 to 1, writes only the size that plays at that quality, as a plain model. TW_ALL_SIZES by default.
    double quality;
    /// NULL, or a list of "KEY=VALUE" edits to the metadata that ends with NULL. An empty value removes the key.
    /// Levels and `gain` are numbers, `date` is YYYY-MM-DD with an optional THH:MM:SS, and all else is text.
    /// The numbers are edited in every size of a container too. An unknown key that the model lacks gives a warning.
    /// "sample_rate=N" fills in a missing rate, in nested models too. A model that states another keeps it, and warns.
    const char *const *set;
    tw_warning_fn on_warning; ///< Hears of anything that the file loses, or that other players will get wrong.
    void *context;            ///< Passed to `on_warning`.
    /// NULL, or the loudness to store for each size, in the order of tw_model_get_size(). Where the sizes share one
    /// set of metadata, it takes that of the largest that is written. `set` is applied afterwards.
    const double *loudnesses;
    size_t loudness_count;
} tw_write_options;

// clang-format off
#define TW_WRITE_OPTIONS_INIT \
    {sizeof(tw_write_options), TW_FORMAT_NAMB, TW_LAYOUT_ORIGINAL, false, TW_ALL_SIZES, NULL, NULL, NULL, NULL, 0}
// clang-format on

/// Encodes `model` and passes the bytes to `write`, with `destination` as its context. The same model and options
/// always give the same bytes. A format or layout that cannot hold the model gives TW_ERR_UNSUPPORTED, and nothing is
/// written unless the encoding succeeds. No pointer is kept. `options` and `error` may be NULL.
/// [any thread but the audio thread]
TW_API tw_status tw_model_write(const tw_model *model, const tw_write_options *options, tw_write_fn write,
                                void *destination, tw_error *error);

/// Like tw_model_write(), but writes a safetensors file with every tensor, named and shaped, as float32.
/// [any thread but the audio thread]
TW_API tw_status tw_model_export(const tw_model *model, tw_write_fn write, void *destination, tw_error *error);

#ifdef __cplusplus
}
#endif

#endif
