// Warnings that the writers of several formats give.
#include "base/numbers.h"
#include "formats/writer.h"

#include <stdio.h>

static bool is_among(const char *key, const char *const *keys, size_t count)
{
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found = found || strcmp(key, keys[i]) == 0;
    }
    return found;
}

static void list_others(json_object *object, const char *const *kept, size_t count, char *list, size_t size)
{
    json_object_iter member;
    if (object == NULL) {
        return;
    }
    json_object_object_foreachC (object, member) {
        const size_t used = strlen(list);
        if (member.val != NULL && !is_among(member.key, kept, count)) {
            snprintf(list + used, size - used, "%s%s", used > 0 ? ", " : "", member.key);
        }
    }
}

void tw_warn_of_dropped_metadata(const tw_writer *writer, const char *format, const char *const *kept_metadata,
                                 size_t count)
{
    static const char *const kept[] = {"version", "architecture", "config", "weights", "sample_rate", "metadata"};
    char list[240] = "";
    json_object *root = writer->root;
    for (const tw_network *network = writer->network; network != NULL;) {
        list_others(tw_json_member(root, "metadata"), kept_metadata, count, list, sizeof list);
        list_others(root, kept, TW_COUNT_OF(kept), list, sizeof list);
        root = tw_document_nested(root, network, 0);
        network = tw_nested_count(network) > 0 ? tw_nested(network, 0) : NULL;
    }
    if (list[0] != '\0') {
        tw_warn(&writer->warnings, TW_NO_OFFSET, "%s has no place for this metadata, which is dropped: %s", format,
                list);
    }
}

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
                "the file is sound, but NeuralAmpModelerCore before 0.6.0, and the plugins and TONE3000's loader that "
                "are built on it, skip layer1x1_post_film outside blended layers, so there it will sound different");
    }
}
