// The edits that reach past one metadata key: a missing sample rate, and a loudness for each size.
#include "formats/metadata.h"
#include "formats/writer.h"
#include "model/limits.h"
#include "model/slim.h"

#include <math.h>
#include <stdlib.h>

enum { LOWEST_LIKELY_RATE = 1000 }; ///< A lower one is a slip, such as 48 for 48 kHz.

static const char RATE_EDIT[] = "sample_rate=";

/// `network` is a copy that may be changed, and the models inside it become copies too.
static bool fill_in_rate(bool *failed, json_object *root, tw_network *network, size_t rate, tw_arena *arena)
{
    if (network->sample_rate == 0) {
        network->sample_rate = (double)rate;
        tw_json_put(failed, root, "sample_rate", tw_json_new_size(rate));
    }
    const size_t count = tw_nested_count(network);
    if (count == 0) {
        return true;
    }
    tw_network *inside = tw_arena_take(arena, count, sizeof *inside);
    if (inside == NULL) {
        return false;
    }
    memcpy(inside, tw_nested(network, 0), count * sizeof *inside);
    if (network->architecture == TW_CONTAINER) {
        network->container.submodels = inside;
    } else if (network->architecture == TW_SEQUENTIAL) {
        network->sequential.children = inside;
    } else {
        network->wavenet.condition = inside;
    }
    bool filled = true;
    for (size_t i = 0; filled && i < count; i++) {
        filled = fill_in_rate(failed, tw_document_nested(root, network, i), &inside[i], rate, arena);
    }
    return filled;
}

/// Returns a rate other than `rate` that the network or a model inside it states, or 0.
static double other_rate(const tw_network *network, double rate)
{
    double other = network->sample_rate != rate ? network->sample_rate : 0;
    for (size_t i = 0; other == 0 && i < tw_nested_count(network); i++) {
        other = other_rate(tw_nested(network, i), rate);
    }
    return other;
}

static tw_status set_rate(tw_writer *writer, const char *text, tw_arena *arena)
{
    const size_t rate = strspn(text, "0123456789") == strlen(text) ? strtoul(text, NULL, 10) : 0;
    if (rate < LOWEST_LIKELY_RATE || rate > TW_MAX_SAMPLE_RATE) {
        return TW_FAIL(writer->error, TW_ERR_ARGUMENT,
                       "sample_rate takes a whole number of hertz from %d to %d, such as 48000, not \"%.60s\"",
                       LOWEST_LIKELY_RATE, TW_MAX_SAMPLE_RATE, text);
    }
    const double stated = other_rate(writer->network, (double)rate);
    if (stated > 0) {
        tw_warn(&writer->warnings, TW_NO_OFFSET,
                "the model keeps the %.0f Hz that it states, since sample_rate only fills in a missing rate", stated);
        return TW_OK;
    }
    tw_network *copy = tw_arena_take(arena, 1, sizeof *copy);
    if (copy == NULL) {
        return TW_FAIL_MEMORY(writer->error);
    }
    *copy = *writer->network;
    writer->network = copy;
    return fill_in_rate(&writer->failed, writer->root, copy, rate, arena) ? TW_OK : TW_FAIL_MEMORY(writer->error);
}

tw_status tw_apply_edit(tw_writer *writer, const char *assignment, tw_arena *arena)
{
    return strncmp(assignment, RATE_EDIT, strlen(RATE_EDIT)) == 0
               ? set_rate(writer, assignment + strlen(RATE_EDIT), arena)
               : tw_metadata_set(&writer->failed, writer->root, assignment, &writer->warnings, writer->error);
}

static void put_loudness(bool *failed, json_object *root, double loudness)
{
    tw_json_put(failed, tw_metadata_object(failed, root), "loudness", tw_json_new_double(loudness));
}

/// Of a container inside another, only the largest submodel plays.
static void put_submodel_loudness(bool *failed, json_object *root, const tw_network *network, double quality,
                                  double loudness)
{
    if (network->architecture == TW_CONTAINER) {
        const size_t index = tw_submodel_at(&network->container, quality);
        json_object *submodel = tw_document_nested(root, network, index);
        put_loudness(failed, submodel, loudness);
        put_submodel_loudness(failed, submodel, tw_nested(network, index), 1, loudness);
    }
}

tw_status tw_set_loudness_of_sizes(tw_writer *writer)
{
    const tw_write_options *options = &writer->options;
    const double written = options->quality == TW_ALL_SIZES ? 1 : options->quality;
    double quality = 0;
    size_t size = 0;
    while (quality <= 1 && size < options->loudness_count && isfinite((float)options->loudnesses[size])) {
        put_submodel_loudness(&writer->failed, writer->root, writer->network, quality, options->loudnesses[size]);
        if (quality <= written) { // The outermost model is left with that of the largest size that is written.
            put_loudness(&writer->failed, writer->root, options->loudnesses[size]);
        }
        quality = tw_next_size_quality(writer->network, quality);
        size++;
    }
    return quality > 1 && size == options->loudness_count
               ? TW_OK
               : TW_FAIL(writer->error, TW_ERR_ARGUMENT, "there must be one finite loudness for each size");
}
