// Writes the weights-only .namb of pedals.
#include "formats/tone3000/tone3000.h"
#include "model/presets.h"
#include "model/slim.h"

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
    if (network->architecture == TW_SEQUENTIAL) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "a pedal's file holds only an A2 lite amp, and this is a Sequential of several models; convert "
                       "the amp's own file");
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
    if (network->sample_rate != 0 && network->sample_rate != TW_PEDAL_RATE) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "a pedal's file is always played at %d Hz, and this model is for %.0f Hz; train it at %d Hz, or "
                       "write the tone3000 format, which records the rate",
                       TW_PEDAL_RATE, network->sample_rate, TW_PEDAL_RATE);
    }
    return TW_OK;
}

tw_status tw_pedal_encode(const tw_network *network, tw_buffer *file, tw_error *error)
{
    TW_TRY(check_holds(network, error));
    tw_buffer_text(file, TW_NAMB_MAGIC);
    tw_buffer_uint(file, 1, 2);
    tw_buffer_uint(file, TW_PEDAL_FLAGS, 2);
    tw_buffer_fill(file, TW_PEDAL_WEIGHTS_OFFSET, 0);
    tw_tone3000_finish(file, network);
    return TW_OK;
}
