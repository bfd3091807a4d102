// Edits to a model's metadata, as `convert --set` passes them on. The input has one on each line.
#include "fuzz/contracts.h"
#include "support/tiny_models.h"

enum { MOST_EDITS = 8 };

/// The last edit has the last word. Text that is not UTF-8 is stored in another form, and so is not compared.
static void check_outcome(const tw_model *model, const char *edit)
{
    tw_model_info info = TW_MODEL_INFO_INIT;
    REQUIRE(tw_model_get_info(model, &info, NULL) == TW_OK);
    json_object *metadata = require_json(bytes_of_text(info.metadata_json));
    if (is_utf8(bytes_of_text(edit))) {
        char *key = strndup(edit, strcspn(edit, "="));
        const char *text = strchr(edit, '=') + 1;
        json_object *value = json_object_object_get(metadata, key);
        REQUIRE((value == NULL) == (*text == '\0'));
        REQUIRE(!json_object_is_type(value, json_type_string) || strcmp(json_object_get_string(value), text) == 0);
        REQUIRE(!json_object_is_type(value, json_type_double) || json_object_get_double(value) == strtod(text, NULL));
        REQUIRE(!json_object_is_type(value, json_type_object) ||
                json_object_get_int(json_object_object_get(value, "year")) == strtol(text, NULL, 10));
        free(key);
    }
    json_object_put(metadata);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static tw_model *model;
    if (model == NULL) {
        REQUIRE(load_quoted(FILTER(",'metadata':{'name':'Old','training':{}}"), NULL, &model, NULL) == TW_OK);
    }
    const written lines = begin_input(data, size);
    const char *edits[MOST_EDITS + 1] = {"gain=1"};
    size_t count = 1;
    char *rest = NULL;
    for (char *line = strtok_r((char *)lines.data, "\n", &rest); line != NULL && count < MOST_EDITS;
         line = strtok_r(NULL, "\n", &rest)) {
        edits[count++] = line;
    }
    tw_write_options options = options_for((tw_format)rng_between(&dice, TW_FORMAT_NAMB, TW_FORMAT_NAM), NULL);
    options.set = edits;
    written file = {0};
    tw_error error;
    if (tw_model_write(model, &options, collect_bytes, &file, &error) == TW_OK) {
        tw_model *edited = NULL;
        require_ok(tw_model_load_memory(file.data, file.size, NULL, &edited, &error), &error);
        if (options.format != TW_FORMAT_TONE3000) {
            check_outcome(edited, edits[count - 1]);
        }
        tw_model_free(edited);
    } else {
        REQUIRE(error.status == TW_ERR_ARGUMENT && error.message[0] != '\0' && file.size == 0);
    }
    free(file.data);
    free(lines.data);
    return 0;
}
