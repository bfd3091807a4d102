#include "base/numbers.h"
#include "formats/metadata.h"
#include "formats/namb/compat.h"
#include "formats/namb/header.h"
#include "formats/namb/layout.h"
#include "model/old_linear.h"

#include <math.h>

enum { WEIGHTS_ALIGNMENT = 64 };

static tw_status choose_layout(const tw_writer *writer, bool packed, tw_layout *layout)
{
    *layout = writer->options.layout;
    if (*layout == TW_LAYOUT_AUTO) {
        const tw_layout best = writer->network->architecture == TW_LSTM ? TW_LAYOUT_GATE_MAJOR : TW_LAYOUT_INTERLEAVED4;
        const bool safe =
            writer->options.format == TW_FORMAT_NAMB && !packed && tw_namb_layout_hazard(best, writer->network) == NULL;
        *layout = safe ? best : TW_LAYOUT_ORIGINAL;
    }
    const char *hazard = packed && *layout != TW_LAYOUT_ORIGINAL ? "a packed file's weights cannot be rearranged"
                                                                 : tw_namb_layout_hazard(*layout, writer->network);
    return hazard == NULL ? TW_OK
                          : TW_FAIL(writer->error, TW_ERR_UNSUPPORTED, "%s; use the original layout, or auto", hazard);
}

static void fill_numbers(const tw_writer *writer, tw_namb_header *header)
{
    const double rate = tw_network_rate(writer->network) > 0 ? tw_network_rate(writer->network) : (double)NAN;
    for (size_t i = 0; i < TW_NAMB_NUMBERS; i++) {
        const double number = i == TW_NAMB_RATE ? rate : tw_metadata_number(writer->root, tw_namb_numbers[i].key);
        header->numbers[i] = isnan(number) ? tw_namb_numbers[i].if_unknown : (float)number;
    }
}

tw_status tw_namb_write(tw_writer *writer)
{
    const tw_network *network = writer->network;
    tw_namb_header header = {.format = writer->options.format};
    if (header.format == TW_FORMAT_NAMB_V1 && tw_is_composite(network)) {
        const bool container = network->architecture == TW_CONTAINER;
        return TW_FAIL(writer->error, TW_ERR_UNSUPPORTED,
                       "NAMB v1 cannot hold a %s, whose empty weights block leaves it with no checksum; write v2%s",
                       container ? "container" : "Sequential model", container ? ", or one size of it" : "");
    }
    const bool packed = writer->options.packed && tw_nested_count(network) > 0;
    if (packed && tw_any_network(network, tw_is_old_linear) && tw_any_network(network, tw_is_multi_response_linear)) {
        return TW_FAIL(writer->error, TW_ERR_UNSUPPORTED,
                       "a packed file cannot hold Linear models of both the old and the current layout; write it "
                       "unpacked");
    }
    TW_TRY(choose_layout(writer, packed, &header.layout));
    fill_numbers(writer, &header);

    if (packed) {
        tw_json_put(&writer->failed, writer->root, "weights", json_object_new_string(TW_NAMB_PACKED));
    } else {
        tw_namb_normalize(&writer->failed, writer->root, network);
        tw_namb_warn_of_limits(writer);
    }
    tw_bytes json;
    TW_TRY(tw_nam_print_json(writer, packed ? TW_NO_TEXT_WEIGHTS : TW_NESTED_TEXT_WEIGHTS, &json));

    // At least one NUL ends the JSON, as the specification says.
    header.weights_offset = tw_round_up(TW_NAMB_HEADER_SIZE + json.size + 1, WEIGHTS_ALIGNMENT);
    tw_namb_write_header(&writer->file, &header);
    tw_buffer_bytes(&writer->file, json.data, json.size);
    tw_buffer_fill(&writer->file, header.weights_offset, 0);
    if (packed) {
        tw_weights_gather(&writer->file, TW_OWN_FIRST, network);
    } else {
        tw_layout_write(&writer->file, header.layout, tw_json_member(writer->root, "config"), network);
    }
    tw_namb_seal(&writer->file, &header);
    return TW_OK;
}
