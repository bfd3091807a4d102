#include "formats/namb_header.h"

#include "base/numbers.h"
#include "formats/namb.h"
#include "model/limits.h"

#include <inttypes.h>
#include <math.h>
#include <zlib.h>

enum {
    AT_VERSION = 4,
    AT_LAYOUT = 6,
    AT_FLAGS = 7,
    AT_WEIGHTS_OFFSET = 12,
    AT_CRC = 24,
    AT_SAMPLE_RATE = 64,
    AT_INPUT_LEVEL = 68,
    AT_OUTPUT_LEVEL = 72
};

enum { FLAG_HAS_CRC = 0x01, FLAGS_OTHER_ENCODINGS = 0x1E, FLAGS_RESERVED = 0xE0 };

/// TONE3000's unrelated format has the same magic and version 1, but keeps its sizes where this one has zeros.
static bool is_tone3000(tw_bytes file)
{
    const uint64_t total_size = tw_bytes_u32(file, 8);
    const uint64_t weights_offset = tw_bytes_u32(file, AT_WEIGHTS_OFFSET);
    const uint64_t weight_count = tw_bytes_u32(file, 16);
    const uint64_t model_size = tw_bytes_u32(file, 20);
    return model_size >= 12 && TW_NAMB_HEADER_SIZE + model_size <= weights_offset &&
           weights_offset + 4 * weight_count <= total_size;
}

static uint32_t extend_crc(uint32_t crc, tw_bytes bytes)
{
    return (uint32_t)crc32_z(crc, bytes.data, bytes.size);
}

static tw_status compare_crc(tw_bytes file, uint32_t computed, tw_error *error)
{
    const uint32_t stored = tw_bytes_u32(file, AT_CRC);
    if (computed != stored) {
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_E_CRC_MISMATCH, AT_CRC,
                          "the checksum is %08" PRIX32 " but should be %08" PRIX32
                          ", so the file is damaged or cut off; download or copy it again",
                          computed, stored);
    }
    return TW_OK;
}

static tw_status check_v1(const tw_reader *reader, tw_bytes file, tw_namb_header *header)
{
    if (tw_bytes_u32(file, AT_CRC) != 0) {
        TW_TRY(compare_crc(file, extend_crc(0, tw_bytes_from(file, header->weights_offset)), reader->error));
    } else if (reader->strict) {
        return TW_FAIL_AT(reader->error, TW_ERR_INVALID, TW_E_CRC_MISSING, AT_CRC,
                          "this NAMB v1 file has no checksum, which a strict load requires");
    } else {
        tw_warn(&reader->warnings, AT_CRC, "NAMB v1 without a checksum is deprecated: damage would go unnoticed");
    }
    const uint32_t layout = tw_bytes_u8(file, AT_LAYOUT);
    if (layout == TW_NAMB_GATE_MAJOR || layout == TW_NAMB_INTERLEAVED4) {
        tw_warn(&reader->warnings, AT_LAYOUT,
                "NAMB v1 has no layouts, but this file names layout %" PRIu32 "; it may sound wrong", layout);
    }
    header->layout = TW_NAMB_ORIGINAL;
    return TW_OK;
}

static tw_status check_v2(const tw_reader *reader, tw_bytes file, tw_namb_header *header)
{
    const uint32_t flags = tw_bytes_u8(file, AT_FLAGS);
    if ((flags & FLAG_HAS_CRC) == 0) {
        return TW_FAIL_AT(reader->error, TW_ERR_INVALID, TW_E_CRC_MISSING, AT_FLAGS,
                          "the checksum flag is not set, and NAMB v2 requires it");
    }
    const uint32_t crc = extend_crc(extend_crc(0, tw_bytes_slice(file, 0, AT_CRC)), tw_bytes_from(file, AT_CRC + 4));
    TW_TRY(compare_crc(file, crc, reader->error));
    if ((flags & FLAGS_OTHER_ENCODINGS) != 0) {
        return TW_FAIL_AT(reader->error, TW_ERR_UNSUPPORTED, TW_NO_CODE, AT_FLAGS,
                          "flags 0x%02" PRIX32 " ask for quantised or tiled weights, which the format does not define",
                          flags);
    }
    if ((flags & FLAGS_RESERVED) != 0) {
        tw_warn(&reader->warnings, AT_FLAGS, "flags 0x%02" PRIX32 " have reserved bits set; they are ignored", flags);
    }
    const uint32_t layout = tw_bytes_u8(file, AT_LAYOUT);
    header->layout = layout <= TW_NAMB_INTERLEAVED4 ? (tw_namb_layout)layout : TW_NAMB_ORIGINAL;
    if (layout > TW_NAMB_INTERLEAVED4) {
        tw_warn(&reader->warnings, AT_LAYOUT,
                "weight layout %" PRIu32 " is unknown and is read as the original order; it may sound wrong", layout);
    }
    return TW_OK;
}

static void warn_of_reserved_fields(const tw_reader *reader, tw_bytes file)
{
    static const size_t offsets[] = {8, 16, 20, 28, 76};
    for (size_t i = 0; i < TW_COUNT_OF(offsets); i++) {
        if (tw_bytes_u32(file, offsets[i]) != 0) {
            tw_warn(&reader->warnings, (int64_t)offsets[i], "a reserved header field is not zero; it is ignored");
            return;
        }
    }
}

static tw_status read_numbers(tw_bytes file, tw_namb_header *header, tw_error *error)
{
    header->sample_rate = tw_bytes_f32(file, AT_SAMPLE_RATE);
    if (!(header->sample_rate > 0 && header->sample_rate <= (float)TW_MAX_SAMPLE_RATE)) {
        return TW_FAIL_AT(error, TW_ERR_INVALID, TW_E_INVALID_HEADER_FIELD, AT_SAMPLE_RATE,
                          "the header's sample rate is %.0f, but must be above 0 and at most %d Hz",
                          (double)header->sample_rate, TW_MAX_SAMPLE_RATE);
    }
    for (size_t at = AT_INPUT_LEVEL; at <= AT_OUTPUT_LEVEL; at += sizeof(float)) {
        if (!isfinite(tw_bytes_f32(file, at))) {
            return TW_FAIL_AT(error, TW_ERR_INVALID, TW_E_INVALID_HEADER_FIELD, (int64_t)at,
                              "the header's %s level is not a finite number",
                              at == AT_INPUT_LEVEL ? "input" : "output");
        }
    }
    return TW_OK;
}

tw_status tw_namb_read_header(const tw_reader *reader, tw_bytes file, tw_namb_header *header)
{
    tw_error *error = reader->error;
    if (file.size < TW_NAMB_HEADER_SIZE) {
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_E_TRUNCATED, (int64_t)file.size,
                          "the file is cut off inside its %d-byte header; download or copy it again",
                          TW_NAMB_HEADER_SIZE);
    }
    const uint32_t version = tw_bytes_u16(file, AT_VERSION);
    if (version != 1 && version != 2) {
        return TW_FAIL_AT(error, TW_ERR_UNSUPPORTED, TW_E_UNSUPPORTED_VERSION, AT_VERSION,
                          "this is NAMB version %" PRIu32 ", and this Tonewright reads versions 1 and 2", version);
    }
    if (version == 1 && is_tone3000(file)) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "this is TONE3000's kind of .namb, which this Tonewright does not read; use the model's .nam");
    }
    header->weights_offset = tw_bytes_u32(file, AT_WEIGHTS_OFFSET);
    if (header->weights_offset < TW_NAMB_HEADER_SIZE || header->weights_offset > file.size) {
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_E_TRUNCATED, AT_WEIGHTS_OFFSET,
                          "the weights are said to start at byte %zu, outside bytes %d to %zu, so the file is damaged "
                          "or cut off; download or copy it again",
                          header->weights_offset, TW_NAMB_HEADER_SIZE, file.size);
    }
    TW_TRY(version == 1 ? check_v1(reader, file, header) : check_v2(reader, file, header));
    const size_t spare = (file.size - header->weights_offset) % sizeof(float);
    if (spare != 0) {
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_E_TRUNCATED, (int64_t)(file.size - spare),
                          "the file ends inside a weight: it has %zu bytes and needs %zu", file.size,
                          file.size - spare + sizeof(float));
    }
    warn_of_reserved_fields(reader, file);
    return read_numbers(file, header, error);
}
