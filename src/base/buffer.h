// A growing run of bytes, written as little-endian values.
#ifndef TW_BASE_BUFFER_H
#define TW_BASE_BUFFER_H

#include "base/bytes.h"
#include "base/error.h"

/// Zero is an empty buffer. Once memory runs out, every call does nothing and tw_buffer_deliver() says so.
typedef struct tw_buffer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} tw_buffer;

void tw_buffer_bytes(tw_buffer *buffer, const void *bytes, size_t size);
void tw_buffer_text(tw_buffer *buffer, const char *text);

/// Adds the low `width` bytes of `value`, up to 8.
void tw_buffer_uint(tw_buffer *buffer, uint64_t value, size_t width);

/// Overwrites bytes that were added before, such as a size that was not yet known.
void tw_buffer_patch(tw_buffer *buffer, size_t offset, uint64_t value, size_t width);

void tw_buffer_floats(tw_buffer *buffer, const float *values, size_t count);
void tw_buffer_double(tw_buffer *buffer, double value);

/// Adds `filler` until the buffer has `size` bytes.
void tw_buffer_fill(tw_buffer *buffer, size_t size, uint8_t filler);

/// A tw_write_fn, whose context is a tw_buffer.
bool tw_buffer_append(void *buffer, const void *bytes, size_t size);

/// Each passes its bytes to `write`.
tw_status tw_write_bytes(tw_bytes bytes, tw_write_fn write, void *destination, tw_error *error);
tw_status tw_buffer_deliver(const tw_buffer *buffer, tw_write_fn write, void *destination, tw_error *error);

void tw_buffer_free(tw_buffer *buffer);

static inline tw_bytes tw_buffer_view(const tw_buffer *buffer)
{
    return buffer->data != NULL ? (tw_bytes){buffer->data, buffer->size} : (tw_bytes){(const uint8_t *)"", 0};
}

#endif
