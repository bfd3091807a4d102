#include "formats/namb/layout.h"

#include "base/numbers.h"
#include "model/old_linear.h"
#include "model/tensors.h"
#include "json/read.h"

#include <inttypes.h>

/// Moves floats between their original order and the stored one. With no `to` it only counts.
typedef struct mover {
    const float *from;
    float *to;
    bool storing;
    uint64_t original, stored;
} mover;

/// Moves a tensor `[rows][columns][taps]` that is stored as `[rows / lanes][taps][columns][lanes]`, its last group of
/// rows padded. Every layout is made of this: with a lane for each row it is a transposition.
static void move(mover *at, size_t rows, size_t columns, size_t taps, size_t lanes)
{
    for (size_t row = 0; at->to != NULL && row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            for (size_t tap = 0; tap < taps; tap++) {
                const uint64_t original = at->original + (row * columns + column) * taps + tap;
                const uint64_t stored =
                    at->stored + ((row / lanes * taps + tap) * columns + column) * lanes + row % lanes;
                at->to[at->storing ? stored : original] = at->from[at->storing ? original : stored];
            }
        }
    }
    at->stored += (uint64_t)tw_round_up(rows, lanes) * columns * taps;
    at->original += (uint64_t)rows * columns * taps;
}

static void move_transposed(mover *at, size_t rows, size_t columns)
{
    move(at, rows, columns, 1, rows);
}

static void move_unchanged(mover *at, size_t count)
{
    move(at, 1, count, 1, 1);
}

static void move_gate_major(void *context, const tw_tensor *tensor)
{
    if (tensor->role == TW_ROLE_GATES && !tensor->is_bias) {
        move(context, tensor->rows, tensor->columns, 1, tensor->rows / 4);
    } else {
        move_unchanged(context, (size_t)tw_tensor_size(tensor));
    }
}

/// The layout is defined by its encoder's walk, which is not the model's: it sees only the legacy keys, assumes these
/// defaults for the others, and takes a gated layer's mixin as half its size. It only permutes and pads, so undoing
/// that very walk restores any file.
static void move_interleaved_array(mover *at, const tw_layer_array *array, const json_object *keys)
{
    const size_t taps = tw_json_member(keys, "kernel_size") != NULL ? array->layers[0].kernel_size : 3;
    const bool legacy_head = tw_json_member(keys, "head") == NULL;
    const size_t head_size = legacy_head ? array->head.outputs : 8;
    const size_t channels = array->channels;
    const size_t conv_outputs = json_object_get_boolean(tw_json_member(keys, "gated")) ? 2 * channels : channels;

    move_transposed(at, channels, array->inputs);
    for (size_t layer = 0; layer < array->layer_count; layer++) {
        move(at, conv_outputs, channels, taps, 4);
        move_unchanged(at, conv_outputs);
        move_transposed(at, channels, array->condition_size);
        move_transposed(at, channels, channels);
        move_unchanged(at, channels);
    }
    move_transposed(at, head_size, channels);
    move_unchanged(at, legacy_head && array->head.bias ? head_size : 0);
}

/// Moves the weights that the layout rearranges. Those that follow are unchanged.
static mover move_rearranged(mover at, tw_layout layout, const json_object *config, const tw_network *network)
{
    if (layout == TW_LAYOUT_GATE_MAJOR && network->architecture == TW_LSTM) {
        tw_tensors_walk(network, move_gate_major, &at);
    }
    if (layout == TW_LAYOUT_INTERLEAVED4 && network->architecture == TW_WAVENET) {
        const json_object *arrays = tw_json_member(config, "layers");
        for (size_t i = 0; i < network->wavenet.array_count; i++) {
            move_interleaved_array(&at, &network->wavenet.arrays[i], tw_json_item(arrays, i));
        }
    }
    return at;
}

/// Whether the encoder's walk stays in step with the tensors.
static bool walk_follows_tensors(const json_object *config, const tw_wavenet *wavenet)
{
    bool follows = true;
    for (size_t i = 0; i < wavenet->array_count; i++) {
        const json_object *keys = tw_json_item(tw_json_member(config, "layers"), i);
        follows = follows && tw_array_is_plain(&wavenet->arrays[i], TW_UNGATED) &&
                  tw_json_member(keys, "kernel_size") != NULL && tw_json_member(keys, "head") == NULL;
    }
    return follows;
}

bool tw_layout_report_tensors(tw_spans *spans, tw_weight_block block, tw_layout layout, const json_object *config,
                              const tw_network *network)
{
    const bool interleaved = layout == TW_LAYOUT_INTERLEAVED4 && network->architecture == TW_WAVENET;
    if (interleaved && !walk_follows_tensors(config, &network->wavenet)) {
        return false;
    }
    tw_weights_report_tensors(spans, block, network, interleaved ? 4 : 1);
    return true;
}

uint64_t tw_layout_stored_count(tw_layout layout, const json_object *config, const tw_network *network)
{
    const mover counted = move_rearranged((mover){0}, layout, config, network);
    return tw_tensors_walk(network, NULL, NULL) + (counted.stored - counted.original);
}

tw_status tw_layout_read(const tw_reader *reader, tw_weight_block block, tw_layout layout, const json_object *config,
                         tw_network *network)
{
    if (network->architecture == TW_LINEAR) {
        tw_detect_old_linear(network, block.count);
    }
    const mover counted = move_rearranged((mover){0}, layout, config, network);
    const uint64_t needed = tw_tensors_walk(network, NULL, NULL);
    const uint64_t padded = tw_layout_stored_count(layout, config, network);
    if (block.count != padded || counted.original > needed) {
        return TW_FAIL_KEY(reader->error, TW_ERR_INVALID, "weights",
                           "the config needs %" PRIu64 " weights%s, but the file has %zu",
                           padded > counted.stored ? padded : counted.stored,
                           padded > needed ? " with this layout's padding" : "", block.count);
    }
    network->weight_count = (size_t)needed;
    network->weights =
        counted.stored > 0 ? tw_arena_take(reader->arena, network->weight_count, sizeof(float)) : block.values;
    if (network->weights == NULL) {
        return TW_FAIL_MEMORY(reader->error);
    }
    if (counted.stored > 0) {
        mover at = move_rearranged((mover){.from = block.values, .to = network->weights}, layout, config, network);
        move_unchanged(&at, (size_t)(needed - at.original));
    }

    if (!tw_layout_report_tensors(reader->spans, block, layout, config, network)) {
        tw_warn(
            &reader->warnings, TW_NO_OFFSET,
            "the encoder cut this model's weights in the wrong places for the interleaved layout; they were put back "
            "exactly, but other players will not do that");
    }
    return TW_OK;
}

void tw_layout_write(tw_buffer *file, tw_layout layout, const json_object *config, const tw_network *network)
{
    const mover counted = move_rearranged((mover){0}, layout, config, network);
    tw_arena arena = {0};
    float *stored = tw_arena_take(&arena, (size_t)counted.stored, sizeof(float));
    file->failed = file->failed || stored == NULL;
    move_rearranged((mover){.from = network->weights, .to = stored, .storing = true}, layout, config, network);
    tw_buffer_floats(file, stored, (size_t)counted.stored);
    if (network->weight_count > counted.original) {
        tw_buffer_floats(file, network->weights + counted.original, network->weight_count - (size_t)counted.original);
    }
    tw_arena_free(arena);
}
