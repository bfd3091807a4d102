#include "formats/document.h"

#include "base/numbers.h"
#include "formats/metadata.h"
#include "formats/nam/serialize.h"
#include "json/parse.h"

#include <math.h>

json_object *tw_document_nested(const json_object *root, const tw_network *network, size_t index)
{
    const json_object *config = tw_json_member(root, "config");
    if (network->architecture == TW_SEQUENTIAL) {
        return tw_json_item(tw_json_member(config, "models"), index);
    }
    if (network->architecture != TW_CONTAINER) {
        return tw_json_member(config, "condition_dsp");
    }
    return tw_json_member(tw_json_item(tw_json_member(config, "submodels"), index), "model");
}

/// An empty list keeps the key's place among the others.
static void remove_weights(bool *failed, json_object *root, const tw_network *network)
{
    tw_json_put(failed, root, "weights", json_object_new_array());
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        remove_weights(failed, tw_document_nested(root, network, i), tw_nested(network, i));
    }
}

typedef struct json_size {
    size_t values, bytes;
} json_size;

static void add_size(json_object *value, json_size *total)
{
    total->values++;
    total->bytes += (size_t)json_object_get_string_len(value);
    if (json_object_is_type(value, json_type_double) && json_object_get_userdata(value) != NULL) {
        total->bytes += strlen(json_object_get_userdata(value)); // Its digits, as they were written.
    }
    for (size_t i = 0; i < tw_json_length(value); i++) {
        add_size(tw_json_item(value, i), total);
    }
    if (json_object_is_type(value, json_type_object)) {
        json_object_iter member;
        json_object_object_foreachC (value, member) {
            total->bytes += strlen(member.key);
            add_size(member.val, total);
        }
    }
}

tw_status tw_document_check_limits(json_object *root, tw_error *error)
{
    json_size total = {0};
    add_size(root, &total);
    if (total.values > TW_MAX_DOCUMENT_VALUES || total.bytes > TW_MAX_DOCUMENT_BYTES) {
        return TW_FAIL(error, TW_ERR_LIMIT,
                       "the config and metadata have %zu values and %zu bytes of text, above the limit of %d values or "
                       "%d MiB",
                       total.values, total.bytes, TW_MAX_DOCUMENT_VALUES, TW_MAX_DOCUMENT_BYTES >> 20);
    }
    return TW_OK;
}

static const char *keep(bool *failed, tw_model *model, const char *text)
{
    const char *kept = tw_arena_copy_text(&model->arena, text);
    *failed = *failed || kept == NULL;
    return kept;
}

/// Fills the members of the info that are still unknown from the metadata of `root`.
static void take_metadata(bool *failed, tw_model *model, const json_object *root)
{
    tw_model_info *info = &model->info;
    const struct {
        const char *key;
        const char **text;
        double *number;
    } members[] = {
        {"name", &info->name, NULL},
        {"modeled_by", &info->modeled_by, NULL},
        {"gear_make", &info->gear_make, NULL},
        {"gear_model", &info->gear_model, NULL},
        {"gear_type", &info->gear_type, NULL},
        {"tone_type", &info->tone_type, NULL},
        {"loudness", NULL, &info->loudness},
        {"input_level_dbu", NULL, &info->input_level_dbu},
        {"output_level_dbu", NULL, &info->output_level_dbu},
    };
    json_object *metadata = tw_json_standard_copy(failed, tw_json_member(root, "metadata"), "", &(tw_warnings){0});
    if (info->metadata_json == NULL) {
        info->metadata_json =
            keep(failed, model, json_object_is_type(metadata, json_type_object) ? tw_json_text(metadata) : "null");
    }
    for (size_t i = 0; i < TW_COUNT_OF(members); i++) {
        json_object *value = tw_json_member(metadata, members[i].key);
        if (members[i].number != NULL && isnan(*members[i].number)) {
            *members[i].number = tw_metadata_number(root, members[i].key);
        } else if (members[i].text != NULL && *members[i].text == NULL &&
                   json_object_is_type(value, json_type_string)) {
            *members[i].text = keep(failed, model, json_object_get_string(value));
        }
    }
    json_object_put(metadata);
}

tw_status tw_document_store(tw_model *model, json_object *root, tw_error *error)
{
    bool failed = false;
    const tw_network *network = &model->network;
    remove_weights(&failed, root, network);
    TW_TRY(failed ? TW_FAIL_MEMORY(error) : tw_document_check_limits(root, error));
    model->document = keep(&failed, model, tw_json_text(root));

    failed = !tw_model_describe(model) || failed;
    model->info.metadata_json = NULL;
    take_metadata(&failed, model, root);
    if (network->architecture == TW_CONTAINER) {
        take_metadata(&failed, model, tw_document_nested(root, network, network->container.count - 1));
    }
    return failed ? TW_FAIL_MEMORY(error) : TW_OK;
}

/// Adds the version and the levels, which a serialized network lacks.
static void put_header(bool *failed, json_object *root, const tw_network *network)
{
    tw_json_put(failed, root, "version", json_object_new_string(tw_version_text_of(network).text));
    const double levels[TW_LEVELS] = {network->levels.loudness, network->levels.input_dbu, network->levels.output_dbu};
    for (size_t i = 0; i < TW_LEVELS; i++) {
        if (!isnan(levels[i])) {
            tw_json_put(failed, tw_metadata_object(failed, root), tw_level_names[i], tw_json_new_double(levels[i]));
        }
    }
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        put_header(failed, tw_document_nested(root, network, i), tw_nested(network, i));
    }
}

tw_status tw_document_derive(tw_model *model, tw_error *error)
{
    bool failed = false;
    json_object *root = tw_serialize_network(&failed, &model->network);
    put_header(&failed, root, &model->network);
    const tw_status status = failed ? TW_FAIL_MEMORY(error) : tw_document_store(model, root, error);
    json_object_put(root);
    return status;
}

static void fix_metadata(bool *failed, json_object *root, const tw_network *network, const tw_warnings *warnings)
{
    tw_metadata_fix_types(failed, root, warnings);
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        fix_metadata(failed, tw_document_nested(root, network, i), tw_nested(network, i), warnings);
    }
}

json_object *tw_document_open(bool *failed, const tw_model *model, const tw_warnings *warnings)
{
    json_object *stored = NULL;
    tw_error unused;
    const tw_bytes text = {(const uint8_t *)model->document, strlen(model->document)};
    *failed = tw_json_parse(text, 0, &stored, &unused) != TW_OK || *failed;
    json_object *root = tw_json_standard_copy(failed, stored, "", warnings);
    json_object_put(stored);
    fix_metadata(failed, root, &model->network, warnings);
    return root;
}
