#include "support/stock_models.h"

#include "support/random_parts.h"

const stock_shape stock_shapes[] = {
    {"A1 standard", STOCK_A1_STANDARD, 16, 0},
    {"A1 lite", STOCK_A1_SMALL, 12, 0},
    {"A1 feather", STOCK_A1_SMALL, 8, 0},
    {"A1 nano", STOCK_A1_SMALL, 4, 0},
    {"A2 full", STOCK_A2, 8, 0},
    {"A2 lite", STOCK_A2, 3, 0},
    {"LSTM standard", STOCK_LSTM, 24, 1},
    {"LSTM lite", STOCK_LSTM, 8, 2},
    {"LSTM feather", STOCK_LSTM, 16, 1},
    {0},
};

static const size_t TEN[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 0};
static const size_t SEVEN[] = {1, 2, 4, 8, 16, 32, 64, 0};
static const size_t THIRTEEN[] = {128, 256, 512, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 0};
static const size_t A2[] = {1, 3, 7, 17, 41, 101, 239, 1, 3, 7, 17, 41, 101, 239, 1, 13, 1, 3, 7, 17, 41, 101, 239, 0};

typedef struct array_shape {
    size_t inputs, channels, outputs;
    const size_t *dilations; ///< Up to a 0.
} array_shape;

static void add_array(const random_draft *draft, json_object *arrays, array_shape shape, double scale)
{
    const bool a2 = shape.dilations == A2;
    const size_t channels = shape.channels;
    json_object *array = json_object_new_object();
    json_object_array_add(arrays, array);
    random_put_size(array, "input_size", shape.inputs);
    random_put_size(array, "condition_size", 1);
    random_put_size(array, "channels", channels);
    random_put_text(array, "activation", a2 ? "LeakyReLU" : "Tanh");
    json_object *dilations = random_put_list(array, "dilations");
    json_object *kernel_sizes = random_put_list(array, "kernel_sizes");

    random_matrix(draft, channels, shape.inputs, scale);
    for (size_t layer = 0; shape.dilations[layer] > 0; layer++) {
        const size_t a2_taps = layer == 14 || layer == 15 ? 15 : 6;
        const size_t taps = a2 ? a2_taps : 3;
        random_append_size(dilations, shape.dilations[layer]);
        random_append_size(kernel_sizes, taps);
        random_matrix(draft, channels, channels * taps, scale);
        random_weights(draft, 2 * channels, -0.2 * scale, 0.2 * scale); // The bias and the mixin.
        random_matrix(draft, channels, channels, 0.3 * scale);
        random_weights(draft, channels, -0.05 * scale, 0.05 * scale);
    }

    const bool last = shape.outputs == 1;
    const size_t head_taps = a2 ? 16 : 1;
    json_object *head = random_put_object(array, "head");
    random_put_size(head, "out_channels", shape.outputs);
    random_put_size(head, "kernel_size", head_taps);
    random_put_flag(head, "bias", last);
    random_matrix(draft, shape.outputs, channels * head_taps, scale);
    random_weights(draft, last, -0.1 * scale, 0.1 * scale);
}

static void fill_wavenet(const random_draft *draft, const stock_shape *shape, double scale)
{
    json_object *arrays = random_put_list(draft->config, "layers");
    const size_t width = shape->width;
    if (shape->family == STOCK_A2) {
        add_array(draft, arrays, (array_shape){1, width, 1, A2}, scale);
    } else {
        const bool standard = shape->family == STOCK_A1_STANDARD;
        add_array(draft, arrays, (array_shape){1, width, width / 2, standard ? TEN : SEVEN}, scale);
        add_array(draft, arrays, (array_shape){width, width / 2, 1, standard ? TEN : THIRTEEN}, scale);
    }
    const double head_scale = 0.03125;
    random_put_number(draft->config, "head_scale", head_scale);
    json_object_array_add(draft->weights, json_object_new_double(head_scale));
}

static void fill_lstm(const random_draft *draft, const stock_shape *shape, double scale)
{
    const size_t hidden = shape->width;
    random_put_size(draft->config, "input_size", 1);
    random_put_size(draft->config, "hidden_size", hidden);
    random_put_size(draft->config, "num_layers", shape->layers);
    for (size_t layer = 0; layer < shape->layers; layer++) {
        random_matrix(draft, 4 * hidden, (layer == 0 ? 1 : hidden) + hidden, scale);
        random_weights(draft, 6 * hidden, -0.3 * scale, 0.3 * scale); // The biases and the first state.
    }
    random_matrix(draft, 1, hidden + 1, scale);
}

static json_object *new_model(const char *architecture)
{
    json_object *model = json_object_new_object();
    random_put_text(model, "version", "0.7.0");
    random_put_text(model, "architecture", architecture);
    random_put_size(model, "sample_rate", 48000);
    return model;
}

json_object *stock_model(const stock_shape *shape, double scale)
{
    json_object *model = new_model(shape->family == STOCK_LSTM ? "LSTM" : "WaveNet");
    random_draft draft = {.random = &(rng){shape->width}, .config = random_put_object(model, "config")};
    draft.weights = random_put_list(model, "weights");
    if (shape->family == STOCK_LSTM) {
        fill_lstm(&draft, shape, scale);
    } else {
        fill_wavenet(&draft, shape, scale);
    }
    return model;
}

json_object *stripped_stock_model(void)
{
    json_object *model = stock_model(&(stock_shape){"A2 lite", STOCK_A2, 3, 0}, 1);
    json_object *array =
        json_object_array_get_idx(json_object_object_get(json_object_object_get(model, "config"), "layers"), 0);
    json_object_object_del(array, "head");
    json_object_object_del(array, "activation");
    return model;
}
