#include "cli/report/model_notes.h"

#include <math.h>
#include <stdlib.h>

/// A number that a header must hold even if it is unknown, and what the model says of it.
typedef struct header_number {
    const char *name;
    double stated; ///< NaN if the model does not state it.
} header_number;

static void note_placeholder(report_source *source, span_node *field, header_number number)
{
    const tw_bytes bytes = tw_bytes_slice(source->file, (size_t)field->offset, (size_t)field->size);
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

static phrase with_padding(phrase text, uint64_t stored, uint64_t used)
{
    if (stored > used) {
        phrase_append(&text, ", and ",
                      phrase_of("%s of layout padding", phrase_counted(stored - used, "float").text).text);
    }
    return text;
}

typedef struct tensor_shape {
    const char *name, *sides;
    uint64_t count;
} tensor_shape;

typedef struct shape_list {
    span_tree *tree; ///< Keeps the texts.
    tw_buffer shapes;
    size_t count;
} shape_list;

static void take_tensor(void *context, const tw_tensor_info *tensor)
{
    shape_list *list = context;
    phrase sides = {""};
    tensor_shape shape = {.count = 1};
    for (size_t i = 0; i < tensor->rank; i++) {
        phrase_append(&sides, " × ", phrase_count(tensor->shape[i]).text);
        shape.count *= tensor->shape[i];
    }
    if (tensor->rank > 1) { // A vector's count is its shape.
        shape.name = span_tree_keep_text(list->tree, tensor->name);
        shape.sides = span_tree_keep_text(list->tree, sides.text);
        tw_buffer_bytes(&list->shapes, &shape, sizeof shape);
        list->count++;
    }
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const tensor_shape *)a)->name, ((const tensor_shape *)b)->name);
}

static void note_shapes(const shape_list *list, const span_node *parent, const char *prefix)
{
    for (span_node *part = parent->first; part != NULL; part = part->next) {
        const phrase name = phrase_of("%s%s", prefix, part->name);
        const tensor_shape *shape =
            bsearch(&(tensor_shape){.name = name.text}, list->shapes.data, list->count, sizeof *shape, by_name);
        if (shape != NULL && part->size > sizeof(float)) { // A single number shows its value.
            const phrase text = phrase_of("%s = %s", shape->sides, phrase_counted(shape->count, "float").text);
            part->note =
                span_tree_keep_text(list->tree, with_padding(text, part->size / sizeof(float), shape->count).text);
        }
        note_shapes(list, part, phrase_of("%s.", name.text).text);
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
        shape_list list = {.tree = &source->spans};
        tw_model_walk_tensors(source->model, take_tensor, &list);
        const bool failed = list.shapes.failed || source->spans.out_of_memory;
        if (!failed && list.count > 0) {
            qsort(list.shapes.data, list.count, sizeof(tensor_shape), by_name);
            note_shapes(&list, part, "");
        }
        tw_buffer_free(&list.shapes);
        if (failed) {
            return TW_FAIL_MEMORY(error);
        }
    }
    return TW_OK;
}
