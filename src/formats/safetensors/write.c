#include "formats/safetensors/write.h"

#include "base/buffer.h"
#include "base/numbers.h"

tw_safetensors tw_safetensors_start(const char *key, const char *text)
{
    tw_safetensors file = {.header = json_object_new_object()};
    json_object *metadata = tw_json_put(&file.failed, file.header, "__metadata__", json_object_new_object());
    tw_json_put(&file.failed, metadata, key, text != NULL ? json_object_new_string(text) : NULL);
    return file;
}

void tw_safetensors_add(tw_safetensors *file, const char *name, size_t item_size, const size_t *shape, size_t rank)
{
    json_object *entry = tw_json_put(&file->failed, file->header, name, json_object_new_object());
    tw_json_put(&file->failed, entry, "dtype", json_object_new_string(item_size == 2 ? "I16" : "F32"));
    json_object *sides = tw_json_put(&file->failed, entry, "shape", json_object_new_array());
    uint64_t size = item_size;
    for (size_t i = 0; i < rank; i++) {
        tw_json_push(&file->failed, sides, tw_json_new_size(shape[i]));
        size *= shape[i];
    }
    json_object *offsets = tw_json_put(&file->failed, entry, "data_offsets", json_object_new_array());
    tw_json_push(&file->failed, offsets, json_object_new_int64((int64_t)file->data_size));
    file->data_size += size;
    tw_json_push(&file->failed, offsets, json_object_new_int64((int64_t)file->data_size));
}

tw_status tw_safetensors_write_header(tw_safetensors *file, tw_write_fn write, void *destination, tw_error *error)
{
    const char *header = tw_json_text(file->header);
    tw_buffer start = {.failed = file->failed || header == NULL};
    const size_t padded = tw_round_up(header != NULL ? strlen(header) : 0, 8); // So that the values are aligned.
    tw_buffer_uint(&start, padded, 8);
    tw_buffer_text(&start, header != NULL ? header : "");
    tw_buffer_fill(&start, 8 + padded, ' ');
    json_object_put(file->header);
    const tw_status status = tw_buffer_deliver(&start, write, destination, error);
    tw_buffer_free(&start);
    return status;
}
