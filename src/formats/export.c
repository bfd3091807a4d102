// An amp model's tensors as safetensors.
#include "base/buffer.h"
#include "formats/document.h"
#include "formats/safetensors/write.h"
#include "model/tensors.h"

#include <tonewright/convert.h>

typedef struct exporter {
    tw_safetensors file;
    tw_buffer values;
} exporter;

static void add_tensor(void *context, const char *prefix, const tw_tensor *tensor, const float *values)
{
    exporter *at = context;
    const tw_tensor_name name = tw_tensor_name_of(prefix, tensor);
    const size_t shape[] = {tensor->rows, tensor->columns, tensor->taps};
    tw_safetensors_add(&at->file, name.text, sizeof(float), shape, tensor->rank);
    tw_buffer_floats(&at->values, values, (size_t)tw_tensor_size(tensor));
}

static tw_status export_model(const tw_model *model, tw_write_fn write, void *destination, tw_error *error)
{
    if (model == NULL || write == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the model and the write function must not be NULL");
    }
    bool failed = false;
    json_object *root = tw_document_open(&failed, model, &(tw_warnings){0});
    exporter at = {.file = tw_safetensors_start("nam", tw_json_text(root))};
    json_object_put(root);
    tw_tensors_walk_nested(&model->network, add_tensor, &at);
    at.file.failed = at.file.failed || at.values.failed || failed;
    tw_status status = tw_safetensors_write_header(&at.file, write, destination, error);
    if (status == TW_OK) {
        status = tw_buffer_deliver(&at.values, write, destination, error);
    }
    tw_buffer_free(&at.values);
    return status;
}

tw_status tw_model_export(const tw_model *model, tw_write_fn write, void *destination, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(export_model(model, write, destination, &found), &found, error);
}
