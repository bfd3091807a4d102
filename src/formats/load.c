// The public loaders: they tell the formats apart by content.
#include "formats/binary/load.h"

#include "base/numbers.h"
#include "base/options.h"
#include "base/sniff.h"
#include "base/text.h"
#include "formats/document.h"
#include "formats/tone3000/tone3000.h"
#include "model/limits.h"
#include "model/old_linear.h"
#include "model/validate.h"

#include <inttypes.h>

/// Returns NULL for a file that is no model.
static tw_read_fn *choose_reader(tw_bytes file)
{
    // A file that is cut off inside the magic number counts too.
    if (file.size > 0 && memcmp(file.data, TW_NAMB_MAGIC, tw_min(file.size, strlen(TW_NAMB_MAGIC))) == 0) {
        if (tw_pedal_recognise(file)) {
            return tw_pedal_read;
        }
        return tw_tone3000_recognise(file) ? tw_tone3000_read : tw_namb_read;
    }
    return tw_starts_like_json(file) ? tw_nam_read : NULL;
}

static tw_status fail_unknown(tw_bytes file, bool may_be_namb, tw_error *error)
{
    tw_fail_stranger(file, "an amp model", error);
    if (!may_be_namb) {
        return TW_ERR_UNKNOWN_FORMAT;
    }
    const tw_error stranger = *error;
    if (file.size < strlen(TW_NAMB_MAGIC)) {
        return TW_FAIL_AT(error, TW_ERR_UNKNOWN_FORMAT, TW_E_TRUNCATED, TW_NO_OFFSET,
                          "%s (it has %zu bytes, and a .namb's header needs %d)", stranger.message, file.size,
                          TW_NAMB_HEADER_SIZE);
    }
    return TW_FAIL_AT(error, TW_ERR_UNKNOWN_FORMAT, TW_E_INVALID_MAGIC, TW_NO_OFFSET,
                      "%s (its magic number is 0x%08" PRIX32 ", and a .namb's is 0x4E414D42)", stranger.message,
                      tw_bytes_u32(file, 0));
}

static tw_status read_any_format(const tw_reader *reader, tw_bytes file, bool may_be_namb, tw_model *model,
                                 json_object **root)
{
    tw_read_fn *read = choose_reader(file);
    if (read == NULL) {
        return fail_unknown(file, may_be_namb, reader->error);
    }
    tw_spans_add(reader->spans, TW_WHOLE_FILE, "file", 0, file.size);
    TW_TRY(read(reader, file, model, root));
    TW_TRY(tw_network_validate(&model->network, reader->error));
    if (tw_any_network(&model->network, tw_is_old_linear)) {
        tw_warn(
            &reader->warnings, TW_NO_OFFSET,
            "a Linear model has one response for different counts of inputs and outputs, which NeuralAmpModelerCore "
            "refuses from 0.6.0; as before that, only the leading channels sound");
    }
    return tw_document_store(model, *root, reader->error);
}

static tw_status load(tw_bytes file, bool may_be_namb, const tw_load_options *given, tw_model **model, tw_error *error)
{
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    TW_TRY(tw_options_merge(&options, sizeof options, given, error));
    tw_model *loaded = tw_model_new();
    if (loaded == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    tw_spans spans = {options.on_span, options.context, file.size, .file = file.data};
    const tw_reader reader = {.arena = &loaded->arena,
                              .warnings = {options.on_warning, options.context},
                              .spans = &spans,
                              .strict = options.strict,
                              .error = error};
    json_object *root = NULL;
    const tw_status status = read_any_format(&reader, file, may_be_namb, loaded, &root);
    tw_spans_finish(&spans);
    json_object_put(root);
    if (status == TW_OK) {
        *model = loaded;
    } else {
        tw_model_free(loaded);
    }
    return status;
}

tw_status tw_model_load_keeping_file(const char *path, const tw_load_options *options, tw_mapping *file,
                                     tw_model **model, tw_error *error)
{
    const tw_status status = tw_file_read(path, TW_MAX_FILE_BYTES, file, error);
    const tw_bytes bytes = {file->data != NULL ? file->data : (const uint8_t *)"", file->size};
    const char *extension = strrchr(path, '.');
    const bool named_namb = extension != NULL && tw_ascii_equal_ignoring_case(extension, ".namb");
    if (status != TW_ERR_LIMIT) {
        return status == TW_OK ? load(bytes, named_namb, options, model, error) : status;
    }
    error->code = TW_E_MODEL_TOO_LARGE;
    // Most files of this size are long recordings, in the place of the model.
    return choose_reader(bytes) == NULL && tw_has_known_signature(bytes) ? fail_unknown(bytes, named_namb, error)
                                                                         : status;
}

static tw_status load_file(const char *path, const tw_load_options *options, tw_model **model, tw_error *error)
{
    if (path == NULL || model == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the path and the place for the model must not be NULL");
    }
    tw_mapping file;
    const tw_status status = tw_model_load_keeping_file(path, options, &file, model, error);
    tw_file_unmap(&file);
    return status;
}

static tw_status load_memory(const void *data, size_t size, const tw_load_options *options, tw_model **model,
                             tw_error *error)
{
    if ((data == NULL && size > 0) || model == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the data and the place for the model must not be NULL");
    }
    if (size > TW_MAX_FILE_BYTES) {
        return TW_FAIL_AT(error, TW_ERR_LIMIT, TW_E_MODEL_TOO_LARGE, TW_NO_OFFSET,
                          "the model has %zu bytes, above the limit of %d (256 MiB)", size, TW_MAX_FILE_BYTES);
    }
    return load((tw_bytes){data != NULL ? data : "", size}, true, options, model, error);
}

tw_status tw_model_load_file(const char *path, const tw_load_options *options, tw_model **model, tw_error *error)
{
    if (model != NULL) {
        *model = NULL;
    }
    tw_error found;
    return tw_error_deliver(load_file(path, options, model, &found), &found, error);
}

tw_status tw_model_load_memory(const void *data, size_t size, const tw_load_options *options, tw_model **model,
                               tw_error *error)
{
    if (model != NULL) {
        *model = NULL;
    }
    tw_error found;
    return tw_error_deliver(load_memory(data, size, options, model, &found), &found, error);
}
