// The weights-only .namb of pedals that run a fixed A2 lite: TONE3000's first 32 bytes, then the weights.
#include "formats/tone3000/tone3000.h"
#include "formats/writer.h"
#include "model/presets.h"
#include "model/slim.h"

#include <inttypes.h>

enum {
    WEIGHTS_OFFSET = TW_TONE3000_AT_METADATA,
    AT_FLAGS = 6,
    A2_LITE_FLAGS = 0xA203, ///< One firmware requires these flags and the CRC. Other writers leave both 0.
    PEDAL_RATE = 48000
};

bool tw_pedal_recognise(tw_bytes file)
{
    return tw_bytes_u16(file, TW_NAMB_AT_VERSION) == 1 &&
           tw_bytes_u32(file, TW_NAMB_AT_WEIGHTS_OFFSET) == WEIGHTS_OFFSET &&
           tw_bytes_u32(file, TW_TONE3000_AT_MODEL_SIZE) == 0 && tw_bytes_u32(file, TW_TONE3000_AT_WEIGHT_COUNT) > 0;
}

static tw_status check_header(const tw_reader *reader, tw_bytes file, size_t weight_count)
{
    const size_t needed = WEIGHTS_OFFSET + weight_count * sizeof(float);
    const uint32_t stated = tw_bytes_u32(file, TW_TONE3000_AT_TOTAL_SIZE);
    if (stated != needed) {
        return TW_FAIL_AT(reader->error, TW_ERR_DAMAGED, TW_NO_CODE, TW_TONE3000_AT_TOTAL_SIZE,
                          "the header gives the file's size as %" PRIu32
                          " bytes, but its weights need %zu; download or copy it again",
                          stated, needed);
    }
    reader->spans->needed_size = needed;
    TW_TRY(tw_tone3000_check_size(file, reader->error));
    if (tw_bytes_u16(file, AT_FLAGS) != 0 || tw_bytes_u32(file, TW_NAMB_AT_CRC) != 0) {
        return tw_binary_check_crc(file, tw_binary_file_crc(tw_bytes_slice(file, 0, needed)), reader->error);
    }
    if (reader->strict) {
        tw_warn(&reader->warnings, TW_NAMB_AT_CRC, "this pedal file has no checksum, so damage would go unnoticed");
    }
    return TW_OK;
}

tw_status tw_pedal_read(const tw_reader *reader, tw_bytes file, tw_model *model, json_object **root)
{
    tw_network *network = &model->network;
    model->info.format = TW_FORMAT_PEDAL_A2;
    tw_tone3000_report_header(reader->spans);
    if (!tw_describe_a2_lite(reader->arena, network)) {
        return TW_FAIL_MEMORY(reader->error);
    }
    network->sample_rate = PEDAL_RATE;
    const size_t count = (size_t)tw_weights_needed(network);
    const uint32_t stated = tw_bytes_u32(file, TW_TONE3000_AT_WEIGHT_COUNT);
    if (stated != count) {
        return TW_FAIL_AT(reader->error, TW_ERR_UNSUPPORTED, TW_NO_CODE, TW_TONE3000_AT_WEIGHT_COUNT,
                          "this weights-only file has %" PRIu32
                          " weights and not the %zu of A2 lite, and nothing in it "
                          "says what model they are for; use the .nam that it was made from",
                          stated, count);
    }
    tw_block block = {.offset = WEIGHTS_OFFSET};
    block.span = tw_spans_add(reader->spans, TW_WHOLE_FILE, "weights", block.offset, count * sizeof(float));
    tw_block_report_tensors(reader->spans, block, network, 1);
    const size_t end = block.offset + count * sizeof(float);
    tw_spans_add(reader->spans, TW_WHOLE_FILE, "unused", end, file.size - end);
    TW_TRY(check_header(reader, file, count));
    TW_TRY(tw_block_decode(reader, file, count, &block));
    network->weights = block.values;
    network->weight_count = count;
    *root = tw_document_of_network(network);
    return *root != NULL ? TW_OK : TW_FAIL_MEMORY(reader->error);
}

static bool is_a2_lite(const tw_network *network)
{
    return tw_is_stock_a2(network) && network->wavenet.arrays[0].channels == TW_A2_LITE_CHANNELS;
}

/// Returns the lowest quality at which a container plays A2 lite, or a number above 1.
static double quality_of_a2_lite(const tw_network *container)
{
    double quality = 0;
    while (quality <= 1 &&
           !is_a2_lite(tw_network_at_full_size(tw_nested(container, tw_submodel_at(&container->container, quality))))) {
        quality = tw_next_size_quality(container, quality);
    }
    return quality;
}

static tw_status check_holds(const tw_network *network, tw_error *error)
{
    if (network->architecture == TW_CONTAINER && quality_of_a2_lite(network) <= 1) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "a pedal's file holds only A2 lite, which is one size of this model; write it at quality %g",
                       quality_of_a2_lite(network));
    }
    if (tw_is_stock_a2(network) && !is_a2_lite(network)) {
        return TW_FAIL(
            error, TW_ERR_UNSUPPORTED,
            "a pedal's file holds only A2 lite, and this is A2 full; write the capture's A2 file at quality 0");
    }
    if (!is_a2_lite(network)) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "a pedal's file holds only A2 lite (3 channels, LeakyReLU 0.01), and this model has another "
                       "shape; use the capture's A2 version, or write the tone3000 format if the firmware reads that");
    }
    if (network->sample_rate != 0 && network->sample_rate != PEDAL_RATE) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "a pedal's file is always played at %d Hz, and this model is for %.0f Hz; train it at %d Hz, or "
                       "write the tone3000 format, which records the rate",
                       PEDAL_RATE, network->sample_rate, PEDAL_RATE);
    }
    return TW_OK;
}

tw_status tw_pedal_write(tw_writer *writer)
{
    const tw_network *network = writer->network;
    TW_TRY(check_holds(network, writer->error));
    tw_warn_of_dropped_metadata(writer, "a pedal's file", NULL, 0);
    tw_buffer *file = &writer->file;
    tw_buffer_text(file, TW_NAMB_MAGIC);
    tw_buffer_uint(file, 1, 2);
    tw_buffer_uint(file, A2_LITE_FLAGS, 2);
    tw_buffer_fill(file, WEIGHTS_OFFSET, 0);
    tw_tone3000_finish(file, network);
    return TW_OK;
}
