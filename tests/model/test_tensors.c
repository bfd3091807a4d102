// The tensor walk against the published weight counts of the stock models.
#include "model/tensors.h"
#include "support/test.h"

static tw_layer_array plain_array(size_t inputs, size_t channels, size_t head, tw_layer *layers, size_t count)
{
    return (tw_layer_array){.inputs = inputs,
                            .condition_size = 1,
                            .channels = channels,
                            .bottleneck = channels,
                            .conv_groups = 1,
                            .mixin_groups = 1,
                            .layer1x1 = {true, 1},
                            .head = {head, 1, 1, head == 1},
                            .layers = layers,
                            .layer_count = count};
}

static uint64_t a1_weights(size_t first, size_t second, size_t first_layers)
{
    tw_layer layers[20];
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        layers[i] = (tw_layer){.kernel_size = 3, .dilation = 1};
    }
    tw_layer_array arrays[] = {plain_array(1, first, second, layers, first_layers),
                               plain_array(first, second, 1, layers, 20 - first_layers)};
    return tw_tensors_walk(&(tw_network){.architecture = TW_WAVENET, .wavenet = {.arrays = arrays, .array_count = 2}},
                           NULL, NULL);
}

static uint64_t a2_weights(size_t channels)
{
    tw_layer layers[23];
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        layers[i] = (tw_layer){.kernel_size = i == 14 || i == 15 ? 15 : 6, .dilation = 1};
    }
    tw_layer_array array = plain_array(1, channels, 1, layers, COUNT_OF(layers));
    array.head.kernel_size = 16;
    return tw_tensors_walk(&(tw_network){.architecture = TW_WAVENET, .wavenet = {.arrays = &array, .array_count = 1}},
                           NULL, NULL);
}

static tw_network lstm(size_t layers, size_t hidden)
{
    return (tw_network){.architecture = TW_LSTM, .inputs = 1, .outputs = 1, .lstm = {layers, hidden}};
}

static void stock_models_have_their_weight_counts(void **state)
{
    (void)state;
    assert_int_equal(a1_weights(16, 8, 10), 13802);
    assert_int_equal(a1_weights(12, 6, 7), 6554);
    assert_int_equal(a1_weights(8, 4, 7), 3026);
    assert_int_equal(a1_weights(4, 2, 7), 842);
    assert_int_equal(a2_weights(3), 1871);
    assert_int_equal(a2_weights(8), 12146);
    const tw_network standard = lstm(1, 24);
    const tw_network lite = lstm(2, 8);
    assert_int_equal(tw_tensors_walk(&standard, NULL, NULL), 2569);
    assert_int_equal(tw_tensors_walk(&lite, NULL, NULL), 905);
}

static void tensors_are_named_and_tile_the_weights(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        uint64_t offset;
    } expected[] = {
        {"layers.0.gates.weight", 0},  {"layers.0.gates.bias", 24}, {"layers.0.initial_hidden", 32},
        {"layers.0.initial_cell", 34}, {"head.weight", 36},         {"head.bias", 38},
    };
    const tw_network network = lstm(1, 2);
    tw_arena arena = {0};
    size_t count = 0;
    const tw_tensor *tensors = tw_tensors_list(&network, &arena, &count);
    assert_int_equal(count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const tw_tensor_name name = tw_tensor_name_of("", &tensors[i]);
        assert_string_equal(name.text, expected[i].name);
        assert_int_equal(tensors[i].offset, expected[i].offset);
    }
    tw_arena_free(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stock_models_have_their_weight_counts),
        cmocka_unit_test(tensors_are_named_and_tile_the_weights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
