// What an amp model is: a plain description, with every default filled in, whatever file format it came from.
// All of a network's pointers lead into the arena of the model that holds it.
#ifndef TW_MODEL_NETWORK_H
#define TW_MODEL_NETWORK_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct tw_network tw_network;

typedef enum tw_activation_kind {
    TW_TANH,
    TW_HARDTANH,
    TW_FASTTANH,
    TW_RELU,
    TW_LEAKY_RELU,
    TW_PRELU,
    TW_SIGMOID,
    TW_SILU,
    TW_HARDSWISH,
    TW_LEAKY_HARDTANH,
    TW_SOFTSIGN
} tw_activation_kind;

#define TW_DEFAULT_SLOPE 0.01F

typedef struct tw_activation {
    tw_activation_kind kind;
    float low_slope;             ///< Below 0 for the three ReLUs; below `low` for LeakyHardtanh.
    float low, high, high_slope; ///< LeakyHardtanh only.
    const float *slopes;         ///< PReLU only: one per channel in place of `low_slope`, or NULL.
    size_t slope_count;
} tw_activation;

typedef enum tw_gating { TW_UNGATED, TW_GATED, TW_BLENDED } tw_gating;

/// The places in a layer where the condition signal can scale and shift, in the order of their weights.
typedef enum tw_film_site {
    TW_FILM_BEFORE_CONV,
    TW_FILM_AFTER_CONV,
    TW_FILM_BEFORE_MIXIN,
    TW_FILM_AFTER_MIXIN,
    TW_FILM_BEFORE_ACTIVATION,
    TW_FILM_AFTER_ACTIVATION,
    TW_FILM_AFTER_LAYER1X1,
    TW_FILM_AFTER_HEAD1X1,
    TW_FILM_SITES
} tw_film_site;

typedef struct tw_film {
    bool active, shift;
    size_t groups;
} tw_film;

typedef struct tw_layer {
    size_t kernel_size, dilation;
    tw_gating gating;
    tw_activation activation;
    tw_activation gate_activation; ///< Unused in an ungated layer.
} tw_layer;

typedef struct tw_layer_array {
    size_t inputs, condition_size, channels, bottleneck;
    size_t conv_groups, mixin_groups;
    struct {
        bool active;
        size_t groups;
    } layer1x1;
    struct {
        bool active;
        size_t outputs, groups;
    } head1x1;
    struct {
        size_t outputs, kernel_size, dilation;
        bool bias;
    } head;
    tw_film films[TW_FILM_SITES];
    tw_layer *layers;
    size_t layer_count;
    size_t *slim_channels; ///< The widths that a slimmable array offers, rising.
    size_t slim_count;     ///< 0 if it is not slimmable.
} tw_layer_array;

/// The stages after a WaveNet's last array. Each is the activation, then a convolution.
typedef struct tw_post_head {
    size_t channels, outputs;
    size_t *kernel_sizes;
    size_t stage_count; ///< 0 if there is no such head.
    tw_activation activation;
} tw_post_head;

typedef struct tw_wavenet {
    tw_layer_array *arrays;
    size_t array_count;
    tw_post_head post_head;
    tw_network *condition; ///< NULL if the input itself is the condition signal.
} tw_wavenet;

typedef struct tw_lstm {
    size_t layer_count, hidden_size;
} tw_lstm;

typedef struct tw_convnet {
    size_t channels, groups;
    size_t *dilations;
    size_t block_count;
    bool batchnorm;
    tw_activation activation;
} tw_convnet;

typedef struct tw_linear {
    size_t taps;
    bool bias;
    /// The file has one response although its input and output counts differ, as the format once had it. The leading
    /// channels are filtered, and any further outputs are silent.
    bool old_layout;
} tw_linear;

typedef struct tw_container {
    tw_network *submodels;
    double *max_values; ///< Each submodel serves the qualities below its value.
    size_t count;
} tw_container;

/// Networks in series: each child's output is the next one's input.
typedef struct tw_sequential {
    tw_network *children;
    size_t count;
} tw_sequential;

typedef enum tw_architecture {
    TW_WAVENET,
    TW_LSTM,
    TW_CONVNET,
    TW_LINEAR,
    TW_CONTAINER,
    TW_SEQUENTIAL
} tw_architecture;

enum { TW_ARCHITECTURES = TW_SEQUENTIAL + 1, TW_ACTIVATION_KINDS = TW_SOFTSIGN + 1, TW_GATINGS = TW_BLENDED + 1 };

/// What a model's own metadata says of its levels, in dB and dBu. NaN if it does not say.
typedef struct tw_levels {
    double loudness, input_dbu, output_dbu;
} tw_levels;

/// Their keys in the metadata, in that order.
enum { TW_LEVELS = 3 };
extern const char *const tw_level_names[TW_LEVELS];

// clang-format off
#define TW_CURRENT_VERSION {0, 7, 0}
// clang-format on
#define TW_UNKNOWN_LEVELS ((tw_levels){(double)NAN, (double)NAN, (double)NAN})

struct tw_network {
    tw_architecture architecture;
    unsigned version[3]; ///< Of the `.nam` format.
    size_t inputs, outputs;
    double sample_rate; ///< 0 if unknown.
    tw_levels levels;
    union {
        tw_wavenet wavenet;
        tw_lstm lstm;
        tw_convnet convnet;
        tw_linear linear;
        tw_container container;
        tw_sequential sequential;
    };
    float *weights; ///< Its own, in the order of tw_tensors_walk(). Nested networks hold theirs.
    size_t weight_count;
};

/// The `.nam` format's name for a site, which errors and tensors are named by too.
const char *tw_film_site_name(tw_film_site site);

/// Rows that a FiLM's convolution produces: a factor for each row at its site, then as many shifts if it has them.
size_t tw_layer_film_outputs(const tw_layer_array *array, const tw_layer *layer, tw_film_site site);

/// Rows that a layer's convolution produces: the bottleneck, and as many again for a gate.
static inline size_t tw_layer_conv_outputs(const tw_layer_array *array, const tw_layer *layer)
{
    return layer->gating == TW_UNGATED ? array->bottleneck : 2 * array->bottleneck;
}

/// Rows of the sum that an array's layers add to and its head reads.
static inline size_t tw_array_sum_width(const tw_layer_array *array)
{
    return array->head1x1.active ? array->head1x1.outputs : array->bottleneck;
}

/// The slope below zero of one channel of a ReLU, LeakyReLU or PReLU.
static inline float tw_activation_slope(const tw_activation *activation, size_t channel)
{
    return activation->slopes != NULL ? activation->slopes[channel] : activation->low_slope;
}

/// The `.nam` format's names.
extern const char *const tw_architecture_names[TW_ARCHITECTURES];
extern const char *const tw_activation_names[TW_ACTIVATION_KINDS];
extern const char *const tw_gating_names[TW_GATINGS];

/// Whether all channels of a Linear model share one response and one bias. If not, each output has its own response
/// for each input.
static inline bool tw_linear_shares_response(const tw_network *network)
{
    return network->inputs == network->outputs || network->linear.old_layout;
}

/// How many multiply-adds take as long as one frame of a response of `taps` does.
size_t tw_response_work(size_t taps);

/// Whether a network only holds others, and has no weights of its own.
static inline bool tw_is_composite(const tw_network *network)
{
    return network->architecture == TW_CONTAINER || network->architecture == TW_SEQUENTIAL;
}

/// How many networks are directly inside this one: a container's submodels, a Sequential's children, or a WaveNet's
/// condition model.
size_t tw_nested_count(const tw_network *network);
tw_network *tw_nested(const tw_network *network, size_t index);

typedef struct tw_nested_name {
    char label[16]; ///< As tensors and byte spans have it: "submodels.1".
    char path[32];  ///< In its parent's JSON: "config.submodels[1].model".
} tw_nested_name;

tw_nested_name tw_nested_name_of(const tw_network *network, size_t index);

typedef struct tw_version_text {
    char text[36];
} tw_version_text;

/// Such as "0.5.4".
tw_version_text tw_version_text_of(const tw_network *network);

/// Whether `test` holds for the network, or for any network inside it.
bool tw_any_network(const tw_network *network, bool (*test)(const tw_network *));

/// The network's rate, or for a composite that has none, that of the networks inside it. 0 if it is unknown.
double tw_network_rate(const tw_network *network);

bool tw_is_slimmable_wavenet(const tw_network *network);

/// The weights of a network and of all those inside it.
size_t tw_total_weight_count(const tw_network *network);

/// Whether every layer has `gating` and a layer1x1, and there are no groups, bottleneck, head1x1 or FiLM.
bool tw_array_is_plain(const tw_layer_array *array, tw_gating gating);

bool tw_array_has_groups(const tw_layer_array *array);

#endif
