// Corrections that every writer makes to a model's JSON before writing it.
#include "formats/writer.h"

/// Removes the null members of an object, and of the objects and lists of objects in it down to `depth`.
static void drop_nulls(json_object *value, const char *kept, int depth)
{
    for (size_t i = 0; i < tw_json_length(value); i++) {
        drop_nulls(tw_json_item(value, i), kept, depth);
    }
    if (!json_object_is_type(value, json_type_object)) {
        return;
    }
    struct json_object_iterator member = json_object_iter_begin(value);
    const struct json_object_iterator end = json_object_iter_end(value);
    while (!json_object_iter_equal(&member, &end)) {
        const char *key = json_object_iter_peek_name(&member);
        json_object *child = json_object_iter_peek_value(&member);
        json_object_iter_next(&member);
        if (child == NULL && strcmp(key, kept) != 0) {
            json_object_object_del(value, key);
        } else if (depth > 0) {
            drop_nulls(child, "", depth - 1);
        }
    }
}

void tw_nam_tidy(bool *failed, json_object *root, const tw_network *network)
{
    json_object *config = tw_json_member(root, "config");
    if (config == NULL) {
        return;
    }
    if (network->sample_rate == 0) {
        json_object_object_del(root, "sample_rate");
    } else if (json_object_get_double(tw_json_member(root, "sample_rate")) != network->sample_rate) {
        tw_json_put(failed, root, "sample_rate", tw_json_new_double(network->sample_rate));
    }
    // The trainer itself writes the two nulls that are kept.
    drop_nulls(config, network->architecture == TW_WAVENET ? "head" : "", 0);
    if (network->architecture == TW_WAVENET) {
        drop_nulls(tw_json_member(config, "head"), "", 1);
        drop_nulls(tw_json_member(config, "layers"), "slimmable", 2);
        for (size_t i = 0; i < network->wavenet.array_count; i++) {
            json_object *array = tw_json_item(tw_json_member(config, "layers"), i);
            if (network->wavenet.arrays[i].slim_count == 0 && tw_json_member(array, "slimmable") != NULL) {
                json_object_object_del(array, "slimmable");
            }
        }
    } else if (tw_json_length(tw_json_member(config, "layers")) == 0 &&
               json_object_is_type(tw_json_member(config, "layers"), json_type_array)) {
        json_object_object_del(config, "layers"); // NeuralAmpModeler-rs adds it to every architecture.
    }
    if (network->architecture == TW_CONVNET) {
        drop_nulls(tw_json_member(config, "activation"), "", 0);
    }
    if (network->architecture == TW_LSTM && tw_json_member(config, "input_size") == NULL) {
        tw_json_put(failed, config, "input_size", tw_json_new_size(network->inputs));
    }
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        tw_nam_tidy(failed, tw_document_nested(root, network, i), tw_nested(network, i));
    }
}
