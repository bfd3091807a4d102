#include "support/convert.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool collect_bytes(void *context, const void *data, size_t size)
{
    written *file = context;
    file->data = realloc(file->data, file->size + size + 1);
    if (file->data == NULL) {
        abort();
    }
    memcpy(file->data + file->size, data, size);
    file->size += size;
    file->data[file->size] = 0;
    return true;
}

bool refuse_bytes(void *context, const void *data, size_t size)
{
    (void)context;
    (void)data;
    (void)size;
    return false;
}

json_object *parse_standard_json(const void *text, size_t size)
{
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    json_object *root = json_tokener_parse_ex(tokener, text, (int)size);
    json_tokener_free(tokener);
    assert_non_null(root);
    return root;
}

tw_write_options options_for(tw_format format, warning_log *log)
{
    tw_write_options options = TW_WRITE_OPTIONS_INIT;
    options.format = format;
    if (log != NULL) {
        options.on_warning = logging_options(log).on_warning;
        options.context = log;
    }
    return options;
}

written write_model(const tw_model *model, tw_write_options options)
{
    written file = {0};
    tw_error error;
    if (tw_model_write(model, &options, collect_bytes, &file, &error) != TW_OK) {
        fail_msg("%s", error.message);
    }
    return file;
}

tw_model *converted(const tw_model *model, tw_write_options options)
{
    const written file = write_model(model, options);
    warning_log log;
    tw_load_options loading = logging_options(&log);
    loading.strict = true;
    tw_model *loaded = NULL;
    tw_error error;
    if (tw_model_load_memory(file.data, file.size, &loading, &loaded, &error) != TW_OK) {
        fail_msg("%s %s", error.path, error.message);
    }
    free(file.data);
    assert_true(log.count == 0 || strstr(log.last.message, "newer than 0.7.0") != NULL ||
                strstr(log.last.message, "a Linear model has one response") != NULL);
    return loaded;
}

json_object *as_json(const tw_model *model, warning_log *log)
{
    const written file = write_model(model, options_for(TW_FORMAT_NAM, log));
    json_object *root = parse_standard_json(file.data, file.size);
    free(file.data);
    return root;
}

static void record_difference(void *context, const tw_difference *difference)
{
    differences *found = context;
    found->of_kind[difference->kind]++;
    found->last = *difference;
    const size_t used = strlen(found->listing);
    snprintf(found->listing + used, sizeof found->listing - used, "%s: %s -> %s\n", difference->name,
             difference->a != NULL ? difference->a : "none", difference->b != NULL ? difference->b : "none");
}

differences differences_between(const tw_model *a, const tw_model *b)
{
    differences found = {0};
    assert_int_equal(tw_model_diff(a, b, record_difference, &found, NULL), TW_OK);
    return found;
}

void assert_same_model(const tw_model *a, const tw_model *b, bool metadata_too)
{
    const differences found = differences_between(a, b);
    if (found.of_kind[TW_DIFFERENCE_CONFIG] + found.of_kind[TW_DIFFERENCE_TENSOR] > 0 ||
        (metadata_too && found.of_kind[TW_DIFFERENCE_METADATA] > 0)) {
        fail_msg("%s", found.listing);
    }
    written exports[2] = {{0}};
    assert_int_equal(tw_model_export(a, collect_bytes, &exports[0], NULL), TW_OK);
    assert_int_equal(tw_model_export(b, collect_bytes, &exports[1], NULL), TW_OK);
    tw_model_info info = TW_MODEL_INFO_INIT;
    tw_model_get_info(a, &info, NULL);
    const size_t size = info.weight_count * sizeof(float);
    assert_memory_equal(exports[0].data + exports[0].size - size, exports[1].data + exports[1].size - size, size);
    free(exports[0].data);
    free(exports[1].data);
}
