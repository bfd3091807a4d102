#include "cli/model/bare_model.h"

tw_status player_open(player *opened, const tw_model *model, double quality, const char *kernels, tw_error *error)
{
    *opened = (player){0};
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.quality = quality;
    options.kernels = kernels;
    const tw_status status = tw_plan_create(model, &options, &opened->plan, error);
    return status == TW_OK ? tw_engine_create(opened->plan, &opened->engine, error) : status;
}

void player_close(player *opened)
{
    tw_engine_free(opened->engine);
    tw_plan_free(opened->plan);
}
