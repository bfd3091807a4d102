// What a page says of a model and that takes memory to find out.
#ifndef TW_CLI_REPORT_MODEL_FACTS_H
#define TW_CLI_REPORT_MODEL_FACTS_H

#include "cli/report/phrase.h"

#include <json.h>
#include <tonewright/info.h>

/// Zero is none.
typedef struct model_facts {
    tw_model_info info;
    tw_size_info size;     ///< The one that is played. It has no architecture if it cannot be.
    phrase shape;          ///< Of that size, as "WaveNet, A1 standard" or "LSTM, 2x8".
    phrase sizes;          ///< Every shape on offer, if there are several.
    json_object *metadata; ///< NULL if the model has none.
} model_facts;

/// Fails only if memory runs out. The caller frees `*facts`, even then, and before the model.
tw_status model_facts_gather(const tw_model *model, double quality, model_facts *facts, tw_error *error);
void model_facts_free(model_facts *facts);

#endif
