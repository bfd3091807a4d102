#include "formats/writer.h"
#include "json/float_lists.h"
#include "json/limits.h"
#include "json/parse.h"

static void put_weights(bool *failed, json_object *root, const tw_network *network, bool own_too)
{
    if (own_too) {
        tw_json_put(failed, root, "weights", tw_json_new_float_view(network->weights, network->weight_count));
    }
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        put_weights(failed, tw_document_nested(root, network, i), tw_nested(network, i), true);
    }
}

static tw_status print_document(tw_writer *writer, tw_bytes *json)
{
    const char *text = writer->failed ? NULL : tw_json_text(writer->root);
    if (text == NULL) {
        return TW_FAIL_MEMORY(writer->error);
    }
    *json = (tw_bytes){(const uint8_t *)text, strlen(text)};
    return TW_OK;
}

tw_status tw_nam_print_json(tw_writer *writer, tw_text_weights weights, tw_bytes *json)
{
    // As in reading, the limits on values and structures apply to the text without its weights.
    TW_TRY(print_document(writer, json));
    TW_TRY(tw_json_check_bounds(*json, writer->error));
    if (weights == TW_NO_TEXT_WEIGHTS) {
        return TW_OK;
    }
    const tw_network *network = writer->network;
    const bool own_too = weights == TW_ALL_TEXT_WEIGHTS;
    const size_t count = tw_total_weight_count(network) - (own_too ? 0 : network->weight_count);
    if (count > TW_MAX_JSON_FLOATS) {
        return TW_FAIL(writer->error, TW_ERR_LIMIT,
                       "%zu weights are more than the limit of %d for JSON; write a packed .namb", count,
                       TW_MAX_JSON_FLOATS);
    }
    const size_t others = tw_json_count_values(*json);
    TW_TRY(tw_json_check_value_count(others + count, others, writer->error));
    put_weights(&writer->failed, writer->root, network, own_too);
    TW_TRY(print_document(writer, json));
    return tw_json_check_size(json->size, writer->error);
}

tw_status tw_nam_write(tw_writer *writer)
{
    tw_bytes json;
    TW_TRY(tw_nam_print_json(writer, TW_ALL_TEXT_WEIGHTS, &json));
    tw_buffer_bytes(&writer->file, json.data, json.size);
    tw_buffer_text(&writer->file, "\n");
    return TW_OK;
}
