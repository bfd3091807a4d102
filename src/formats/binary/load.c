#include "formats/binary/load.h"

#include "base/options.h"
#include "formats/binary/header.h"
#include "model/limits.h"
#include "model/old_linear.h"

tw_status tw_model_load(tw_bytes file, bool may_be_namb, const tw_load_options *options, tw_model **model,
                        tw_error *error)
{
    tw_load_options chosen = TW_LOAD_OPTIONS_INIT;
    TW_TRY(tw_options_merge(&chosen, sizeof chosen, options, error));
    tw_model *loaded = NULL;
    TW_TRY(tw_model_new(chosen.allocator, &loaded, error));
    tw_spans spans = {chosen.on_span, chosen.context, file.size, .file = file.data};
    const tw_reader reader = {.arena = &loaded->arena,
                              .warnings = {chosen.on_warning, chosen.context},
                              .spans = &spans,
                              .strict = chosen.strict,
                              .error = error};
    const tw_status status = tw_read_any_format(&reader, file, may_be_namb, loaded);
    tw_spans_finish(&spans);
    if (status != TW_OK) {
        tw_model_free(loaded);
        return status;
    }
    if (tw_any_network(&loaded->network, tw_is_old_linear)) {
        tw_warn(
            &reader.warnings, TW_NO_OFFSET,
            "a Linear model has one response for different counts of inputs and outputs, which NeuralAmpModelerCore "
            "refuses from 0.6.0; as before that, only the leading channels sound");
    }
    *model = loaded;
    return TW_OK;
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
    return tw_model_load((tw_bytes){data != NULL ? data : "", size}, true, options, model, error);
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
