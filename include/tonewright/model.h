/// Loading amp models from `.nam` and `.namb` files.
#ifndef TONEWRIGHT_MODEL_H
#define TONEWRIGHT_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <tonewright/common.h>
#include <tonewright/memory.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The rate at which to play a model whose file states none: nearly all of those were made for it.
#define TW_ASSUMED_RATE 48000

/// The longest response of a Linear model.
#define TW_MAX_LINEAR_TAPS (1 << 22)

/// A checked amp model. It never changes, so any number of threads may read it at once.
typedef struct tw_model tw_model;

typedef enum tw_format {
    TW_FORMAT_NAMB = 0, ///< Version 2.
    TW_FORMAT_NAMB_V1 = 1,
    TW_FORMAT_TONE3000 = 2, ///< TONE3000's unrelated format, whose files also end in `.namb`.
    TW_FORMAT_NAM = 3,
    TW_FORMAT_PEDAL_A2 = 4 ///< The weights of an A2 lite and nothing else, as Daisy pedals load them; a `.namb` too.
} tw_format;

/// The order of the weights in a file. Only TW_FORMAT_NAMB has any but the original.
typedef enum tw_layout {
    TW_LAYOUT_ORIGINAL = 0,
    TW_LAYOUT_GATE_MAJOR = 1,   ///< For LSTMs.
    TW_LAYOUT_INTERLEAVED4 = 2, ///< For WaveNets.
    TW_LAYOUT_AUTO = 256        ///< For writing: one of the last two where that is safe, or else the original.
} tw_layout;

typedef struct tw_load_options {
    size_t size;
    bool strict;              ///< Refuse a NAMB v1 file that has no checksum (E1205), rather than warn of it.
    tw_warning_fn on_warning; ///< NULL drops the warnings.
    tw_span_fn on_span;       ///< If not NULL, is told the layout of a `.namb`, as far as the file parses.
    void *context;            ///< Passed to both.
    /// Holds the model. NULL means malloc(), which the core library lacks. Parsing JSON always uses malloc() too.
    const tw_allocator *allocator;
} tw_load_options;

// clang-format off
#define TW_LOAD_OPTIONS_INIT {sizeof(tw_load_options), false, NULL, NULL, NULL, NULL}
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

/// Makes a Linear model with one input from an impulse response: one or two `channels`, each of `frames` samples, and
/// each the response of one output. No gain is applied, and the samples are not kept.
/// On success the caller owns `*model`; on failure it is NULL and `*error` says why. `error` may be NULL.
/// [any thread but the audio thread]
TW_API tw_status tw_model_from_impulse(const float *const *samples, size_t channels, size_t frames, double sample_rate,
                                       tw_model **model, tw_error *error);

/// Frees a model; NULL is allowed. Plans made from it stay valid.
/// [any thread but the audio thread, once no other call is using the model]
TW_API void tw_model_free(tw_model *model);

/// Returns the rate in Hz that the model was made for, or 0 if its file does not say; see TW_ASSUMED_RATE.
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
