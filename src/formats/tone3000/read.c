// Reads TONE3000's files. The config is spelled as JSON, for the .nam reader to check like any other.
#include "formats/nam/read.h"
#include "formats/document.h"
#include "formats/metadata.h"
#include "formats/nam/serialize.h"
#include "formats/tone3000/config.h"

#include <inttypes.h>
#include <stdio.h>

bool tw_tone3000_recognise(tw_bytes file)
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

static void put_metadata(bool *failed, json_object *root, tw_bytes block)
{
    char version[16];
    snprintf(version, sizeof version, "%" PRIu32 ".%" PRIu32 ".%" PRIu32, tw_bytes_u8(block, 0), tw_bytes_u8(block, 1),
             tw_bytes_u8(block, 2));
    tw_json_put(failed, root, "version", json_object_new_string(version));
    if (tw_bytes_f64(block, 4) != -1) {
        tw_json_put(failed, root, "sample_rate", tw_json_new_double(tw_bytes_f64(block, 4)));
    }
    for (size_t i = 0; i < TW_TONE3000_LEVELS; i++) {
        if ((tw_bytes_u8(block, 3) >> i & 1U) != 0) {
            tw_json_put(failed, tw_metadata_object(failed, root), tw_tone3000_levels[i],
                        tw_json_new_double(tw_bytes_f64(block, 12 + 8 * i)));
        }
    }
}

static json_object *spell(const tw_tone3000_parser *in, const tw_network *network, bool *failed)
{
    json_object *root = tw_serialize_network(failed, network);
    json_object *model = root;
    for (size_t depth = 0; network != NULL; depth++) {
        put_metadata(failed, model, tw_bytes_from(in->file, in->metadata_at[depth]));
        model = tw_document_nested(model, network, 0);
        network = tw_nested_count(network) > 0 ? tw_nested(network, 0) : NULL;
    }
    return root;
}

/// Reads the config as one revision of the format, and deals the weights out to it.
static tw_status read_revision(const tw_reader *reader, tw_tone3000_parser in, tw_block block, tw_network *network,
                               json_object **root)
{
    in.spans = reader->spans;
    in.error = reader->error;
    tw_network unchecked = {0};
    TW_TRY(tw_tone3000_take_model(&in, 0, &unchecked));
    tw_spans_add(in.spans, TW_WHOLE_FILE, "padding", in.end, block.offset - in.end);
    block.span = tw_spans_add(in.spans, TW_WHOLE_FILE, "weights", block.offset, block.count * sizeof(float));

    bool failed = false;
    json_object_put(*root);
    *root = spell(&in, &unchecked, &failed);
    if (failed) {
        return TW_FAIL_MEMORY(in.error);
    }
    *network = (tw_network){0};
    TW_TRY(tw_nam_read_description(reader, *root, network));
    TW_TRY(tw_block_deal(reader, block, TW_NESTED_FIRST, network));
    const tw_network *nested = network;
    for (size_t depth = 1; tw_nested_count(nested) > 0; depth++) {
        nested = tw_nested(nested, 0);
        if (in.stated_weights[depth] != tw_total_weight_count(nested)) {
            return TW_FAIL(in.error, TW_ERR_INVALID, "the condition model needs %zu weights, but is said to have %zu",
                           tw_total_weight_count(nested), in.stated_weights[depth]);
        }
    }
    // Again, now that the weights can give each WaveNet its head_scale.
    json_object_put(*root);
    *root = spell(&in, network, &failed);
    return failed ? TW_FAIL_MEMORY(in.error) : TW_OK;
}

/// Nothing in a file says which revision it is, but only one of them makes every size and count come out right.
static tw_status read_any_revision(const tw_reader *reader, tw_tone3000_parser in, tw_block block, tw_network *network,
                                   json_object **root)
{
    tw_error unused;
    const tw_reader silent = {.arena = reader->arena, .spans = &(tw_spans){0}, .weights_apart = true, .error = &unused};
    tw_status status = read_revision(&silent, in, block, network, root);
    if (status != TW_OK && status != TW_ERR_NO_MEMORY) {
        in.first_revision = true;
        status = read_revision(&silent, in, block, network, root);
        in.first_revision = status == TW_OK;
    }
    if (status == TW_ERR_NO_MEMORY) {
        return TW_FAIL_MEMORY(reader->error);
    }
    tw_reader aloud = *reader;
    aloud.weights_apart = true;
    return read_revision(&aloud, in, block, network, root);
}

tw_status tw_tone3000_check_size(tw_bytes file, tw_error *error)
{
    const size_t total_size = tw_bytes_u32(file, TW_TONE3000_AT_TOTAL_SIZE);
    if (file.size < total_size) {
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_E_TRUNCATED, (int64_t)file.size,
                          "the file has %zu bytes and needs %zu, so it is cut off; download or copy it again",
                          file.size, total_size);
    }
    return TW_OK;
}

static tw_status check_and_decode(const tw_reader *reader, tw_bytes file, size_t count, tw_block *block)
{
    TW_TRY(tw_tone3000_check_size(file, reader->error));
    const tw_bytes used = tw_bytes_slice(file, 0, tw_bytes_u32(file, TW_TONE3000_AT_TOTAL_SIZE));
    TW_TRY(tw_binary_check_crc(file, tw_binary_file_crc(used), reader->error));
    return tw_block_decode(reader, file, count, block);
}

void tw_tone3000_report_header(tw_spans *spans)
{
    static const tw_field header[] = {
        {"magic", 4},        {"version", 2},    {"flags", 2}, {"total_size", 4}, {"weights_offset", 4},
        {"weight_count", 4}, {"model_size", 4}, {"crc32", 4}, {"reserved", 4},   {NULL, 0}};
    tw_spans_add_record(spans, TW_WHOLE_FILE, "header", 0, header);
}

tw_status tw_tone3000_read(const tw_reader *reader, tw_bytes file, tw_model *model, json_object **root)
{
    model->info.format = TW_FORMAT_TONE3000;
    tw_tone3000_report_header(reader->spans);
    const uint32_t version = tw_bytes_u16(file, TW_NAMB_AT_VERSION);
    if (version > 1) {
        return TW_FAIL_AT(reader->error, TW_ERR_UNSUPPORTED, TW_E_UNSUPPORTED_VERSION, TW_NAMB_AT_VERSION,
                          "this is version %" PRIu32 " of TONE3000's format, and this Tonewright reads version 1; look "
                          "for an update, or use the .nam",
                          version);
    }
    tw_tone3000_report_metadata(reader->spans, TW_WHOLE_FILE, TW_TONE3000_AT_METADATA);
    const tw_tone3000_parser in = {.file = file,
                                   .at = TW_NAMB_HEADER_SIZE,
                                   .end = TW_NAMB_HEADER_SIZE + (size_t)tw_bytes_u32(file, TW_TONE3000_AT_MODEL_SIZE),
                                   .arena = reader->arena,
                                   .metadata_at = {TW_TONE3000_AT_METADATA}};
    const size_t count = tw_bytes_u32(file, TW_TONE3000_AT_WEIGHT_COUNT);
    tw_block block = {.offset = tw_bytes_u32(file, TW_NAMB_AT_WEIGHTS_OFFSET)};
    const tw_status status = check_and_decode(reader, file, count, &block);
    if (status != TW_OK && reader->spans->function != NULL && tw_block_stand_in(reader->arena, count, &block)) {
        // The config of a damaged file usually still parses. The failure stays the one that was found first.
        tw_error unused;
        const tw_reader silent = {.arena = reader->arena, .spans = reader->spans, .error = &unused};
        read_any_revision(&silent, in, block, &model->network, root);
    }
    TW_TRY(status);
    TW_TRY(read_any_revision(reader, in, block, &model->network, root));
    const size_t end = block.offset + block.count * sizeof(float);
    tw_spans_add(reader->spans, TW_WHOLE_FILE, "unused", end, file.size - end); // Such as the rest of a flash image.
    return TW_OK;
}
