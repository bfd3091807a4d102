// Turns a model that offers several sizes into a plain one, in both its network and its document.
#include "formats/nam/serialize.h"
#include "formats/writer.h"
#include "model/slim.h"
#include "model/validate.h"

/// Gives `child` each member of `object` that it lacks, or has only as null.
static void inherit_members(bool *failed, json_object *object, json_object *child)
{
    json_object_iter member;
    if (!json_object_is_type(object, json_type_object)) {
        return;
    }
    json_object_object_foreachC (object, member) {
        if (tw_json_member(child, member.key) == NULL) {
            tw_json_share(failed, child, member.key, member.val);
        }
    }
}

/// Returns a copy of `network` that has `rate` unless it has its own, or NULL if memory ran out.
static tw_network *with_rate(const tw_network *network, double rate, tw_arena *arena)
{
    tw_network *copy = tw_arena_take(arena, 1, sizeof *copy);
    if (copy == NULL) {
        return NULL;
    }
    *copy = *network;
    copy->sample_rate = network->sample_rate > 0 ? network->sample_rate : rate;
    if (network->architecture == TW_WAVENET && network->wavenet.condition != NULL) {
        copy->wavenet.condition = with_rate(network->wavenet.condition, rate, arena);
        return copy->wavenet.condition != NULL ? copy : NULL;
    }
    return copy;
}

/// Makes a submodel the whole model. Its container may be the only one to know the rate, the levels or the name.
static tw_status promote_submodel(tw_writer *writer, size_t index, tw_arena *arena)
{
    const tw_network *container = writer->network;
    const tw_network *network = with_rate(tw_nested(container, index), container->sample_rate, arena);
    if (network == NULL) {
        return TW_FAIL_MEMORY(writer->error);
    }
    json_object *root = json_object_get(tw_document_nested(writer->root, container, index));
    if (tw_json_member(root, "metadata") != NULL) {
        inherit_members(&writer->failed, tw_json_member(writer->root, "metadata"), tw_json_member(root, "metadata"));
    }
    inherit_members(&writer->failed, writer->root, root);
    json_object_put(writer->root);
    writer->root = root;
    writer->network = network;
    return TW_OK;
}

/// Makes a slimmable WaveNet a plain one of one size. In a Sequential it stays slimmable, with that one size on offer,
/// because there a plain WaveNet is prewarmed for longer.
static tw_status fix_widths(tw_writer *writer, double quality, bool in_sequential, tw_arena *arena)
{
    const tw_wavenet *full = &writer->network->wavenet;
    TW_TRY(tw_network_at_quality(writer->network, quality, arena, &writer->network, writer->error));
    tw_network *plain = tw_arena_take(arena, 1, sizeof *plain);
    tw_layer_array *arrays = tw_arena_take(arena, full->array_count, sizeof *arrays);
    if (plain == NULL || arrays == NULL) {
        return TW_FAIL_MEMORY(writer->error);
    }
    const json_object *objects = tw_json_member(tw_json_member(writer->root, "config"), "layers");
    for (size_t i = 0; i < full->array_count; i++) {
        arrays[i] = writer->network->wavenet.arrays[i];
        arrays[i].slim_channels = &arrays[i].channels;
        arrays[i].slim_count = in_sequential && arrays[i].slim_count > 0;
        if (writer->network->wavenet.arrays != full->arrays || arrays[i].slim_count > 0) {
            tw_serialize_array(&writer->failed, tw_json_item(objects, i), &arrays[i]);
        }
    }
    *plain = *writer->network;
    plain->wavenet.arrays = arrays;
    writer->network = plain;
    return TW_OK;
}

static tw_status keep_one_size(tw_writer *writer, double quality, bool in_sequential, tw_arena *arena);

static tw_status keep_one_size_of_each_child(tw_writer *writer, double quality, tw_arena *arena)
{
    const tw_network *full = writer->network;
    json_object *root = writer->root;
    tw_network *chain = tw_arena_take(arena, 1 + full->sequential.count, sizeof *chain);
    if (chain == NULL) {
        return TW_FAIL_MEMORY(writer->error);
    }
    *chain = *full;
    chain->sequential.children = chain + 1;
    json_object *roots = tw_json_member(tw_json_member(root, "config"), "models");
    tw_status status = TW_OK;
    for (size_t i = 0; status == TW_OK && i < full->sequential.count; i++) {
        writer->network = tw_nested(full, i);
        writer->root = json_object_get(tw_json_item(roots, i));
        status = keep_one_size(writer, quality, true, arena);
        chain->sequential.children[i] = *writer->network;
        json_object_array_put_idx(roots, i, writer->root); // The list has room, so this cannot fail.
    }
    writer->network = chain;
    writer->root = root;
    return status;
}

static tw_status keep_one_size(tw_writer *writer, double quality, bool in_sequential, tw_arena *arena)
{
    while (writer->network->architecture == TW_CONTAINER) {
        TW_TRY(promote_submodel(writer, tw_submodel_at(&writer->network->container, quality), arena));
        quality = 1; // As in playing, a submodel is at its full size.
    }
    tw_error cause; // The rate that it inherits may contradict one that is stated further in.
    if (tw_network_validate(writer->network, &cause) != TW_OK) {
        return TW_FAIL(writer->error, TW_ERR_UNSUPPORTED, "this size cannot stand alone (%s %s); write all the sizes",
                       cause.path, cause.message);
    }
    if (writer->network->architecture == TW_SEQUENTIAL) {
        return keep_one_size_of_each_child(writer, quality, arena);
    }
    return writer->network->architecture == TW_WAVENET ? fix_widths(writer, quality, in_sequential, arena) : TW_OK;
}

tw_status tw_keep_one_size(tw_writer *writer, double quality, tw_arena *arena)
{
    return keep_one_size(writer, quality, false, arena);
}
