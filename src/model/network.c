#include "model/network.h"

const char *tw_film_site_name(tw_film_site site)
{
    static const char *const names[TW_FILM_SITES] = {
        "conv_pre_film",       "conv_post_film",       "input_mixin_pre_film", "input_mixin_post_film",
        "activation_pre_film", "activation_post_film", "layer1x1_post_film",   "head1x1_post_film",
    };
    return names[site];
}

size_t tw_layer_film_outputs(const tw_layer_array *array, const tw_layer *layer, tw_film_site site)
{
    const size_t conv_outputs = tw_layer_conv_outputs(array, layer);
    const size_t widths[TW_FILM_SITES] = {
        [TW_FILM_BEFORE_CONV] = array->channels,        [TW_FILM_AFTER_CONV] = conv_outputs,
        [TW_FILM_BEFORE_MIXIN] = array->condition_size, [TW_FILM_AFTER_MIXIN] = conv_outputs,
        [TW_FILM_BEFORE_ACTIVATION] = conv_outputs,     [TW_FILM_AFTER_ACTIVATION] = array->bottleneck,
        [TW_FILM_AFTER_LAYER1X1] = array->channels,     [TW_FILM_AFTER_HEAD1X1] = tw_array_sum_width(array),
    };
    return array->films[site].shift ? 2 * widths[site] : widths[site];
}
