// NAMB, versions 1 and 2: the header, a .nam's JSON, then the weights as floats.
#include "formats/nam/read.h"
#include "formats/document.h"
#include "formats/metadata.h"
#include "formats/namb/header.h"
#include "formats/namb/layout.h"
#include "formats/namb/repair.h"
#include "json/decimal.h"

#include <inttypes.h>
#include <math.h>

/// What a file without JSON holds: A1 standard.
static const char FALLBACK_JSON[] =
    "{\"version\":\"0.5.4\",\"architecture\":\"WaveNet\",\"config\":{\"head\":null,\"head_scale\":0.02,\"layers\":["
    "{\"input_size\":1,\"condition_size\":1,\"channels\":16,\"head_size\":8,\"head_bias\":false,\"kernel_size\":3,"
    "\"dilations\":[1,2,4,8,16,32,64,128,256,512],\"activation\":\"Tanh\",\"gated\":false},"
    "{\"input_size\":16,\"condition_size\":1,\"channels\":8,\"head_size\":1,\"head_bias\":true,\"kernel_size\":3,"
    "\"dilations\":[1,2,4,8,16,32,64,128,256,512],\"activation\":\"Tanh\",\"gated\":false}]}}";

static tw_bytes find_json(tw_spans *spans, tw_bytes file, const tw_namb_header *header)
{
    const size_t room = header->weights_offset - TW_NAMB_HEADER_SIZE;
    tw_bytes text = tw_bytes_slice(file, TW_NAMB_HEADER_SIZE, room);
    const uint8_t *terminator = memchr(text.data, '\0', text.size);
    if (terminator != NULL) {
        text.size = (size_t)(terminator - text.data);
    }
    tw_spans_add(spans, TW_WHOLE_FILE, "json", TW_NAMB_HEADER_SIZE, text.size);
    tw_spans_add(spans, TW_WHOLE_FILE, "padding", TW_NAMB_HEADER_SIZE + text.size, room - text.size);
    const bool cut_off = terminator == NULL && text.size < room;
    return text.size > 0 || cut_off ? text : (tw_bytes){(const uint8_t *)FALLBACK_JSON, sizeof FALLBACK_JSON - 1};
}

/// The header wins, but it cannot say "unknown", and the JSON may have more digits.
static bool header_overrides(const tw_namb_header *header, size_t number, double from_json)
{
    return header->numbers[number] != (isnan(from_json) ? tw_namb_numbers[number].if_unknown : (float)from_json);
}

/// Condition models must have their parent's rate.
static void set_rate(bool *failed, json_object *root, tw_network *network, double rate)
{
    network->sample_rate = rate;
    tw_json_put(failed, root, "sample_rate", tw_json_new_double(rate));
    if (network->architecture == TW_WAVENET && network->wavenet.condition != NULL) {
        set_rate(failed, tw_document_nested(root, network, 0), network->wavenet.condition, rate);
    }
}

static tw_status apply_header(const tw_namb_header *header, json_object *root, tw_network *network, tw_error *error)
{
    bool failed = false;
    // A container that states no rate has in its header either the usual stand-in, or its submodels' rate.
    if (header_overrides(header, TW_NAMB_RATE, network->sample_rate > 0 ? network->sample_rate : (double)NAN) &&
        header->numbers[TW_NAMB_RATE] != (float)tw_network_rate(network)) {
        set_rate(&failed, root, network, (double)header->numbers[TW_NAMB_RATE]);
    }
    for (size_t level = TW_NAMB_INPUT_LEVEL; level <= TW_NAMB_OUTPUT_LEVEL; level++) {
        const char *key = tw_namb_numbers[level].key;
        if (header_overrides(header, level, tw_metadata_number(root, key))) {
            const tw_decimal as_written = tw_decimal_of_float(header->numbers[level]); // 18.3, not 18.2999992
            tw_json_put(&failed, tw_metadata_object(&failed, root), key, json_tokener_parse(as_written.text));
        }
    }
    network->levels = tw_metadata_levels(root);
    return failed ? TW_FAIL_MEMORY(error) : TW_OK;
}

static tw_status read_packed(const tw_reader *reader, json_object *root, tw_weight_block block, tw_model *model)
{
    static const char *const packings[] = {TW_NAMB_PACKED};
    size_t packing = 0;
    TW_TRY_IN(tw_json_to_choice(tw_json_member(root, "weights"), "packing", packings, 1, &packing, reader->error),
              reader->error, "weights");
    if (model->info.layout != TW_LAYOUT_ORIGINAL) {
        return TW_FAIL(reader->error, TW_ERR_INVALID, "a packed file must have the original layout");
    }
    model->info.packed = true;
    tw_reader packed = *reader;
    packed.weights_apart = true;
    TW_TRY(tw_nam_read_description(&packed, root, &model->network));
    return tw_weights_distribute(reader, block, TW_OWN_FIRST, &model->network);
}

static tw_status read_unpacked(const tw_reader *reader, json_object *root, tw_weight_block block, tw_model *model)
{
    tw_network *network = &model->network;
    TW_TRY(tw_nam_read_description(reader, root, network));
    if (network->architecture != TW_CONTAINER) {
        return tw_layout_read(reader, block, model->info.layout, tw_json_member(root, "config"), network);
    }
    if (block.count > 0) {
        tw_warn(&reader->warnings, (int64_t)block.offset, "a container has no weights of its own; these are ignored");
    }
    return TW_OK;
}

/// The guess is only as good as the stock shape and the exact weight count that confirm it.
static tw_status read_repaired(const tw_reader *reader, json_object *root, tw_weight_block block, tw_model *model)
{
    tw_namb_repair repair = {0};
    TW_TRY(tw_namb_guess_lost_keys(root, &repair, reader->error));
    const tw_status status = read_unpacked(reader, root, block, model);
    if (status == TW_ERR_NO_MEMORY) {
        return status;
    }
    return tw_namb_confirm_repair(reader, &repair, status == TW_OK ? &model->network : NULL);
}

/// Reads as much of a damaged file's JSON as says where its tensors lie.
static tw_status describe_damaged(const tw_reader *silent, json_object *root, tw_network *network)
{
    if (silent->weights_apart || !tw_namb_lost_keys(root)) {
        return tw_nam_read_description(silent, root, network);
    }
    tw_namb_repair repair = {0};
    TW_TRY(tw_namb_guess_lost_keys(root, &repair, silent->error));
    TW_TRY(tw_nam_read_description(silent, root, network));
    return tw_namb_confirm_repair(silent, &repair, network);
}

/// Where the file should end.
typedef struct file_end {
    uint64_t offset;
    bool at_least; ///< Its writer dropped keys that the size depends on.
} file_end;

/// Reports the tensors of a damaged file, and finds where they end. Fails if its JSON cannot be read.
static tw_status survey_damaged(const tw_reader *reader, tw_bytes json, tw_weight_block block, tw_layout layout,
                                json_object **root, file_end *end)
{
    tw_error unused;
    tw_reader silent = {.arena = reader->arena, .spans = reader->spans, .error = &unused};
    json_object_put(*root);
    *root = NULL;
    TW_TRY(tw_nam_parse(json, TW_NAMB_HEADER_SIZE, root, &unused));
    silent.weights_apart = json_object_is_type(tw_json_member(*root, "weights"), json_type_string);
    const bool guessed = tw_namb_lost_keys(*root);
    tw_network network = {0};
    TW_TRY(describe_damaged(&silent, *root, &network));
    if (!silent.weights_apart) {
        const json_object *config = tw_json_member(*root, "config");
        end->offset = block.offset + tw_layout_stored_count(layout, config, &network) * sizeof(float);
        end->at_least = !tw_layout_report_tensors(reader->spans, block, layout, config, &network) && guessed;
        return TW_OK;
    }
    const uint64_t count = tw_weights_needed(&network);
    end->offset = block.offset + count * sizeof(float);
    if (reader->spans->function != NULL && tw_weights_placeholder(reader->arena, count, &block)) {
        tw_weights_distribute(&silent, block, TW_OWN_FIRST, &network);
    }
    return TW_OK;
}

/// The header does not state the file's size, so a cut shows first as a failed checksum. The JSON can tell it from
/// other damage. The status and the code stay those of the failure that was found first.
static tw_status explain_failure(const tw_reader *reader, tw_status failure, tw_bytes file, tw_bytes json,
                                 tw_weight_block block, tw_layout layout, json_object **root)
{
    const int code = reader->error->code;
    // Anything else before the weights means that their offset or the JSON is damaged, and gives a wrong size.
    const bool may_be_cut = (code == TW_E_CRC_MISMATCH || code == TW_E_TRUNCATED) &&
                            tw_namb_holds_only_json(tw_bytes_slice(file, 0, block.offset));
    if (json.size == 0 || (!may_be_cut && reader->spans->function == NULL)) {
        return failure;
    }
    file_end end = {0};
    const bool described = survey_damaged(reader, json, block, layout, root, &end) == TW_OK;
    if (!described || !may_be_cut || end.offset <= file.size) {
        return failure;
    }
    reader->spans->needed_size = end.offset;
    reader->spans->may_need_more = end.at_least;
    return TW_FAIL_AT(reader->error, failure, code, (int64_t)file.size,
                      "the file has %zu bytes and needs %s%" PRIu64 ", so it is cut off; download or copy it again",
                      file.size, end.at_least ? "at least " : "", end.offset);
}

/// Without a checksum, a cut between two weights shows only as too few of them.
static bool lacks_weights(const tw_reader *reader, tw_bytes file, tw_bytes json, tw_weight_block block,
                          json_object **root)
{
    tw_reader unheard = *reader;
    unheard.spans = &(tw_spans){0};
    file_end end = {0};
    return tw_namb_holds_only_json(tw_bytes_slice(file, 0, block.offset)) &&
           survey_damaged(&unheard, json, block, TW_LAYOUT_ORIGINAL, root, &end) == TW_OK && end.offset > file.size;
}

tw_status tw_namb_read(const tw_reader *reader, tw_bytes file, tw_model *model, json_object **root)
{
    tw_namb_header header = {0};
    TW_TRY(tw_namb_read_header(reader, file, &header));
    const tw_bytes json = find_json(reader->spans, file, &header);
    const size_t block_size = tw_bytes_from(file, header.weights_offset).size;
    tw_weight_block block = {
        .offset = header.weights_offset,
        .span = tw_spans_add(reader->spans, TW_WHOLE_FILE, "weights", header.weights_offset, block_size)};
    tw_status status = tw_namb_check(reader, file, &header);
    if (status == TW_OK) {
        status = tw_weights_decode(reader, file, block_size / sizeof(float), &block);
    }
    if (status != TW_OK) {
        return explain_failure(reader, status, file, json, block, header.layout, root);
    }
    model->info.format = header.format;
    model->info.layout = header.layout;

    TW_TRY(tw_nam_parse(json, TW_NAMB_HEADER_SIZE, root, reader->error));
    if (json_object_is_type(tw_json_member(*root, "weights"), json_type_string)) {
        status = read_packed(reader, *root, block, model);
    } else if (tw_namb_lost_keys(*root)) {
        status = read_repaired(reader, *root, block, model);
    } else {
        status = read_unpacked(reader, *root, block, model);
    }
    if (status == TW_ERR_INVALID && !header.has_crc && lacks_weights(reader, file, json, block, root)) {
        reader->error->code = TW_E_TRUNCATED;
        return explain_failure(reader, TW_ERR_DAMAGED, file, json, block, header.layout, root);
    }
    TW_TRY(status);
    return apply_header(&header, *root, &model->network, reader->error);
}
