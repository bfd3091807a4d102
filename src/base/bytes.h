// A bounds-checked reader of little-endian values, at any alignment.
#ifndef TW_BASE_BYTES_H
#define TW_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/// A view of bytes that someone else owns.
typedef struct tw_bytes {
    const uint8_t *data;
    size_t size;
} tw_bytes;

/// The part of `bytes` from `offset`, at most `size` long.
static inline tw_bytes tw_bytes_slice(tw_bytes bytes, size_t offset, size_t size)
{
    offset = offset < bytes.size ? offset : bytes.size;
    return (tw_bytes){bytes.data + offset, size < bytes.size - offset ? size : bytes.size - offset};
}

static inline tw_bytes tw_bytes_from(tw_bytes bytes, size_t offset)
{
    return tw_bytes_slice(bytes, offset, SIZE_MAX);
}

static inline bool tw_bytes_start_with(tw_bytes bytes, const char *prefix)
{
    const size_t length = strlen(prefix);
    return length <= bytes.size && memcmp(bytes.data, prefix, length) == 0;
}

/// Like the wider readers, gives 0 for bytes past the end.
static inline uint32_t tw_bytes_u8(tw_bytes bytes, size_t offset)
{
    return offset < bytes.size ? bytes.data[offset] : 0U;
}

static inline uint32_t tw_bytes_u16(tw_bytes bytes, size_t offset)
{
    return tw_bytes_u8(bytes, offset) | tw_bytes_u8(bytes, offset + 1) << 8U;
}

static inline uint32_t tw_bytes_u32(tw_bytes bytes, size_t offset)
{
    return tw_bytes_u16(bytes, offset) | tw_bytes_u16(bytes, offset + 2) << 16U;
}

static inline uint64_t tw_bytes_u64(tw_bytes bytes, size_t offset)
{
    return tw_bytes_u32(bytes, offset) | (uint64_t)tw_bytes_u32(bytes, offset + 4) << 32U;
}

static inline int32_t tw_bytes_i32(tw_bytes bytes, size_t offset)
{
    return (int32_t)((int64_t)(tw_bytes_u32(bytes, offset) ^ 0x80000000U) - INT64_C(0x80000000));
}

static inline float tw_bytes_f32(tw_bytes bytes, size_t offset)
{
    const uint32_t bits = tw_bytes_u32(bytes, offset);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double tw_bytes_f64(tw_bytes bytes, size_t offset)
{
    const uint64_t bits = tw_bytes_u64(bytes, offset);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
