// The public writer: it picks the size, edits the metadata, and hands over to a format.
#include "base/options.h"
#include "formats/metadata.h"
#include "formats/nam_spell.h"
#include "formats/writer.h"
#include "model/limits.h"
#include "model/slim.h"
#include "model/validate.h"

/// Gives `heir` each member of `object` that it lacks, or has only as null.
static void bequeath(bool *failed, json_object *object, json_object *heir)
{
    json_object_iter member;
    if (!json_object_is_type(object, json_type_object)) {
        return;
    }
    json_object_object_foreachC (object, member) {
        if (tw_json_member(heir, member.key) == NULL) {
            tw_json_share(failed, heir, member.key, member.val);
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
        bequeath(&writer->failed, tw_json_member(writer->root, "metadata"), tw_json_member(root, "metadata"));
    }
    bequeath(&writer->failed, writer->root, root);
    json_object_put(writer->root);
    writer->root = root;
    writer->network = network;
    return TW_OK;
}

/// Makes a slimmable WaveNet a plain one of one size.
static tw_status fix_widths(tw_writer *writer, double quality, tw_arena *arena)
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
        arrays[i].slim_count = 0;
        if (writer->network->wavenet.arrays != full->arrays) {
            tw_respell_array(&writer->failed, tw_json_item(objects, i), &arrays[i]);
        }
    }
    *plain = *writer->network;
    plain->wavenet.arrays = arrays;
    writer->network = plain;
    return TW_OK;
}

static tw_status choose_size(tw_writer *writer, double quality, tw_arena *arena)
{
    while (writer->network->architecture == TW_CONTAINER) {
        TW_TRY(promote_submodel(writer, tw_submodel_at(&writer->network->container, quality), arena));
        quality = 1; // As in playing, it reaches only the outermost model.
    }
    tw_error cause; // The rate that it inherits may contradict one that is stated further in.
    if (tw_network_validate(writer->network, &cause) != TW_OK) {
        return TW_FAIL(writer->error, TW_ERR_UNSUPPORTED, "this size cannot stand alone (%s %s); write all the sizes",
                       cause.path, cause.message);
    }
    return writer->network->architecture == TW_WAVENET ? fix_widths(writer, quality, arena) : TW_OK;
}

static tw_status check_options(const tw_write_options *options, tw_error *error)
{
    if ((unsigned)options->format > TW_FORMAT_NAM ||
        ((unsigned)options->layout > TW_LAYOUT_INTERLEAVED4 && options->layout != TW_LAYOUT_AUTO)) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "there is no such format or layout");
    }
    if (!(options->quality >= 0 && options->quality <= 1) && options->quality != TW_ALL_SIZES) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the quality must be from 0 to 1");
    }
    if (options->format == TW_FORMAT_NAMB) {
        return TW_OK;
    }
    if (options->layout != TW_LAYOUT_ORIGINAL && options->layout != TW_LAYOUT_AUTO) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "only NAMB v2 has layouts; write that, or use the original layout");
    }
    return options->packed ? TW_FAIL(error, TW_ERR_UNSUPPORTED, "only NAMB v2 can be packed") : TW_OK;
}

static tw_status encode(tw_writer *writer, const tw_model *model, tw_arena *arena)
{
    const tw_write_options *options = &writer->options;
    TW_TRY(check_options(options, writer->error));
    writer->warnings = (tw_warnings){options->on_warning, options->context};
    writer->network = &model->network;
    writer->root = tw_document_open(&writer->failed, model, &writer->warnings);
    if (writer->failed) {
        return TW_FAIL_MEMORY(writer->error);
    }
    if (options->quality != TW_ALL_SIZES) {
        TW_TRY(choose_size(writer, options->quality, arena));
    }
    for (const char *const *edit = options->set; edit != NULL && *edit != NULL; edit++) {
        TW_TRY(tw_metadata_set(&writer->failed, writer->root, *edit, &writer->warnings, writer->error));
    }
    tw_nam_tidy(&writer->failed, writer->root, writer->network);
    TW_TRY(tw_document_check_bulk(writer->root, writer->error));
    if (options->format == TW_FORMAT_NAM) {
        TW_TRY(tw_nam_write(writer));
    } else {
        TW_TRY(options->format == TW_FORMAT_TONE3000 ? tw_tone3000_write(writer) : tw_namb_write(writer));
    }
    if (writer->file.size > TW_MAX_FILE_BYTES) {
        return TW_FAIL(writer->error, TW_ERR_LIMIT, "the file would be above the limit of %d MiB",
                       TW_MAX_FILE_BYTES >> 20);
    }
    return writer->failed ? TW_FAIL_MEMORY(writer->error) : TW_OK;
}

static tw_status write_model(tw_writer *writer, const tw_model *model, const tw_write_options *options,
                             tw_write_fn write, void *destination, tw_arena *arena)
{
    if (model == NULL || write == NULL) {
        return TW_FAIL(writer->error, TW_ERR_ARGUMENT, "the model and the write function must not be NULL");
    }
    TW_TRY(tw_options_merge(&writer->options, sizeof writer->options, options, writer->error));
    TW_TRY(encode(writer, model, arena));
    return tw_buffer_deliver(&writer->file, write, destination, writer->error);
}

tw_status tw_model_write(const tw_model *model, const tw_write_options *options, tw_write_fn write, void *destination,
                         tw_error *error)
{
    tw_error found;
    tw_writer writer = {.options = TW_WRITE_OPTIONS_INIT, .error = &found};
    tw_arena arena = {0};
    const tw_status status = write_model(&writer, model, options, write, destination, &arena);
    json_object_put(writer.root);
    tw_buffer_free(&writer.file);
    tw_arena_free(arena);
    return tw_error_deliver(status, &found, error);
}
