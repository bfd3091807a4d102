// A warning that writing gives whatever the format.
#include "formats/writer.h"

static bool has_film_that_was_skipped(const tw_network *network)
{
    bool found = false;
    for (size_t i = 0; network->architecture == TW_WAVENET && i < network->wavenet.array_count; i++) {
        const tw_layer_array *array = &network->wavenet.arrays[i];
        for (size_t layer = 0; array->films[TW_FILM_AFTER_LAYER1X1].active && layer < array->layer_count; layer++) {
            found = found || array->layers[layer].gating != TW_BLENDED;
        }
    }
    return found;
}

void tw_warn_of_older_players(const tw_writer *writer)
{
    if (tw_any_network(writer->network, has_film_that_was_skipped)) {
        tw_warn(&writer->warnings, TW_NO_OFFSET,
                "the file is valid, but NeuralAmpModelerCore before 0.6.0, and the plugins and TONE3000's loader that "
                "are built on it, skip layer1x1_post_film outside blended layers, so there it will sound different");
    }
}
