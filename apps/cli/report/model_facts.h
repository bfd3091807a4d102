// The facts about a model that need memory to find out, gathered before its page is drawn.
#ifndef TW_CLI_REPORT_MODEL_FACTS_H
#define TW_CLI_REPORT_MODEL_FACTS_H

#include "cli/report/phrase.h"

#include <json.h>
#include <tonewright/info.h>

/// A zeroed struct is empty.
typedef struct model_facts {
    tw_model_info info;
    tw_size_info size;     ///< The submodel or width that plays. Its architecture is NULL if it cannot be played.
    phrase shape;          ///< Of that size, as "WaveNet, A1 standard" or "LSTM, 2x8".
    phrase sizes;          ///< Every shape on offer, if there are several.
    json_object *metadata; ///< NULL if the model has none.
} model_facts;

/// Fails only if memory runs out. The caller frees `*facts`, even then, and before the model.
tw_status model_facts_gather(const tw_model *model, double quality, model_facts *facts, tw_error *error);
void model_facts_free(model_facts *facts);

#endif
