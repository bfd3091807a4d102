// Reads TONE3000's files, and the weights-only ones of pedals, straight into a network.
#include "base/apart.h"
#include "formats/tone3000/config.h"
#include "model/presets.h"
#include "model/ranges.h"
#include "model/validate.h"

#include <inttypes.h>

static bool is_weights_only(tw_bytes file)
{
    return tw_bytes_u16(file, TW_NAMB_AT_VERSION) == 1 &&
           tw_bytes_u32(file, TW_NAMB_AT_WEIGHTS_OFFSET) == TW_PEDAL_WEIGHTS_OFFSET &&
           tw_bytes_u32(file, TW_TONE3000_AT_MODEL_SIZE) == 0 && tw_bytes_u32(file, TW_TONE3000_AT_WEIGHT_COUNT) > 0;
}

static bool has_model_block(tw_bytes file)
{
    const uint64_t total_size = tw_bytes_u32(file, TW_TONE3000_AT_TOTAL_SIZE);
    const uint64_t weights_offset = tw_bytes_u32(file, TW_NAMB_AT_WEIGHTS_OFFSET);
    const uint64_t weight_count = tw_bytes_u32(file, TW_TONE3000_AT_WEIGHT_COUNT);
    const uint64_t model_size = tw_bytes_u32(file, TW_TONE3000_AT_MODEL_SIZE);
    const uint32_t version = tw_bytes_u16(file, TW_NAMB_AT_VERSION);
    const bool lacks_namb_flags = tw_bytes_u8(file, TW_NAMB_AT_FLAGS) == 0;
    return (version == 1 || (version > 1 && lacks_namb_flags)) && model_size >= 12 &&
           TW_NAMB_HEADER_SIZE + model_size <= weights_offset && weights_offset + 4 * weight_count <= total_size;
}

bool tw_tone3000_recognise(tw_bytes file)
{
    return tw_bytes_start_with(file, TW_NAMB_MAGIC) && (has_model_block(file) || is_weights_only(file));
}

static tw_status check_size(tw_bytes file, tw_error *error)
{
    const size_t total_size = tw_bytes_u32(file, TW_TONE3000_AT_TOTAL_SIZE);
    if (file.size < total_size) {
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_E_TRUNCATED, (int64_t)file.size,
                          "the file has %zu bytes and needs %zu, so it is cut off; download or copy it again",
                          file.size, total_size);
    }
    return TW_OK;
}

static tw_status check_and_decode(const tw_reader *reader, tw_bytes file, bool has_crc, tw_weight_block *block)
{
    reader->spans->needed_size = tw_bytes_u32(file, TW_TONE3000_AT_TOTAL_SIZE);
    TW_TRY(check_size(file, reader->error));
    if (has_crc) {
        const tw_bytes used = tw_bytes_slice(file, 0, tw_bytes_u32(file, TW_TONE3000_AT_TOTAL_SIZE));
        TW_TRY(tw_binary_check_crc(file, tw_binary_file_crc(used), reader->error));
    }
    return tw_weights_decode(reader, file, block->count, block);
}

/// Reads the config as one revision of the format, and gives each of its networks its weights.
static tw_status read_revision(const tw_reader *reader, tw_tone3000_parser in, tw_weight_block block,
                               tw_network *network)
{
    in.arena = reader->arena;
    in.spans = reader->spans;
    in.error = reader->error;
    *network = (tw_network){0};
    tw_tone3000_take_metadata(tw_bytes_from(in.file, TW_TONE3000_AT_METADATA), network);
    TW_TRY(tw_tone3000_take_model(&in, 0, network));
    tw_spans_add(in.spans, TW_WHOLE_FILE, "padding", in.end, block.offset - in.end);
    block.span = tw_spans_add(in.spans, TW_WHOLE_FILE, "weights", block.offset, block.count * sizeof(float));
    TW_TRY(tw_check_ranges(network, &reader->warnings, in.error));
    TW_TRY(tw_weights_distribute(reader, block, TW_NESTED_FIRST, network));
    const tw_network *nested = network;
    for (size_t depth = 1; tw_nested_count(nested) > 0; depth++) {
        nested = tw_nested(nested, 0);
        if (in.stated_weights[depth] != tw_total_weight_count(nested)) {
            return TW_FAIL(in.error, TW_ERR_INVALID, "the condition model needs %zu weights, but is said to have %zu",
                           tw_total_weight_count(nested), in.stated_weights[depth]);
        }
    }
    return TW_OK;
}

static tw_status try_revision(const tw_reader *reader, tw_tone3000_parser in, tw_weight_block block)
{
    tw_arena scratch = tw_arena_scratch(reader->arena);
    tw_network network;
    const tw_reader silent = {.arena = &scratch, .spans = &(tw_spans){0}, .error = reader->error};
    const tw_status status = read_revision(&silent, in, block, &network);
    tw_arena_free(scratch);
    return status;
}

/// Nothing in a file says which revision it is, but only one of them makes every size and count come out right.
static tw_status read_any_revision(const tw_reader *reader, tw_bytes file, tw_weight_block block, tw_network *network)
{
    tw_tone3000_parser in = {.file = file,
                             .at = TW_NAMB_HEADER_SIZE,
                             .end = TW_NAMB_HEADER_SIZE + (size_t)tw_bytes_u32(file, TW_TONE3000_AT_MODEL_SIZE)};
    tw_status status = try_revision(reader, in, block);
    if (status != TW_OK && status != TW_ERR_NO_MEMORY) {
        in.first_revision = true;
        status = try_revision(reader, in, block);
        in.first_revision = status == TW_OK;
    }
    return status != TW_ERR_NO_MEMORY ? read_revision(reader, in, block, network) : TW_FAIL_MEMORY(reader->error);
}

/// The config of a damaged file usually still parses. The failure stays the one that was found first.
TW_APART void report_config_spans(const tw_reader *reader, tw_bytes file, tw_weight_block block, tw_network *network)
{
    tw_error unused;
    const tw_reader silent = {.arena = reader->arena, .spans = reader->spans, .error = &unused};
    read_any_revision(&silent, file, block, network);
}

static tw_status read_with_config(const tw_reader *reader, tw_bytes file, tw_weight_block block, tw_network *network)
{
    const uint32_t version = tw_bytes_u16(file, TW_NAMB_AT_VERSION);
    if (version > 1) {
        return TW_FAIL_AT(reader->error, TW_ERR_UNSUPPORTED, TW_E_UNSUPPORTED_VERSION, TW_NAMB_AT_VERSION,
                          "this is version %" PRIu32 " of TONE3000's format, and this Tonewright reads version 1; look "
                          "for an update, or use the .nam",
                          version);
    }
    tw_tone3000_report_metadata(reader->spans, TW_WHOLE_FILE, TW_TONE3000_AT_METADATA);
    const tw_status status = check_and_decode(reader, file, true, &block);
    if (status != TW_OK && reader->spans->function != NULL &&
        tw_weights_placeholder(reader->arena, block.count, &block)) {
        report_config_spans(reader, file, block, network);
    }
    TW_TRY(status);
    return read_any_revision(reader, file, block, network);
}

static tw_status read_weights_only(const tw_reader *reader, tw_bytes file, tw_weight_block block, tw_network *network)
{
    if (!tw_describe_a2_lite(reader->arena, network)) {
        return TW_FAIL_MEMORY(reader->error);
    }
    network->sample_rate = TW_PEDAL_RATE;
    network->weight_count = (size_t)tw_weights_needed(network);
    if (block.count != network->weight_count) {
        return TW_FAIL_AT(reader->error, TW_ERR_UNSUPPORTED, TW_NO_CODE, TW_TONE3000_AT_WEIGHT_COUNT,
                          "this weights-only file has %zu weights and not the %zu of A2 lite, and nothing in it says "
                          "what model they are for; use the .nam that it was made from",
                          block.count, network->weight_count);
    }
    const size_t needed = block.offset + block.count * sizeof(float);
    block.span = tw_spans_add(reader->spans, TW_WHOLE_FILE, "weights", block.offset, needed - block.offset);
    tw_weights_report_tensors(reader->spans, block, network, 1);
    const size_t stated = tw_bytes_u32(file, TW_TONE3000_AT_TOTAL_SIZE);
    if (stated != needed) {
        return TW_FAIL_AT(reader->error, TW_ERR_DAMAGED, TW_NO_CODE, TW_TONE3000_AT_TOTAL_SIZE,
                          "the header gives the file's size as %zu bytes, but its weights need %zu; download or copy "
                          "it again",
                          stated, needed);
    }
    const bool has_crc = tw_bytes_u16(file, TW_PEDAL_AT_FLAGS) != 0 || tw_bytes_u32(file, TW_NAMB_AT_CRC) != 0;
    TW_TRY(check_and_decode(reader, file, has_crc, &block));
    if (!has_crc && reader->strict) {
        tw_warn(&reader->warnings, TW_NAMB_AT_CRC, "this pedal file has no checksum, so damage would go unnoticed");
    }
    network->weights = block.values;
    return TW_OK;
}

tw_status tw_tone3000_read(const tw_reader *reader, tw_bytes file, tw_model *model)
{
    static const tw_field header[] = {
        {"magic", 4},        {"version", 2},    {"flags", 2}, {"total_size", 4}, {"weights_offset", 4},
        {"weight_count", 4}, {"model_size", 4}, {"crc32", 4}, {"reserved", 4},   {NULL, 0}};
    tw_spans_add(reader->spans, TW_WHOLE_FILE, "file", 0, file.size);
    tw_spans_add_record(reader->spans, TW_WHOLE_FILE, "header", 0, header);
    model->info.format = is_weights_only(file) ? TW_FORMAT_PEDAL_A2 : TW_FORMAT_TONE3000;
    const tw_weight_block block = {.count = tw_bytes_u32(file, TW_TONE3000_AT_WEIGHT_COUNT),
                                   .offset = tw_bytes_u32(file, TW_NAMB_AT_WEIGHTS_OFFSET)};
    TW_TRY((is_weights_only(file) ? read_weights_only : read_with_config)(reader, file, block, &model->network));
    const size_t end = block.offset + block.count * sizeof(float);
    // Bytes after the stated size are ignored. They may be the rest of a flash image.
    tw_spans_add(reader->spans, TW_WHOLE_FILE, "unused", end, file.size - end);
    return tw_network_validate(&model->network, reader->error);
}

tw_status tw_tone3000_read_alone(const tw_reader *reader, tw_bytes file, tw_model *model)
{
    if (!tw_tone3000_recognise(file)) {
        return TW_FAIL(
            reader->error, TW_ERR_UNKNOWN_FORMAT,
            "the core library reads only TONE3000's .namb and the weights-only one, and this is neither, or "
            "is cut off or erased; \"tonewright convert IN OUT.namb --format tone3000\" makes one of any model");
    }
    TW_TRY(tw_tone3000_read(reader, file, model));
    return tw_model_describe(model) ? TW_OK : TW_FAIL_MEMORY(reader->error);
}
