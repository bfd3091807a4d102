#include "model/model.h"

#include <stdlib.h>

tw_model *tw_model_new(void)
{
    return calloc(1, sizeof(tw_model));
}

void tw_model_free(tw_model *model)
{
    if (model != NULL) {
        tw_arena_free(model->arena);
        free(model);
    }
}

double tw_model_sample_rate(const tw_model *model)
{
    return tw_network_rate(&model->network);
}

size_t tw_model_input_channels(const tw_model *model)
{
    return model->network.inputs;
}

size_t tw_model_output_channels(const tw_model *model)
{
    return model->network.outputs;
}
