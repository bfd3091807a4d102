#include "formats/writer.h"
#include "model/limits.h"
#include "json/parse.h"

static void put_weights(bool *failed, json_object *root, const tw_network *network)
{
    tw_json_put(failed, root, "weights", tw_json_new_floats(network->weights, network->weight_count));
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        put_weights(failed, tw_document_nested(root, network, i), tw_nested(network, i));
    }
}

static tw_status check_text_weights(size_t count, tw_error *error)
{
    if (count > TW_MAX_JSON_VALUES) {
        return TW_FAIL(error, TW_ERR_LIMIT, "%zu weights are more than the limit of %d for JSON; write a packed .namb",
                       count, TW_MAX_JSON_VALUES);
    }
    return TW_OK;
}

tw_status tw_nam_put_nested_weights(tw_writer *writer)
{
    const tw_network *network = writer->network;
    TW_TRY(check_text_weights(tw_total_weight_count(network) - network->weight_count, writer->error));
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        put_weights(&writer->failed, tw_document_nested(writer->root, network, i), tw_nested(network, i));
    }
    return TW_OK;
}

tw_status tw_nam_finish_json(tw_writer *writer, tw_bytes *json)
{
    const char *text = writer->failed ? NULL : tw_json_text(writer->root);
    if (text == NULL) {
        return TW_FAIL_MEMORY(writer->error);
    }
    *json = (tw_bytes){(const uint8_t *)text, strlen(text)};
    return tw_json_check_bounds(*json, writer->error);
}

tw_status tw_nam_write(tw_writer *writer)
{
    TW_TRY(check_text_weights(tw_total_weight_count(writer->network), writer->error));
    put_weights(&writer->failed, writer->root, writer->network);
    tw_bytes json;
    TW_TRY(tw_nam_finish_json(writer, &json));
    tw_buffer_bytes(&writer->file, json.data, json.size);
    tw_buffer_text(&writer->file, "\n");
    return TW_OK;
}
