#include "formats/binary.h"

#include "base/numbers.h"
#include "model/limits.h"
#include "model/tensors.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <zlib.h>

bool tw_binary_is_tone3000(tw_bytes file)
{
    const uint64_t total_size = tw_bytes_u32(file, 8);
    const uint64_t weights_offset = tw_bytes_u32(file, TW_NAMB_AT_WEIGHTS_OFFSET);
    const uint64_t weight_count = tw_bytes_u32(file, 16);
    const uint64_t model_size = tw_bytes_u32(file, 20);
    return tw_bytes_u16(file, TW_NAMB_AT_VERSION) == 1 && model_size >= 12 &&
           TW_NAMB_HEADER_SIZE + model_size <= weights_offset && weights_offset + 4 * weight_count <= total_size;
}

uint32_t tw_binary_crc(tw_bytes bytes)
{
    return (uint32_t)crc32_z(0, bytes.data, bytes.size);
}

uint32_t tw_binary_file_crc(tw_bytes file)
{
    const tw_bytes rest = tw_bytes_from(file, TW_NAMB_AT_CRC + 4);
    return (uint32_t)crc32_z(tw_binary_crc(tw_bytes_slice(file, 0, TW_NAMB_AT_CRC)), rest.data, rest.size);
}

tw_status tw_binary_check_crc(tw_bytes file, uint32_t computed, tw_error *error)
{
    const uint32_t stored = tw_bytes_u32(file, TW_NAMB_AT_CRC);
    if (computed != stored) {
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_E_CRC_MISMATCH, TW_NAMB_AT_CRC,
                          "the content's checksum is 0x%08" PRIX32 " but the header expects 0x%08" PRIX32
                          ", so the file is damaged or cut off; download or copy it again",
                          computed, stored);
    }
    return TW_OK;
}

tw_status tw_block_decode(const tw_reader *reader, tw_bytes file, size_t count, tw_block *block)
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

bool tw_block_stand_in(tw_arena *arena, uint64_t count, tw_block *block)
{
    block->values =
        count <= TW_MAX_FILE_BYTES / sizeof(float) ? tw_arena_take(arena, (size_t)count, sizeof(float)) : NULL;
    block->count = (size_t)count;
    return block->values != NULL;
}

typedef struct tensor_report {
    tw_spans *spans;
    tw_block block;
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

void tw_block_report_tensors(tw_spans *spans, tw_block block, const tw_network *network, size_t lanes)
{
    if (spans->function != NULL) {
        tw_tensors_walk(network, report_tensor, &(tensor_report){spans, block, lanes});
    }
}

uint64_t tw_weights_needed(const tw_network *network)
{
    uint64_t count = tw_tensors_walk(network, NULL, NULL);
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        count += tw_weights_needed(tw_nested(network, i));
    }
    return count;
}

static tw_block take(tw_block *block, size_t count)
{
    const tw_block taken = {block->values, count, block->offset, block->span};
    *block =
        (tw_block){block->values + count, block->count - count, block->offset + count * sizeof(float), block->span};
    return taken;
}

static void deal(tw_spans *spans, tw_block block, tw_nesting order, tw_network *network)
{
    network->weight_count = (size_t)tw_tensors_walk(network, NULL, NULL);
    tw_block nested = take(&block, order == TW_NESTED_FIRST ? block.count - network->weight_count : 0);
    const tw_block own = take(&block, network->weight_count);
    network->weights = own.values;
    if (order == TW_OWN_FIRST) {
        nested = block;
        tw_block_report_tensors(spans, own, network, 1);
    }
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        tw_block part = take(&nested, (size_t)tw_weights_needed(tw_nested(network, i)));
        char name[32] = "condition_dsp";
        if (network->architecture == TW_CONTAINER) {
            snprintf(name, sizeof name, "submodels.%zu", i);
        }
        part.span = tw_spans_add(spans, part.span, name, part.offset, part.count * sizeof(float));
        deal(spans, part, order, tw_nested(network, i));
    }
    if (order == TW_NESTED_FIRST) {
        tw_block_report_tensors(spans, own, network, 1);
    }
}

tw_status tw_block_deal(const tw_reader *reader, tw_block block, tw_nesting order, tw_network *network)
{
    const uint64_t needed = tw_weights_needed(network);
    if (needed != block.count) {
        return TW_FAIL_KEY(reader->error, TW_ERR_INVALID, "weights",
                           "the config needs %" PRIu64 " weights, but the file has %zu", needed, block.count);
    }
    deal(reader->spans, block, order, network);
    return TW_OK;
}

void tw_block_gather(tw_buffer *buffer, tw_nesting order, const tw_network *network)
{
    tw_buffer_floats(buffer, network->weights, order == TW_OWN_FIRST ? network->weight_count : 0);
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        tw_block_gather(buffer, order, tw_nested(network, i));
    }
    tw_buffer_floats(buffer, network->weights, order == TW_NESTED_FIRST ? network->weight_count : 0);
}
