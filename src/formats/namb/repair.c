#include "formats/namb/repair.h"

#include "base/numbers.h"
#include "model/presets.h"
#include "json/build.h"

enum { MOST_STOCK_LAYERS = 23 };

static json_object *arrays_of(const json_object *root)
{
    json_object *architecture = tw_json_member(root, "architecture");
    const bool wavenet = json_object_is_type(architecture, json_type_string) &&
                         strcmp(json_object_get_string(architecture), tw_architecture_names[TW_WAVENET]) == 0;
    return wavenet ? tw_json_member(tw_json_member(root, "config"), "layers") : NULL;
}

static bool lost_head(const json_object *array)
{
    return tw_json_member(array, "head") == NULL && tw_json_member(array, "head_size") == NULL;
}

bool tw_namb_lost_keys(const json_object *root)
{
    const json_object *arrays = arrays_of(root);
    bool lost = false;
    for (size_t i = 0; i < tw_json_length(arrays); i++) {
        const json_object *array = tw_json_item(arrays, i);
        if (!json_object_is_type(array, json_type_object)) {
            return false;
        }
        lost = lost || lost_head(array) || tw_json_member(array, "activation") == NULL;
    }
    return lost;
}

tw_status tw_namb_guess_lost_keys(json_object *root, tw_namb_repair *repair, tw_error *error)
{
    const json_object *arrays = arrays_of(root);
    const size_t count = tw_json_length(arrays);
    const bool a2 = count == 1;
    bool failed = false;
    for (size_t i = 0; i < count; i++) {
        json_object *array = tw_json_item(arrays, i);
        if (lost_head(array)) {
            json_object *head = tw_json_put(&failed, array, "head", json_object_new_object());
            const int32_t next_channels = json_object_get_int(tw_json_member(tw_json_item(arrays, i + 1), "channels"));
            tw_json_put(&failed, head, "out_channels", json_object_new_int(i + 1 < count ? next_channels : 1));
            tw_json_put(&failed, head, "kernel_size", tw_json_new_size(a2 ? 16 : 1));
            tw_json_put(&failed, head, "bias", json_object_new_boolean(i + 1 == count));
        }
        // A1 models may use Tanh or ReLU, so only A2's activation can be guessed.
        if (a2 && tw_json_member(array, "activation") == NULL) {
            repair->assumed_activation = true;
            json_object *list = tw_json_put(&failed, array, "activation", json_object_new_array());
            for (size_t layer = 0;
                 layer < tw_min(tw_json_length(tw_json_member(array, "dilations")), MOST_STOCK_LAYERS) && !failed;
                 layer++) {
                tw_json_push(&failed, list, json_tokener_parse("{\"type\":\"LeakyReLU\",\"negative_slope\":0.01}"));
            }
        }
    }
    return failed ? TW_FAIL_MEMORY(error) : TW_OK;
}

tw_status tw_namb_confirm_repair(const tw_reader *reader, const tw_namb_repair *repair, const tw_network *network)
{
    const char *preset = network != NULL ? tw_preset_name(network) : NULL;
    if (preset == NULL) {
        return TW_FAIL_KEY(reader->error, TW_ERR_INVALID, "config.layers",
                           "the program that wrote this file dropped the model's head, activations or gates, and they "
                           "cannot be told from what is left; convert the original .nam again");
    }
    tw_warn(&reader->warnings, TW_NO_OFFSET,
            "the program that wrote this file dropped the model's head%s; the rest is that of %s, so it is restored as "
            "one, which is right unless it was customised",
            repair->assumed_activation ? " and activation" : "", preset);
    return TW_OK;
}
