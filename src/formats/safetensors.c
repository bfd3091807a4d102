// Safetensors: the header's length, a JSON header that names each tensor, then their values.
#include "base/buffer.h"
#include "base/numbers.h"
#include "formats/document.h"
#include "model/tensors.h"

#include <tonewright/convert.h>

typedef struct exporter {
    json_object *header;
    tw_buffer values;
    bool failed;
} exporter;

static void add_tensor(void *context, const char *prefix, const tw_tensor *tensor, const float *values)
{
    exporter *at = context;
    const tw_tensor_name name = tw_tensor_name_of(prefix, tensor);
    json_object *entry = tw_json_put(&at->failed, at->header, name.text, json_object_new_object());
    tw_json_put(&at->failed, entry, "dtype", json_object_new_string("F32"));
    json_object *shape = tw_json_put(&at->failed, entry, "shape", json_object_new_array());
    const size_t sides[] = {tensor->rows, tensor->columns, tensor->taps};
    for (size_t i = 0; i < tw_min(tensor->rank, TW_COUNT_OF(sides)); i++) {
        tw_json_push(&at->failed, shape, tw_json_new_size(sides[i]));
    }
    json_object *offsets = tw_json_put(&at->failed, entry, "data_offsets", json_object_new_array());
    tw_json_push(&at->failed, offsets, tw_json_new_size(at->values.size));
    tw_buffer_floats(&at->values, values, (size_t)tw_tensor_size(tensor));
    tw_json_push(&at->failed, offsets, tw_json_new_size(at->values.size));
}

static void add_document(exporter *at, const tw_model *model)
{
    json_object *root = tw_document_open(&at->failed, model, &(tw_warnings){0});
    const char *text = tw_json_text(root);
    json_object *metadata = tw_json_put(&at->failed, at->header, "__metadata__", json_object_new_object());
    tw_json_put(&at->failed, metadata, "nam", text != NULL ? json_object_new_string(text) : NULL);
    json_object_put(root);
}

static tw_status export_model(const tw_model *model, tw_write_fn write, void *destination, tw_error *error)
{
    if (model == NULL || write == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the model and the write function must not be NULL");
    }
    exporter at = {.header = json_object_new_object()};
    add_document(&at, model);
    tw_tensors_walk_nested(&model->network, add_tensor, &at);
    const char *header = tw_json_text(at.header);

    tw_buffer start = {.failed = at.failed || at.values.failed || header == NULL};
    const size_t padded = tw_round_up(header != NULL ? strlen(header) : 0, 8); // So that the values are aligned.
    tw_buffer_uint(&start, padded, 8);
    tw_buffer_text(&start, header != NULL ? header : "");
    tw_buffer_fill(&start, 8 + padded, ' ');
    tw_status status = tw_buffer_deliver(&start, write, destination, error);
    if (status == TW_OK) {
        status = tw_buffer_deliver(&at.values, write, destination, error);
    }
    tw_buffer_free(&start);
    tw_buffer_free(&at.values);
    json_object_put(at.header);
    return status;
}

tw_status tw_model_export(const tw_model *model, tw_write_fn write, void *destination, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(export_model(model, write, destination, &found), &found, error);
}
