#include "cli/report/model_notes.h"

#include "json/parse.h"

#include <math.h>
#include <tonewright/convert.h>

/// A number that a header must hold even if it is unknown, and what the model says of it.
typedef struct header_number {
    const char *name;
    double stated; ///< NaN if the model does not state it.
} header_number;

static void note_placeholder(report_source *source, span_node *field, header_number number)
{
    const tw_bytes bytes =
        tw_bytes_slice((tw_bytes){source->file.data, source->file.size}, (size_t)field->offset, (size_t)field->size);
    const double stored = bytes.size == sizeof(float) ? (double)tw_bytes_f32(bytes, 0) : tw_bytes_f64(bytes, 0);
    if (fabs(stored - number.stated) <= 1e-6 * fabs(stored)) {
        return; // The same, but for a float's rounding.
    }
    const phrase truth = isnan(number.stated) ? phrase_of("none") : phrase_of("%.7g", number.stated);
    field->note = span_tree_keep_text(&source->spans,
                                      phrase_of("%.7g, a placeholder: the model states %s", stored, truth.text).text);
}

static void note_placeholders(report_source *source, const span_node *record)
{
    enum { NUMBERS = 4 };
    const tw_model_info *info = &source->facts.info;
    const double rate = tw_model_sample_rate(source->model);
    const header_number numbers[NUMBERS] = {{"sample_rate", rate > 0 ? rate : (double)NAN},
                                            {"loudness", info->loudness},
                                            {"input_level_dbu", info->input_level_dbu},
                                            {"output_level_dbu", info->output_level_dbu}};
    for (span_node *field = record->first; field != NULL; field = field->next) {
        for (size_t i = 0; i < NUMBERS; i++) {
            if (strcmp(field->name, numbers[i].name) == 0) {
                note_placeholder(source, field, numbers[i]);
            }
        }
    }
}

static bool keep_bytes(void *buffer, const void *data, size_t size)
{
    tw_buffer_bytes(buffer, data, size);
    return !((tw_buffer *)buffer)->failed;
}

/// The header of a safetensors export, which has each tensor's shape under its name.
static tw_status list_tensors(const tw_model *model, json_object **tensors)
{
    tw_buffer exported = {0};
    tw_error unused;
    tw_status status = tw_model_export(model, keep_bytes, &exported, NULL);
    if (status == TW_OK) {
        const tw_bytes file = tw_buffer_view(&exported);
        const tw_bytes header = tw_bytes_slice(file, sizeof(uint64_t), (size_t)tw_bytes_u64(file, 0));
        status = tw_json_parse(header, 0, tensors, &unused);
    }
    status = exported.failed ? TW_ERR_NO_MEMORY : status;
    tw_buffer_free(&exported);
    return status;
}

static phrase with_padding(phrase text, uint64_t stored, uint64_t used)
{
    if (stored > used) {
        phrase_append(&text, ", and ",
                      phrase_of("%s of layout padding", phrase_counted(stored - used, "float").text).text);
    }
    return text;
}

static phrase describe_tensor(const json_object *shape, uint64_t stored)
{
    phrase sides = {""};
    uint64_t count = 1;
    for (size_t i = 0; i < json_object_array_length(shape); i++) {
        const uint64_t side = json_object_get_uint64(json_object_array_get_idx(shape, i));
        phrase_append(&sides, " × ", phrase_count(side).text);
        count *= side;
    }
    return with_padding(phrase_of("%s = %s", sides.text, phrase_counted(count, "float").text), stored, count);
}

static void note_shapes(span_tree *tree, const span_node *parent, const char *prefix, const json_object *tensors)
{
    for (span_node *part = parent->first; part != NULL; part = part->next) {
        const phrase name = phrase_of("%s%s", prefix, part->name);
        const json_object *shape = json_object_object_get(json_object_object_get(tensors, name.text), "shape");
        // A vector's count is its shape, and a single number shows its value.
        if (json_object_is_type(shape, json_type_array) && json_object_array_length(shape) > 1 &&
            part->size > sizeof(float)) {
            part->note = span_tree_keep_text(tree, describe_tensor(shape, part->size / sizeof(float)).text);
        }
        note_shapes(tree, part, phrase_of("%s.", name.text).text, tensors);
    }
}

/// Accounts for any difference between the block's size and the number of weights that the page states.
static phrase describe_block(const tw_model_info *info, const span_node *block)
{
    const size_t in_json = info->packed || info->format == TW_FORMAT_TONE3000 ? 0 : info->nested_weight_count;
    const size_t here = info->weight_count - in_json;
    phrase text = with_padding(phrase_counted(here, "weight"), block->size / sizeof(float), here);
    if (in_json > 0) {
        phrase_append(&text, "; ", phrase_of("the JSON has %s more", phrase_count(in_json).text).text);
    }
    return text;
}

tw_status model_annotate(report_source *source, tw_error *error)
{
    for (span_node *part = source->spans.root->first; part != NULL; part = part->next) {
        if (strcmp(part->name, "weights") != 0) {
            note_placeholders(source, part);
            continue;
        }
        part->note = span_tree_keep_text(&source->spans, describe_block(&source->facts.info, part).text);
        json_object *tensors = NULL; // It stays so for a list past the limits of JSON, and the map has no shapes.
        if (list_tensors(source->model, &tensors) == TW_ERR_NO_MEMORY) {
            return TW_FAIL_MEMORY(error);
        }
        note_shapes(&source->spans, part, "", tensors);
        json_object_put(tensors);
    }
    return TW_OK;
}
