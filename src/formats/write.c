// The public writer: it picks the submodel or width, edits the metadata, and calls the format's writer.
#include "base/options.h"
#include "formats/writer.h"
#include "model/limits.h"

static tw_status check_options(const tw_write_options *options, tw_error *error)
{
    if ((unsigned)options->format > TW_FORMAT_PEDAL_A2 ||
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
    if (options->loudnesses != NULL) {
        TW_TRY(tw_set_loudness_of_sizes(writer));
    }
    if (options->quality != TW_ALL_SIZES) {
        TW_TRY(tw_reduce_to_quality(writer, options->quality, arena));
    }
    for (const char *const *edit = options->set; edit != NULL && *edit != NULL; edit++) {
        TW_TRY(tw_apply_edit(writer, *edit, arena));
    }
    tw_nam_tidy(&writer->failed, writer->root, writer->network);
    TW_TRY(tw_document_check_limits(writer->root, writer->error));
    static tw_status (*const writers[])(tw_writer *) = {[TW_FORMAT_NAMB] = tw_namb_write,
                                                        [TW_FORMAT_NAMB_V1] = tw_namb_write,
                                                        [TW_FORMAT_TONE3000] = tw_tone3000_write,
                                                        [TW_FORMAT_NAM] = tw_nam_write,
                                                        [TW_FORMAT_PEDAL_A2] = tw_pedal_write};
    TW_TRY(writers[options->format](writer));
    tw_warn_of_older_players(writer);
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
