// Hands a model to the formats that have no JSON, and warns of what its document has that they cannot keep.
#include "base/numbers.h"
#include "formats/metadata.h"
#include "formats/tone3000/tone3000.h"
#include "formats/writer.h"
#include "model/limits.h"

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

/// Warns of unknown keys, and of metadata but the `count` keys that `format` keeps.
static void warn_of_dropped_metadata(const tw_writer *writer, const char *format, const char *const *kept_metadata,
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

tw_status tw_tone3000_write(tw_writer *writer)
{
    // Edited levels are only in the document, so copy the network and its condition models and set the levels there.
    tw_network copies[TW_MAX_NESTING + 1] = {*writer->network};
    const json_object *root = writer->root;
    for (tw_network *copy = copies;; copy++) {
        copy->levels = tw_metadata_levels(root);
        if (copy->architecture != TW_WAVENET || copy->wavenet.condition == NULL) {
            break;
        }
        root = tw_document_nested(root, copy, 0);
        copy[1] = *copy->wavenet.condition;
        copy->wavenet.condition = &copy[1];
    }
    TW_TRY(tw_tone3000_encode(copies, &writer->warnings, &writer->file, writer->error));
    warn_of_dropped_metadata(writer, "TONE3000's format", tw_level_names, TW_LEVELS);
    return TW_OK;
}

tw_status tw_pedal_write(tw_writer *writer)
{
    TW_TRY(tw_pedal_encode(writer->network, &writer->file, writer->error));
    warn_of_dropped_metadata(writer, "a pedal's file", NULL, 0);
    return TW_OK;
}
