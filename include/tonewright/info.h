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

typedef enum tw_stage_kind {
    TW_STAGE_LAYER_ARRAY = 0, ///< Of a WaveNet.
    TW_STAGE_HEAD = 1,        ///< The convolutions that may follow a WaveNet's last layer array.
    TW_STAGE_CONVNET = 2,
    TW_STAGE_LSTM = 3,
    TW_STAGE_FILTER = 4 ///< A Linear model.
} tw_stage_kind;

/// One box in a block diagram of a model. What does not apply to its kind is 0, false or NULL. The struct may gain
/// members, and its kinds values.
typedef struct tw_stage_info {
    tw_stage_kind kind;
    size_t depth;           ///< 0 in the model itself, 1 in a condition model, 2 in that one's, and so on.
    size_t index, count;    ///< Its place in its series of stages, and how many that has.
    size_t inputs, outputs; ///< Channels. The outputs of a layer array are those of its head.
    size_t channels;        ///< Inside it. For an LSTM, the units of a layer.
    size_t layer_count;
    const size_t *kernel_sizes, *dilations; ///< One for each layer.
    const char *const *activations;         ///< Each that its layers use, once, as `.nam` names it.
    size_t activation_count;
    bool gated, blended, grouped, batchnorm; ///< Whether any of its layers is so.

    size_t array_index; ///< Of a layer array, in its WaveNet.
    size_t bottleneck, head_inputs;
    size_t film_count; ///< The places in each layer that have FiLM.

    const float *taps; ///< A filter's impulse response, from its first input to its first output.
    size_t tap_count;
    bool bias; ///< Whether a filter adds one.
} tw_stage_info;

/// `stage`, and all that it points to, is valid until the function returns.
typedef void (*tw_stage_fn)(void *context, const tw_stage_info *stage);

/// Passes `on_stage` the stages of the size that plays at `quality`, from input to output; a Sequential's children make
/// one series. The series of each condition model follows the series that it steers. A failure comes before any stage,
/// and is TW_ERR_UNSUPPORTED for a size that cannot be played. `error` may be NULL.
/// [any thread but the audio thread]
TW_API tw_status tw_model_walk_stages(const tw_model *model, double quality, tw_stage_fn on_stage, void *context,
                                      tw_error *error);

/// The struct may gain members.
typedef struct tw_tensor_info {
    const char *name; ///< As tw_model_export() has it, such as "submodels.1.arrays.0.layers.3.conv.weight".
    size_t rank;
    const size_t *shape; ///< `rank` lengths: of the outputs, then of the inputs, then of the taps.
    const float *values; ///< In row-major order. They belong to the model, and live as long.
} tw_tensor_info;

/// `tensor`, its name and its shape are valid until the function returns.
typedef void (*tw_tensor_fn)(void *context, const tw_tensor_info *tensor);

/// Passes `on_tensor` each of the model's tensors in the order of a `.nam`'s weights, then those of each model inside
/// it. It allocates nothing, and does nothing if the model or the function is NULL.
/// [any thread but the audio thread]
TW_API void tw_model_walk_tensors(const tw_model *model, tw_tensor_fn on_tensor, void *context);

#ifdef __cplusplus
}
#endif

#endif
