/// Describing a model.
#ifndef TONEWRIGHT_INFO_H
#define TONEWRIGHT_INFO_H

#include <tonewright/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The strings are UTF-8 and belong to the model.
typedef struct tw_model_info {
    size_t size;
    tw_format format; ///< Of the file that it was loaded from.
    tw_layout layout;
    bool packed; ///< See tw_write_options.
    const char *version;
    const char *architecture;   ///< As `.nam` names it, such as "WaveNet".
    size_t weight_count;        ///< Those of nested models included.
    size_t nested_weight_count; ///< Of the models inside it.

    /// NULL if unknown. These and the levels come from the outermost model, or failing that its largest submodel.
    const char *name, *modeled_by, *gear_make, *gear_model, *gear_type, *tone_type;
    /// In dB and dBu, or NaN if unknown.
    double loudness, input_level_dbu, output_level_dbu;
    /// All of the outermost model's metadata as valid JSON: an object, or "null". The core library has only "null".
    const char *metadata_json;
} tw_model_info;

/// One size of a model. Most models have only one. The strings are static, or inside the struct.
typedef struct tw_size_info {
    size_t size;
    const char *architecture; ///< Never a container.
    const char *preset;       ///< The stock shape that it has, such as "A1 standard", or NULL.
    /// Channels of each layer array ("16/8"), an LSTM's layers and units ("2x8"), a Sequential's children
    /// ("A2 full + Linear 2048 taps"), and so on.
    char shape[64];
    uint64_t weight_count;
    uint64_t receptive_field; ///< How many samples the output depends on; 0 if an LSTM makes that unbounded.
    uint64_t multiply_adds;   ///< In its convolutions, for one frame.
    double next_quality;      ///< The lowest quality that gives a larger size. Above 1 if this is the largest.
    /// The levels that a rig goes by at this size, in dB and dBu, or NaN if unknown.
    double loudness, input_level_dbu, output_level_dbu;
    /// A guide to its CPU cost: `multiply_adds`, with a long Linear response counted as what its FFT takes instead.
    uint64_t work;
} tw_size_info;

// clang-format off
#define TW_MODEL_INFO_INIT {sizeof(tw_model_info), TW_FORMAT_NAMB, TW_LAYOUT_ORIGINAL, false, NULL, NULL, 0, 0, \
                            NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, NULL}
#define TW_SIZE_INFO_INIT {sizeof(tw_size_info), NULL, NULL, "", 0, 0, 0, 0, 0, 0, 0, 0}
// clang-format on

/// Fills `*info`. It fails only on a NULL pointer or a struct without its size. `error` may be NULL.
/// [any thread]
TW_API tw_status tw_model_get_info(const tw_model *model, tw_model_info *info, tw_error *error);

/// Describes the size that plays at `quality`. To list all sizes, start at 0 and follow `next_quality`. For a size that
/// cannot be played it gives TW_ERR_UNSUPPORTED, and fills only `next_quality` and the levels. `error` may be NULL.
/// [any thread but the audio thread]
TW_API tw_status tw_model_get_size(const tw_model *model, double quality, tw_size_info *info, tw_error *error);

#ifdef __cplusplus
}
#endif

#endif
