// Loading in the full library: every format, told apart by content, from memory or a file.
#include "formats/binary/load.h"
#include "base/numbers.h"
#include "base/sniff.h"
#include "base/text.h"
#include "formats/document.h"
#include "formats/reader.h"
#include "formats/tone3000/tone3000.h"
#include "model/limits.h"
#include "model/validate.h"
#include "os/file.h"

#include <inttypes.h>

/// Returns NULL for a file that holds no model's JSON.
static tw_read_fn *choose_reader(tw_bytes file)
{
    // A file that is cut off inside the magic number counts too.
    if (file.size > 0 && memcmp(file.data, TW_NAMB_MAGIC, tw_min(file.size, strlen(TW_NAMB_MAGIC))) == 0) {
        return tw_namb_read;
    }
    return tw_starts_like_json(file) ? tw_nam_read : NULL;
}

static tw_status fail_unknown(tw_bytes file, bool may_be_namb, tw_error *error)
{
    tw_fail_wrong_type(file, "an amp model", error);
    if (!may_be_namb) {
        return TW_ERR_UNKNOWN_FORMAT;
    }
    const tw_error wrong_type = *error;
    if (file.size < strlen(TW_NAMB_MAGIC)) {
        return TW_FAIL_AT(error, TW_ERR_UNKNOWN_FORMAT, TW_E_TRUNCATED, TW_NO_OFFSET,
                          "%s (it has %zu bytes, and a .namb's header needs %d)", wrong_type.message, file.size,
                          TW_NAMB_HEADER_SIZE);
    }
    return TW_FAIL_AT(error, TW_ERR_UNKNOWN_FORMAT, TW_E_INVALID_MAGIC, TW_NO_OFFSET,
                      "%s (its magic number is 0x%08" PRIX32 ", and a .namb's is 0x4E414D42)", wrong_type.message,
                      tw_bytes_u32(file, 0));
}

static tw_status read_with_json(const tw_reader *reader, tw_read_fn *read, tw_bytes file, tw_model *model,
                                json_object **root)
{
    tw_spans_add(reader->spans, TW_WHOLE_FILE, "file", 0, file.size);
    TW_TRY(read(reader, file, model, root));
    TW_TRY(tw_network_validate(&model->network, reader->error));
    return tw_document_store(model, *root, reader->error);
}

tw_status tw_read_any_format(const tw_reader *reader, tw_bytes file, bool may_be_namb, tw_model *model)
{
    if (tw_tone3000_recognise(file)) {
        TW_TRY(tw_tone3000_read(reader, file, model));
        return tw_document_derive(model, reader->error);
    }
    tw_read_fn *read = choose_reader(file);
    if (read == NULL) {
        return fail_unknown(file, may_be_namb, reader->error);
    }
    json_object *root = NULL;
    const tw_status status = read_with_json(reader, read, file, model, &root);
    json_object_put(root);
    return status;
}

/// The caller releases `*file`, even after a failure.
static tw_status read_and_load(const char *path, const tw_load_options *options, tw_file_contents *file,
                               tw_model **model, tw_error *error)
{
    const tw_status status = tw_file_read(path, TW_MAX_FILE_BYTES, file, error);
    const tw_bytes bytes = {file->data != NULL ? file->data : (const uint8_t *)"", file->size};
    const char *extension = strrchr(path, '.');
    const bool named_namb = extension != NULL && tw_ascii_equal_ignoring_case(extension, ".namb");
    if (status != TW_ERR_LIMIT) {
        return status == TW_OK ? tw_model_load(bytes, named_namb, options, model, error) : status;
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
    tw_file_contents file;
    const tw_status status = read_and_load(path, options, &file, model, error);
    tw_file_release(&file);
    return status;
}

tw_status tw_model_load_file(const char *path, const tw_load_options *options, tw_model **model, tw_error *error)
{
    if (model != NULL) {
        *model = NULL;
    }
    tw_error found;
    return tw_error_deliver(load_file(path, options, model, &found), &found, error);
}
