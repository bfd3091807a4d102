#include "engine/plan.h"

#include "base/allocator.h"
#include "base/float_mode.h"
#include "base/numbers.h"
#include "base/options.h"
#include "engine/compile.h"
#include "engine/silence.h"
#include "model/limits.h"
#include "model/model.h"
#include "model/slim.h"

static tw_status compile_program(const tw_model *model, const tw_plan_options *options, bool without_fft,
                                 tw_arena *arena, tw_program *program, tw_error *error)
{
    tw_builder builder = {
        .arena = arena, .scratch = tw_arena_scratch(arena), .without_fft = without_fft, .status = TW_OK};
    TW_TRY(tw_kernels_select(options->kernels, &builder.program.kernels, error));
    const size_t lanes = builder.program.kernels->lanes;
    builder.compact = options->longest_block > 0 || lanes == 1;
    builder.program.block = lanes == 1 ? TW_ONE_LANE_BLOCK : TW_BLOCK;
    if (options->longest_block > 0) {
        builder.program.block =
            tw_round_up(tw_min(options->longest_block, builder.program.block), tw_frame_multiple(lanes));
    }
    const tw_network *network = NULL;
    const tw_status status =
        tw_network_at_quality(&model->network, options->quality, &builder.scratch, &network, error);
    if (status != TW_OK) {
        tw_arena_free(builder.scratch);
        return status;
    }
    builder.program.input = tw_builder_signal(&builder, network->inputs);
    builder.program.output = tw_compile(&builder, network, builder.program.input);
    TW_TRY(tw_builder_finish(&builder, error));
    *program = builder.program;
    return TW_OK;
}

static tw_status settle_once(tw_plan *plan, tw_arena *arena, tw_error *error)
{
    const tw_program *program = &plan->program;
    if (program->prewarm_frames > TW_MAX_SETTLING_WORK / program->work_per_frame) {
        return TW_FAIL(error, TW_ERR_LIMIT,
                       "the model must play %zu frames of silence before it is ready, which with %zu weights is more "
                       "work than the limit of %.0e",
                       program->prewarm_frames, program->work_per_frame, (double)TW_MAX_SETTLING_WORK);
    }
    tw_stream *settled = tw_stream_create(arena, program);
    if (settled == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    tw_stream_settle(settled);
    plan->settled = settled;
    return TW_OK;
}

static tw_status build(const tw_model *model, const tw_plan_options *given, bool without_fft, tw_arena *arena,
                       tw_plan **result, tw_error *error)
{
    if (model == NULL || result == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the model and the place for the plan must not be NULL");
    }
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    TW_TRY(tw_options_merge(&options, sizeof options, given, error));
    if (!(options.quality >= 0 && options.quality <= 1)) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the quality must be from 0 to 1");
    }
    TW_TRY(tw_allocator_choose(options.allocator, &arena->allocator, error));
    tw_plan *plan = tw_arena_take(arena, 1, sizeof *plan);
    if (plan == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    TW_TRY(compile_program(model, &options, without_fft, arena, &plan->program, error));
    if (plan->program.settles_by_playing) {
        TW_TRY(settle_once(plan, arena, error));
    }
    plan->arena = *arena;
    *result = plan;
    return TW_OK;
}

static tw_status create(const tw_model *model, const tw_plan_options *options, bool without_fft, tw_plan **plan,
                        tw_error *error)
{
    tw_arena arena = {0};
    const tw_float_mode callers_mode = tw_float_mode_enter();
    const tw_status status = build(model, options, without_fft, &arena, plan, error);
    tw_float_mode_set(callers_mode);
    if (status != TW_OK) {
        tw_arena_free(arena);
    }
    return status;
}

tw_status tw_plan_create(const tw_model *model, const tw_plan_options *options, tw_plan **plan, tw_error *error)
{
    if (plan != NULL) {
        *plan = NULL;
    }
    tw_error found;
    return tw_error_deliver(create(model, options, false, plan, &found), &found, error);
}

tw_status tw_plan_create_without_fft(const tw_model *model, const tw_plan_options *options, tw_plan **plan,
                                     tw_error *error)
{
    return create(model, options, true, plan, error);
}

void tw_plan_free(tw_plan *plan)
{
    if (plan != NULL) {
        tw_arena_free(plan->arena);
    }
}

const char *tw_plan_kernels(const tw_plan *plan)
{
    return plan->program.kernels->name;
}
