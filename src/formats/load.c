// The public loaders: they tell the formats apart by content, and name what a file is when it is neither.
#include "base/file.h"
#include "base/numbers.h"
#include "base/options.h"
#include "base/text.h"
#include "formats/json.h"
#include "formats/nam.h"
#include "formats/namb.h"
#include "model/limits.h"
#include "model/model.h"

#include <stdlib.h>

static const char *describe_stranger(tw_bytes file)
{
    static const char audio[] = "this is audio, not an amp model";
    static const char utf16[] = "this text is UTF-16, but a .nam is UTF-8; save it again as UTF-8";
    static const struct {
        const char *start, *description;
    } signatures[] = {
        {"<", "this is a web page, not an amp model; download the model from the link on that page"},
        {"version https://git-lfs", "this is a Git LFS pointer, not the model itself; fetch it with \"git lfs pull\""},
        {"PK\x03\x04", "this is a ZIP archive; unpack it and choose one of the models inside"},
        {"\xFF\xFE", utf16},
        {"\xFE\xFF", utf16},
        {"RIFF", audio},
        {"RF64", audio},
        {"FORM", audio},
        {"fLaC", audio},
        {"OggS", audio},
        {"ID3", audio},
    };
    const tw_bytes text = tw_json_trim_start(file);
    if (text.size == 0) {
        return "the file is empty; download or copy it again";
    }
    for (size_t i = 0; i < TW_COUNT_OF(signatures); i++) {
        if (tw_bytes_start_with(text, signatures[i].start)) {
            return signatures[i].description;
        }
    }
    return "this is not an amp model: it starts with neither a .nam's JSON nor a .namb's magic number";
}

static tw_status read_any_format(const tw_reader *reader, tw_bytes file, bool may_be_namb, tw_network *network)
{
    if (tw_bytes_start_with(file, TW_NAMB_MAGIC)) {
        return tw_namb_read(reader, file, network);
    }
    if (tw_bytes_start_with(tw_json_trim_start(file), "{")) {
        return tw_nam_read(reader, file, network);
    }
    const int namb_code = file.size < TW_NAMB_HEADER_SIZE ? TW_E_TRUNCATED : TW_E_INVALID_MAGIC;
    return TW_FAIL_AT(reader->error, TW_ERR_UNKNOWN_FORMAT, may_be_namb ? namb_code : TW_NO_CODE, TW_NO_OFFSET, "%s",
                      describe_stranger(file));
}

static tw_status load(tw_bytes file, bool may_be_namb, const tw_load_options *given, tw_model **model, tw_error *error)
{
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    TW_TRY(tw_options_merge(&options, sizeof options, given, error));
    tw_model *loaded = tw_model_new();
    if (loaded == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    const tw_reader reader = {&loaded->arena, {options.on_warning, options.warning_context}, options.strict, error};
    const tw_status status = read_any_format(&reader, file, may_be_namb, &loaded->network);
    if (status == TW_OK) {
        *model = loaded;
    } else {
        tw_model_free(loaded);
    }
    return status;
}

static tw_status load_file(const char *path, const tw_load_options *options, tw_model **model, tw_error *error)
{
    if (path == NULL || model == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the path and the place for the model must not be NULL");
    }
    uint8_t *data = NULL;
    size_t size = 0;
    tw_status status = tw_file_read(path, TW_MAX_FILE_BYTES, &data, &size, error);
    if (status == TW_ERR_LIMIT) {
        error->code = TW_E_MODEL_TOO_LARGE;
    }
    if (status == TW_OK) {
        const char *extension = strrchr(path, '.');
        const bool named_namb = extension != NULL && tw_ascii_equal_ignoring_case(extension, ".namb");
        status = load((tw_bytes){data, size}, named_namb, options, model, error);
        free(data);
    }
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
                          "the model is larger than the limit of %d MiB", TW_MAX_FILE_BYTES >> 20);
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
