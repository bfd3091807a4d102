#include "model/model.h"

#include "base/allocator.h"

tw_status tw_model_new(const tw_allocator *allocator, tw_model **model, tw_error *error)
{
    tw_arena arena = {0};
    TW_TRY(tw_allocator_choose(allocator, &arena.allocator, error));
    *model = tw_arena_take(&arena, 1, sizeof **model);
    if (*model == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    (*model)->arena = arena;
    return TW_OK;
}

void tw_model_free(tw_model *model)
{
    if (model != NULL) {
        tw_arena_free(model->arena);
    }
}

bool tw_model_describe(tw_model *model)
{
    const tw_network *network = &model->network;
    tw_model_info *info = &model->info;
    info->version = tw_arena_copy_text(&model->arena, tw_version_text_of(network).text);
    info->architecture = tw_architecture_names[network->architecture];
    info->weight_count = tw_total_weight_count(network);
    info->nested_weight_count = info->weight_count - network->weight_count;
    info->loudness = network->levels.loudness;
    info->input_level_dbu = network->levels.input_dbu;
    info->output_level_dbu = network->levels.output_dbu;
    info->metadata_json = "null";
    return info->version != NULL;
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
