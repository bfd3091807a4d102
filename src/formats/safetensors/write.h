// A safetensors file is the header's length, a JSON header that names each tensor, then their values in that order.
#ifndef TW_FORMATS_SAFETENSORS_WRITE_H
#define TW_FORMATS_SAFETENSORS_WRITE_H

#include "json/build.h"

typedef struct tw_safetensors {
    json_object *header;
    uint64_t data_size;
    bool failed;
} tw_safetensors;

/// Starts a header with one key of metadata. End it with tw_safetensors_write_header().
tw_safetensors tw_safetensors_start(const char *key, const char *text);

/// Adds a tensor of float32, or of int16 if `item_size` is 2.
void tw_safetensors_add(tw_safetensors *file, const char *name, size_t item_size, const size_t *shape, size_t rank);

/// Writes the header, which the caller follows with the values, and frees it.
tw_status tw_safetensors_write_header(tw_safetensors *file, tw_write_fn write, void *destination, tw_error *error);

#endif
