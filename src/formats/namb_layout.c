#include "formats/namb_layout.h"

#include "base/numbers.h"
#include "formats/json.h"
#include "model/tensors.h"

#include <inttypes.h>

/// Moves floats from the stored order to the original one. With no `weights` it only counts.
typedef struct unpacker {
    tw_bytes block;
    float *weights;
    uint64_t stored, restored;
} unpacker;

/// Unpacks a tensor `[rows][columns][taps]` that is stored as `[rows / lanes][taps][columns][lanes]`, its last group of
/// rows padded. Every layout is made of this: with a lane for each row it is a transposition.
static void unpack(unpacker *at, size_t rows, size_t columns, size_t taps, size_t lanes)
{
    for (size_t row = 0; at->weights != NULL && row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            for (size_t tap = 0; tap < taps; tap++) {
                const size_t index = ((row / lanes * taps + tap) * columns + column) * lanes + row % lanes;
                at->weights[at->restored + (row * columns + column) * taps + tap] =
                    tw_bytes_f32(at->block, ((size_t)at->stored + index) * sizeof(float));
            }
        }
    }
    at->stored += (uint64_t)tw_round_up(rows, lanes) * columns * taps;
    at->restored += (uint64_t)rows * columns * taps;
}

static void unpack_transposed(unpacker *at, size_t rows, size_t columns)
{
    unpack(at, rows, columns, 1, rows);
}

static void unpack_unchanged(unpacker *at, size_t count)
{
    for (size_t i = 0; at->weights != NULL && i < count; i++) {
        at->weights[at->restored + i] = tw_bytes_f32(at->block, ((size_t)at->stored + i) * sizeof(float));
    }
    at->stored += count;
    at->restored += count;
}

static void unpack_gate_major(void *context, const tw_tensor *tensor)
{
    if (tensor->role == TW_ROLE_GATES && !tensor->is_bias) {
        unpack(context, tensor->rows, tensor->columns, 1, tensor->rows / 4);
    } else {
        unpack_unchanged(context, (size_t)tw_tensor_size(tensor));
    }
}

/// The layout is defined by its encoder's walk, which is not the model's: it sees only the legacy keys, assumes these
/// defaults for the others, and takes a gated layer's mixin as half its size. It only permutes and pads, so undoing
/// that very walk restores any file.
static void unpack_interleaved_array(unpacker *at, const tw_layer_array *array, const json_object *keys)
{
    const json_object *kernel_size = tw_json_member(keys, "kernel_size");
    const size_t taps = kernel_size != NULL ? array->layers[0].kernel_size : 3;
    const bool legacy_head = tw_json_member(keys, "head") == NULL;
    const size_t head_size = legacy_head ? array->head.outputs : 8;
    const size_t channels = array->channels;
    const size_t conv_outputs = json_object_get_boolean(tw_json_member(keys, "gated")) ? 2 * channels : channels;

    unpack_transposed(at, channels, array->inputs);
    for (size_t layer = 0; layer < array->layer_count; layer++) {
        unpack(at, conv_outputs, channels, taps, 4);
        unpack_unchanged(at, conv_outputs);
        unpack_transposed(at, channels, array->condition_size);
        unpack_transposed(at, channels, channels);
        unpack_unchanged(at, channels);
    }
    unpack_transposed(at, head_size, channels);
    unpack_unchanged(at, legacy_head && array->head.bias ? head_size : 0);
}

/// Unpacks the part of the block that the layout rearranges. What follows it is unchanged.
static void unpack_rearranged(unpacker *at, tw_namb_layout layout, const json_object *config, const tw_network *network)
{
    if (layout == TW_NAMB_GATE_MAJOR && network->architecture == TW_LSTM) {
        tw_tensors_walk(network, unpack_gate_major, at);
    }
    if (layout == TW_NAMB_INTERLEAVED4 && network->architecture == TW_WAVENET) {
        const json_object *arrays = tw_json_member(config, "layers");
        for (size_t i = 0; i < network->wavenet.array_count; i++) {
            unpack_interleaved_array(at, &network->wavenet.arrays[i], json_object_array_get_idx(arrays, i));
        }
    }
}

tw_status tw_namb_read_weights(const tw_reader *reader, tw_bytes block, tw_namb_layout layout,
                               const json_object *config, tw_network *network)
{
    const size_t stored = block.size / sizeof(float);
    unpacker counted = {block, NULL, 0, 0};
    unpack_rearranged(&counted, layout, config, network);
    if (counted.stored > stored) {
        const uint64_t needed = tw_tensors_walk(network, NULL, NULL) + (counted.stored - counted.restored);
        return TW_FAIL_KEY(reader->error, TW_ERR_INVALID, "weights",
                           "the config needs %" PRIu64 " weights in this layout, but the file has %zu",
                           needed > counted.stored ? needed : counted.stored, stored);
    }
    const size_t unchanged = stored - (size_t)counted.stored;
    network->weight_count = (size_t)counted.restored + unchanged;
    network->weights = tw_arena_take(reader->arena, network->weight_count, sizeof(float));
    if (network->weights == NULL) {
        return TW_FAIL_MEMORY(reader->error);
    }
    unpacker at = {block, network->weights, 0, 0};
    unpack_rearranged(&at, layout, config, network);
    unpack_unchanged(&at, unchanged);
    return TW_OK;
}
