// Measures the fixed buffer that a model needs, by loading and planning it.
#include "base/allocator.h"
#include "base/options.h"
#include "base/pool.h"
#include "engine/plan.h"

static tw_status measure(const void *data, size_t size, const tw_plan_options *given, size_t *bytes, tw_error *error)
{
    if (bytes == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the place for the size must not be NULL");
    }
    *bytes = 0;
    tw_plan_options planning = TW_PLAN_OPTIONS_INIT;
    TW_TRY(tw_options_merge(&planning, sizeof planning, given, error));
    tw_allocator source;
    TW_TRY(tw_allocator_choose(planning.allocator, &source, error));
    tw_pool pool;
    const tw_allocator measuring = tw_pool_measure(&pool, source);
    tw_load_options loading = TW_LOAD_OPTIONS_INIT;
    loading.allocator = planning.allocator = &measuring;

    tw_model *model = NULL;
    tw_plan *plan = NULL;
    TW_TRY(tw_model_load_memory(data, size, &loading, &model, error));
    const tw_status status = tw_plan_create(model, &planning, &plan, error);
    if (status == TW_OK) {
        *bytes = tw_pool_needed(&pool, tw_engine_size(plan));
    }
    tw_plan_free(plan);
    tw_model_free(model);
    return status;
}

tw_status tw_memory_needed(const void *data, size_t size, const tw_plan_options *options, size_t *bytes,
                           tw_error *error)
{
    tw_error found;
    return tw_error_deliver(measure(data, size, options, bytes, &found), &found, error);
}
