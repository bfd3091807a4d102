#include "base/buffer.h"

#include "base/numbers.h"

#include <stdlib.h>

/// Adds `size` bytes for the caller to set, or returns NULL.
static uint8_t *extend(tw_buffer *buffer, size_t size)
{
    if (!buffer->failed && (buffer->data == NULL || size > buffer->capacity - buffer->size)) {
        const size_t capacity = tw_max(buffer->size + size, 2 * buffer->capacity + 256);
        uint8_t *grown = realloc(buffer->data, capacity);
        buffer->failed = grown == NULL;
        if (grown != NULL) {
            buffer->data = grown;
            buffer->capacity = capacity;
        }
    }
    if (buffer->failed) {
        return NULL;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

static void store(uint8_t *at, uint64_t value, size_t width)
{
    for (size_t i = 0; at != NULL && i < width; i++) {
        at[i] = (uint8_t)(value >> (8 * i));
    }
}

void tw_buffer_bytes(tw_buffer *buffer, const void *bytes, size_t size)
{
    uint8_t *at = extend(buffer, size);
    if (at != NULL) {
        memcpy(at, bytes, size);
    }
}

void tw_buffer_text(tw_buffer *buffer, const char *text)
{
    tw_buffer_bytes(buffer, text, strlen(text));
}

void tw_buffer_uint(tw_buffer *buffer, uint64_t value, size_t width)
{
    store(extend(buffer, width), value, width);
}

void tw_buffer_patch(tw_buffer *buffer, size_t offset, uint64_t value, size_t width)
{
    store(buffer->failed ? NULL : buffer->data + offset, value, width);
}

void tw_buffer_floats(tw_buffer *buffer, const float *values, size_t count)
{
    uint8_t *at = extend(buffer, count * sizeof(float));
    for (size_t i = 0; at != NULL && i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        store(at + i * sizeof bits, bits, sizeof bits);
    }
}

void tw_buffer_double(tw_buffer *buffer, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    tw_buffer_uint(buffer, bits, sizeof bits);
}

void tw_buffer_fill(tw_buffer *buffer, size_t size, uint8_t filler)
{
    const size_t count = size > buffer->size ? size - buffer->size : 0;
    uint8_t *at = extend(buffer, count);
    if (at != NULL) {
        memset(at, filler, count);
    }
}

tw_status tw_write_bytes(tw_bytes bytes, tw_write_fn write, void *destination, tw_error *error)
{
    return write(destination, bytes.data, bytes.size) ? TW_OK : TW_FAIL(error, TW_ERR_IO, "the writing failed");
}

tw_status tw_buffer_deliver(const tw_buffer *buffer, tw_write_fn write, void *destination, tw_error *error)
{
    return buffer->failed ? TW_FAIL_MEMORY(error) : tw_write_bytes(tw_buffer_view(buffer), write, destination, error);
}

void tw_buffer_free(tw_buffer *buffer)
{
    free(buffer->data);
    *buffer = (tw_buffer){0};
}

bool tw_buffer_append(void *buffer, const void *bytes, size_t size)
{
    tw_buffer *own = buffer;
    tw_buffer_bytes(own, bytes, size);
    return !own->failed;
}
