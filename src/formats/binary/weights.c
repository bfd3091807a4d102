#include "formats/binary/weights.h"

#include "base/numbers.h"
#include "formats/binary/header.h"
#include "model/limits.h"
#include "model/old_linear.h"

#include <math.h>

tw_status tw_weights_decode(const tw_reader *reader, tw_bytes file, size_t count, tw_weight_block *block)
{
    block->count = count;
    block->values = tw_arena_take(reader->arena, count, sizeof(float));
    if (block->values == NULL) {
        return TW_FAIL_MEMORY(reader->error);
    }
    for (size_t i = 0, at = block->offset; i < count; i++, at += sizeof(float)) {
        const float weight = tw_bytes_f32(file, at);
        if (!isfinite(weight)) {
            const char *infinity = weight < 0 ? "-infinity" : "infinity";
            return TW_FAIL_AT(reader->error, TW_ERR_INVALID, TW_E_NON_FINITE_WEIGHT, (int64_t)at,
                              "weight %zu is %s, but must be finite", i, isnan(weight) ? "NaN" : infinity);
        }
        block->values[i] = weight;
    }
    return TW_OK;
}

bool tw_weights_placeholder(tw_arena *arena, uint64_t count, tw_weight_block *block)
{
    block->values =
        count <= TW_MAX_FILE_BYTES / sizeof(float) ? tw_arena_take(arena, (size_t)count, sizeof(float)) : NULL;
    block->count = (size_t)count;
    return block->values != NULL;
}

typedef struct tensor_report {
    tw_spans *spans;
    tw_weight_block block;
    size_t lanes;
} tensor_report;

static void report_tensor(void *context, const tw_tensor *tensor)
{
    tensor_report *at = context;
    const size_t rows =
        tensor->role == TW_ROLE_CONV && !tensor->is_bias ? tw_round_up(tensor->rows, at->lanes) : tensor->rows;
    const size_t size = rows * tensor->columns * tensor->taps * sizeof(float);
    const tw_tensor_name name = tw_tensor_name_of("", tensor);
    tw_spans_add(at->spans, at->block.span, name.text, at->block.offset, size);
    at->block.offset += size;
}

void tw_weights_report_tensors(tw_spans *spans, tw_weight_block block, const tw_network *network, size_t lanes)
{
    if (spans->function != NULL) {
        tw_tensors_walk(network, report_tensor, &(tensor_report){spans, block, lanes});
    }
}

static tw_weight_block take(tw_weight_block *block, size_t count)
{
    const tw_weight_block taken = {block->values, count, block->offset, block->span};
    *block = (tw_weight_block){block->values + count, block->count - count, block->offset + count * sizeof(float),
                               block->span};
    return taken;
}

static void distribute(tw_spans *spans, tw_weight_block block, tw_nesting order, tw_network *network)
{
    network->weight_count = (size_t)tw_tensors_walk(network, NULL, NULL);
    tw_weight_block nested = take(&block, order == TW_NESTED_FIRST ? block.count - network->weight_count : 0);
    const tw_weight_block own = take(&block, network->weight_count);
    network->weights = own.values;
    if (order == TW_OWN_FIRST) {
        nested = block;
        tw_weights_report_tensors(spans, own, network, 1);
    }
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        tw_weight_block part = take(&nested, (size_t)tw_weights_needed(tw_nested(network, i)));
        part.span = tw_spans_add(spans, part.span, tw_nested_name_of(network, i).label, part.offset,
                                 part.count * sizeof(float));
        distribute(spans, part, order, tw_nested(network, i));
    }
    if (order == TW_NESTED_FIRST) {
        tw_weights_report_tensors(spans, own, network, 1);
    }
}

tw_status tw_weights_distribute(const tw_reader *reader, tw_weight_block block, tw_nesting order, tw_network *network)
{
    tw_detect_old_linear(network, block.count);
    const uint64_t needed = tw_weights_needed(network);
    if (needed != block.count) {
        return TW_FAIL_KEY(reader->error, TW_ERR_INVALID, "weights",
                           "the config needs %zu weights, but the file has %zu", (size_t)TW_MIN(needed, SIZE_MAX),
                           block.count);
    }
    distribute(reader->spans, block, order, network);
    return TW_OK;
}
