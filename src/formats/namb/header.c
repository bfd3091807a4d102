#include "formats/namb/header.h"

#include "base/numbers.h"
#include "model/limits.h"

#include <inttypes.h>
#include <math.h>

enum { AT_LAYOUT = 6, AT_DESCRIPTION = 32, AT_NUMBERS = 64 };

enum { FLAG_HAS_CRC = 0x01, FLAGS_OTHER_ENCODINGS = 0x1E, FLAGS_RESERVED = 0xE0 };

const tw_namb_number tw_namb_numbers[TW_NAMB_NUMBERS] = {
    [TW_NAMB_RATE] = {"sample_rate", TW_ASSUMED_RATE},
    [TW_NAMB_INPUT_LEVEL] = {"input_level_dbu", 12},
    [TW_NAMB_OUTPUT_LEVEL] = {"output_level_dbu", -6},
};

static uint32_t compute_crc(tw_bytes file, const tw_namb_header *header)
{
    return header->format == TW_FORMAT_NAMB_V1 ? tw_crc32(0, tw_bytes_from(file, header->weights_offset))
                                               : tw_binary_file_crc(file);
}

static tw_status check_v1(const tw_reader *reader, tw_bytes file, const tw_namb_header *header)
{
    if (header->has_crc) {
        TW_TRY(tw_binary_check_crc(file, compute_crc(file, header), reader->error));
    } else if (reader->strict) {
        return TW_FAIL_AT(reader->error, TW_ERR_INVALID, TW_E_CRC_MISSING, TW_NAMB_AT_CRC,
                          "this NAMB v1 file has no checksum (the field is 0), which a strict load requires");
    } else {
        tw_warn(&reader->warnings, TW_NAMB_AT_CRC,
                "NAMB v1 without a checksum is deprecated: damage would go unnoticed");
    }
    const uint32_t layout = tw_bytes_u8(file, AT_LAYOUT);
    if (layout == TW_LAYOUT_GATE_MAJOR || layout == TW_LAYOUT_INTERLEAVED4) {
        tw_warn(&reader->warnings, AT_LAYOUT,
                "NAMB v1 has no layouts, but this file names layout %" PRIu32
                "; it may sound wrong, so convert the original .nam again",
                layout);
    }
    return TW_OK;
}

static tw_status check_v2(const tw_reader *reader, tw_bytes file, const tw_namb_header *header)
{
    const uint32_t flags = tw_bytes_u8(file, TW_NAMB_AT_FLAGS);
    if ((flags & FLAG_HAS_CRC) == 0) {
        return TW_FAIL_AT(reader->error, TW_ERR_INVALID, TW_E_CRC_MISSING, TW_NAMB_AT_FLAGS,
                          "the flags are 0x%02" PRIX32 ", but NAMB v2 requires the checksum flag, 0x01", flags);
    }
    TW_TRY(tw_binary_check_crc(file, compute_crc(file, header), reader->error));
    if ((flags & FLAGS_OTHER_ENCODINGS) != 0) {
        return TW_FAIL_AT(reader->error, TW_ERR_UNSUPPORTED, TW_NO_CODE, TW_NAMB_AT_FLAGS,
                          "flags 0x%02" PRIX32 " ask for quantised or tiled weights, which the format does not define",
                          flags);
    }
    if ((flags & FLAGS_RESERVED) != 0) {
        tw_warn(&reader->warnings, TW_NAMB_AT_FLAGS, "flags 0x%02" PRIX32 " have reserved bits set; they are ignored",
                flags);
    }
    const uint32_t layout = tw_bytes_u8(file, AT_LAYOUT);
    if (layout > TW_LAYOUT_INTERLEAVED4) {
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

static tw_status check_numbers(const tw_namb_header *header, tw_error *error)
{
    for (size_t i = 0; i < TW_NAMB_NUMBERS; i++) {
        const float number = header->numbers[i];
        if (i == TW_NAMB_RATE ? !(number >= 1 && number <= (float)TW_MAX_SAMPLE_RATE) : !isfinite(number)) {
            return TW_FAIL_AT(error, TW_ERR_INVALID, TW_E_INVALID_HEADER_FIELD,
                              (int64_t)(AT_NUMBERS + i * sizeof number), "the header's %s is %g, but must be %s",
                              tw_namb_numbers[i].key, (double)number,
                              i == TW_NAMB_RATE ? "from 1 Hz to 1 MHz" : "finite");
        }
    }
    return TW_OK;
}

bool tw_namb_holds_only_json(tw_bytes file)
{
    size_t end = file.size;
    while (end > TW_NAMB_HEADER_SIZE && file.data[end - 1] == '\0') {
        end--;
    }
    return memchr(file.data + TW_NAMB_HEADER_SIZE, '\0', end - TW_NAMB_HEADER_SIZE) == NULL;
}

tw_status tw_namb_read_header(const tw_reader *reader, tw_bytes file, tw_namb_header *header)
{
    static const tw_field fields[] = {
        {"magic", 4},
        {"version", 2},
        {"layout_type", 1},
        {"flags", 1},
        {"reserved", 4},
        {"weights_offset", 4},
        {"reserved", 8},
        {"crc32", 4},
        {"reserved", 4},
        {"version_str", 32},
        {"sample_rate", 4},
        {"input_level_dbu", 4},
        {"output_level_dbu", 4},
        {"reserved", 4},
        {NULL, 0},
    };
    tw_spans_add_record(reader->spans, TW_WHOLE_FILE, "header", 0, fields);
    tw_error *error = reader->error;
    if (file.size < TW_NAMB_HEADER_SIZE) {
        reader->spans->needed_size = TW_NAMB_HEADER_SIZE;
        reader->spans->may_need_more = true;
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_E_TRUNCATED, (int64_t)file.size,
                          "the file has %zu bytes and its header needs %d, so it is cut off; download or copy it again",
                          file.size, TW_NAMB_HEADER_SIZE);
    }
    const uint32_t version = tw_bytes_u16(file, TW_NAMB_AT_VERSION);
    if (version != 1 && version != 2) {
        return TW_FAIL_AT(error, TW_ERR_UNSUPPORTED, TW_E_UNSUPPORTED_VERSION, TW_NAMB_AT_VERSION,
                          "this is NAMB version %" PRIu32 ", and this Tonewright reads versions 1 and 2%s", version,
                          version > 2 ? "; look for an update" : "");
    }
    header->format = version == 1 ? TW_FORMAT_NAMB_V1 : TW_FORMAT_NAMB;
    header->has_crc = version == 2 || tw_bytes_u32(file, TW_NAMB_AT_CRC) != 0;
    const uint32_t layout = tw_bytes_u8(file, AT_LAYOUT);
    header->layout = version == 2 && layout <= TW_LAYOUT_INTERLEAVED4 ? (tw_layout)layout : TW_LAYOUT_ORIGINAL;
    header->weights_offset = tw_bytes_u32(file, TW_NAMB_AT_WEIGHTS_OFFSET);
    if (header->weights_offset < TW_NAMB_HEADER_SIZE ||
        (header->weights_offset > file.size && !tw_namb_holds_only_json(file))) {
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_E_TRUNCATED, TW_NAMB_AT_WEIGHTS_OFFSET,
                          "the weights are said to start at byte %zu, outside bytes %d to %zu, so the file is damaged "
                          "or cut off; download or copy it again",
                          header->weights_offset, TW_NAMB_HEADER_SIZE, file.size);
    }
    for (size_t i = 0; i < TW_NAMB_NUMBERS; i++) {
        header->numbers[i] = tw_bytes_f32(file, AT_NUMBERS + i * sizeof(float));
    }
    return TW_OK;
}

tw_status tw_namb_check(const tw_reader *reader, tw_bytes file, const tw_namb_header *header)
{
    if (header->weights_offset > file.size) {
        reader->spans->needed_size = header->weights_offset;
        reader->spans->may_need_more = true;
        return TW_FAIL_AT(reader->error, TW_ERR_DAMAGED, TW_E_TRUNCATED, (int64_t)file.size,
                          "the file has %zu bytes and needs at least %zu, so it is cut off; download or copy it again",
                          file.size, header->weights_offset);
    }
    TW_TRY(header->format == TW_FORMAT_NAMB_V1 ? check_v1(reader, file, header) : check_v2(reader, file, header));
    const size_t spare = (file.size - header->weights_offset) % sizeof(float);
    if (spare != 0) {
        return TW_FAIL_AT(reader->error, TW_ERR_DAMAGED, TW_E_TRUNCATED, (int64_t)(file.size - spare),
                          "the file ends inside a weight: it has %zu bytes and needs %zu", file.size,
                          file.size - spare + sizeof(float));
    }
    warn_of_reserved_fields(reader, file);
    return check_numbers(header, reader->error);
}

void tw_namb_write_header(tw_buffer *file, const tw_namb_header *header)
{
    static const char *const descriptions[] = {[TW_LAYOUT_ORIGINAL] = "NAMB v2 (Original)",
                                               [TW_LAYOUT_GATE_MAJOR] = "NAMB v2 (GateMajorLstm)",
                                               [TW_LAYOUT_INTERLEAVED4] = "NAMB v2 (Interleaved4WaveNet)"};
    const bool v1 = header->format == TW_FORMAT_NAMB_V1;
    tw_buffer_text(file, TW_NAMB_MAGIC);
    tw_buffer_uint(file, v1 ? 1 : 2, 2);
    tw_buffer_uint(file, header->layout, 1);
    tw_buffer_uint(file, v1 ? 0 : FLAG_HAS_CRC, 1);
    tw_buffer_fill(file, TW_NAMB_AT_WEIGHTS_OFFSET, 0);
    tw_buffer_uint(file, header->weights_offset, 4);
    tw_buffer_fill(file, AT_DESCRIPTION, 0);
    tw_buffer_text(file, v1 ? "NAMB v1 (Original)" : descriptions[header->layout]);
    tw_buffer_fill(file, AT_NUMBERS, 0);
    tw_buffer_floats(file, header->numbers, TW_NAMB_NUMBERS);
    tw_buffer_fill(file, TW_NAMB_HEADER_SIZE, 0);
}

void tw_namb_seal(tw_buffer *file, const tw_namb_header *header)
{
    tw_buffer_patch(file, TW_NAMB_AT_CRC, compute_crc(tw_buffer_view(file), header), 4);
}
