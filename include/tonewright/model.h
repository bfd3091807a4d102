/// Loading amp models from `.nam` and `.namb` files.
#ifndef TONEWRIGHT_MODEL_H
#define TONEWRIGHT_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <tonewright/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A checked amp model. It never changes, so any number of threads may read it at once.
typedef struct tw_model tw_model;

typedef struct tw_load_options {
    size_t size;
    bool strict;              ///< Refuse a NAMB v1 file that has no checksum (E1205), rather than warn of it.
    tw_warning_fn on_warning; ///< NULL drops the warnings.
    void *warning_context;    ///< Passed to `on_warning`.
} tw_load_options;

// clang-format off
#define TW_LOAD_OPTIONS_INIT {sizeof(tw_load_options), false, NULL, NULL}
// clang-format on

/// Loads the model at `path`. Its content, not its extension, decides the format.
/// On success the caller owns `*model`; on failure it is NULL and `*error` says why. `options` and `error` may be NULL.
/// [any thread but the audio thread]
TW_API tw_status tw_model_load_file(const char *path, const tw_load_options *options, tw_model **model,
                                    tw_error *error);

/// Like tw_model_load_file(), from `size` bytes. They need no alignment or terminator, and are not kept.
/// [any thread but the audio thread]
TW_API tw_status tw_model_load_memory(const void *data, size_t size, const tw_load_options *options, tw_model **model,
                                      tw_error *error);

/// Frees a model; NULL is allowed. Plans made from it stay valid.
/// [any thread but the audio thread, once no other call is using the model]
TW_API void tw_model_free(tw_model *model);

/// Returns the rate in Hz that the model was made for, or 0 if its file does not say. Such models are nearly always
/// made for 48000 Hz.
/// [any thread]
TW_API double tw_model_sample_rate(const tw_model *model);

/// Returns the samples in one frame of input: 1 for any ordinary amp model.
/// [any thread]
TW_API size_t tw_model_input_channels(const tw_model *model);

/// Returns the samples in one frame of output: 1 for any ordinary amp model.
/// [any thread]
TW_API size_t tw_model_output_channels(const tw_model *model);

#ifdef __cplusplus
}
#endif

#endif
