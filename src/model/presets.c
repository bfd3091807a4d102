#include "model/presets.h"

#include "base/numbers.h"

enum { A2_HEAD_KERNEL_SIZE = 16 };

typedef struct array_shape {
    size_t channels, head_kernel_size;
    const unsigned short *dilations; ///< The list ends at a 0.
} array_shape;

static const unsigned short TEN[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 0};
static const unsigned short SEVEN[] = {1, 2, 4, 8, 16, 32, 64, 0};
static const unsigned short THIRTEEN[] = {128, 256, 512, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 0};
static const unsigned short A2[] = {1,   3,   7, 17, 41, 101, 239, 1,  3,  7,   17,  41,
                                    101, 239, 1, 13, 1,  3,   7,   17, 41, 101, 239, 0};

static size_t kernel_size_at(const array_shape *shape, size_t layer)
{
    if (shape->dilations != A2) {
        return 3;
    }
    return layer == 14 || layer == 15 ? 15 : 6;
}

static bool array_matches(const tw_layer_array *array, const array_shape *shape, bool last)
{
    if (array->channels != shape->channels || !tw_array_is_plain(array, TW_UNGATED) || array->head.bias != last ||
        array->head.kernel_size != shape->head_kernel_size || array->head.dilation != 1) {
        return false;
    }
    for (size_t i = 0; i < array->layer_count; i++) {
        if (array->layers[i].dilation != shape->dilations[i] ||
            array->layers[i].kernel_size != kernel_size_at(shape, i)) {
            return false;
        }
    }
    return shape->dilations[array->layer_count] == 0;
}

static const char *wavenet_preset(const tw_wavenet *wavenet)
{
    static const struct {
        const char *name;
        size_t array_count;
        array_shape arrays[2];
    } presets[] = {
        {"A1 standard", 2, {{16, 1, TEN}, {8, 1, TEN}}},
        {"A1 lite", 2, {{12, 1, SEVEN}, {6, 1, THIRTEEN}}},
        {"A1 feather", 2, {{8, 1, SEVEN}, {4, 1, THIRTEEN}}},
        {"A1 nano", 2, {{4, 1, SEVEN}, {2, 1, THIRTEEN}}},
        {"A2 full", 1, {{8, A2_HEAD_KERNEL_SIZE, A2}}},
        {"A2 lite", 1, {{TW_A2_LITE_CHANNELS, A2_HEAD_KERNEL_SIZE, A2}}},
    };
    for (size_t i = 0; i < TW_COUNT_OF(presets); i++) {
        const size_t count = presets[i].array_count;
        bool matches =
            wavenet->array_count == count && wavenet->condition == NULL && wavenet->post_head.stage_count == 0;
        for (size_t array = 0; matches && array < count; array++) {
            matches = array_matches(&wavenet->arrays[array], &presets[i].arrays[array], array + 1 == count);
        }
        if (matches) {
            return presets[i].name;
        }
    }
    return NULL;
}

static const char *lstm_preset(const tw_lstm *lstm)
{
    static const struct {
        const char *name;
        tw_lstm shape;
    } presets[] = {
        {"LSTM standard", {1, 24}}, {"LSTM lite", {2, 8}}, {"LSTM feather", {1, 16}}, {"LSTM nano", {1, 12}}};
    for (size_t i = 0; i < TW_COUNT_OF(presets); i++) {
        if (lstm->layer_count == presets[i].shape.layer_count && lstm->hidden_size == presets[i].shape.hidden_size) {
            return presets[i].name;
        }
    }
    return NULL;
}

const char *tw_preset_name(const tw_network *network)
{
    if (network->inputs != 1 || network->outputs != 1) {
        return NULL;
    }
    if (network->architecture == TW_WAVENET) {
        return wavenet_preset(&network->wavenet);
    }
    return network->architecture == TW_LSTM ? lstm_preset(&network->lstm) : NULL;
}

bool tw_is_stock_a2(const tw_network *network)
{
    if (network->architecture != TW_WAVENET || network->wavenet.array_count != 1 || tw_preset_name(network) == NULL) {
        return false;
    }
    const tw_layer_array *array = &network->wavenet.arrays[0];
    bool stock = true;
    for (size_t i = 0; i < array->layer_count; i++) {
        const tw_activation *activation = &array->layers[i].activation;
        stock = stock && activation->kind == TW_LEAKY_RELU && activation->low_slope == TW_DEFAULT_SLOPE;
    }
    return stock;
}

bool tw_describe_a2_lite(tw_arena *arena, tw_network *network)
{
    const array_shape shape = {TW_A2_LITE_CHANNELS, A2_HEAD_KERNEL_SIZE, A2};
    const size_t layer_count = TW_COUNT_OF(A2) - 1;
    tw_layer_array *array = tw_arena_take(arena, 1, sizeof *array);
    tw_layer *layers = tw_arena_take(arena, layer_count, sizeof *layers);
    if (array == NULL || layers == NULL) {
        return false;
    }
    for (size_t i = 0; i < layer_count; i++) {
        layers[i] = (tw_layer){.kernel_size = kernel_size_at(&shape, i),
                               .dilation = A2[i],
                               .activation = {.kind = TW_LEAKY_RELU, .low_slope = TW_DEFAULT_SLOPE},
                               .gate_activation = {.kind = TW_SIGMOID}};
    }
    *array =
        (tw_layer_array){.inputs = 1,
                         .condition_size = 1,
                         .channels = shape.channels,
                         .bottleneck = shape.channels,
                         .conv_groups = 1,
                         .mixin_groups = 1,
                         .layer1x1 = {.active = true, .groups = 1},
                         .head = {.outputs = 1, .kernel_size = shape.head_kernel_size, .dilation = 1, .bias = true},
                         .layers = layers,
                         .layer_count = layer_count};
    *network = (tw_network){.architecture = TW_WAVENET,
                            .version = TW_CURRENT_VERSION,
                            .inputs = 1,
                            .outputs = 1,
                            .levels = TW_UNKNOWN_LEVELS,
                            .wavenet = {.arrays = array, .array_count = 1}};
    return true;
}
