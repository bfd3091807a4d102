#include "cli/report/model_facts.h"

#include "json/parse.h"

static phrase shape_of(const tw_size_info *size)
{
    if (size->architecture == NULL) {
        return (phrase){""};
    }
    const bool wavenet = strcmp(size->architecture, "WaveNet") == 0;
    if (wavenet && size->preset != NULL) {
        return phrase_of("WaveNet, %s", size->preset);
    }
    const char *unit = strcmp(size->shape, "1") == 0 ? " channel" : " channels";
    return phrase_of("%s, %s%s", size->architecture, size->shape, wavenet ? unit : "");
}

static tw_status list_sizes(const tw_model *model, phrase *sizes, tw_error *error)
{
    phrase list = {""};
    size_t count = 0;
    // Each size is built to be described, so those that there is no room to name are not.
    for (tw_size_info size = TW_SIZE_INFO_INIT; size.next_quality <= 1 && strlen(list.text) + 1 < sizeof list.text;) {
        const tw_status status = tw_model_get_size(model, size.next_quality, &size, error);
        if (status == TW_OK) {
            phrase_append(&list, "; ", shape_of(&size).text);
            count++;
        } else if (status != TW_ERR_UNSUPPORTED) {
            return status;
        }
    }
    *sizes = phrase_string(count > 1 ? list.text : "");
    return TW_OK;
}

tw_status model_facts_gather(const tw_model *model, double quality, model_facts *facts, tw_error *error)
{
    *facts = (model_facts){.info = TW_MODEL_INFO_INIT, .size = TW_SIZE_INFO_INIT};
    TW_TRY(tw_model_get_info(model, &facts->info, error));
    if (tw_model_get_size(model, quality, &facts->size, NULL) == TW_ERR_NO_MEMORY ||
        list_sizes(model, &facts->sizes, error) == TW_ERR_NO_MEMORY) {
        return TW_FAIL_MEMORY(error);
    }
    facts->shape = shape_of(&facts->size);
    const tw_bytes text = {(const uint8_t *)facts->info.metadata_json, strlen(facts->info.metadata_json)};
    tw_error unparsed;
    return tw_json_parse(text, 0, &facts->metadata, &unparsed) == TW_ERR_NO_MEMORY ? TW_FAIL_MEMORY(error) : TW_OK;
}

void model_facts_free(model_facts *facts)
{
    json_object_put(facts->metadata);
    *facts = (model_facts){0};
}
