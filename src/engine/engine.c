// The public engine handle: it cuts calls into blocks for a stream, in the right floating-point mode.
#include "base/cpu.h"
#include "base/numbers.h"
#include "engine/plan.h"

#include <string.h>

struct tw_engine {
    tw_arena arena; ///< Holds the engine itself too.
    const tw_plan *plan;
    tw_stream *stream;
};

static tw_status create(const tw_plan *plan, tw_engine **result, tw_error *error)
{
    if (plan == NULL || result == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the plan and the place for the engine must not be NULL");
    }
    tw_arena arena = {0};
    tw_engine *engine = tw_arena_take(&arena, 1, sizeof *engine);
    tw_stream *stream = tw_stream_create(&arena, &plan->program);
    if (engine == NULL || stream == NULL) {
        tw_arena_free(arena);
        return TW_FAIL_MEMORY(error);
    }
    *engine = (tw_engine){arena, plan, stream};
    tw_engine_reset(engine);
    *result = engine;
    return TW_OK;
}

tw_status tw_engine_create(const tw_plan *plan, tw_engine **engine, tw_error *error)
{
    if (engine != NULL) {
        *engine = NULL;
    }
    tw_error found;
    return tw_error_deliver(create(plan, engine, &found), &found, error);
}

void tw_engine_free(tw_engine *engine)
{
    if (engine != NULL) {
        tw_arena_free(engine->arena);
    }
}

void tw_engine_process(tw_engine *engine, const float *in, float *out, size_t frames)
{
    const size_t inputs = engine->plan->program.input.count;
    const size_t outputs = engine->plan->program.output.count;
    if (in == out && outputs > inputs && frames > 0) {
        // The output grows faster than the input is used up. From the far end of the buffer, the input stays ahead.
        in = memmove(out + frames * (outputs - inputs), in, frames * inputs * sizeof(float));
    }
    const tw_float_mode callers_mode = tw_float_mode_enter();
    for (size_t done = 0; done < frames; done += TW_BLOCK) {
        tw_stream_play(engine->stream, in + done * inputs, out + done * outputs, tw_min(frames - done, TW_BLOCK));
    }
    tw_float_mode_set(callers_mode);
}

void tw_engine_reset(tw_engine *engine)
{
    if (engine->plan->settled != NULL) {
        tw_stream_copy_settled(engine->stream, engine->plan->settled);
        return;
    }
    const tw_float_mode callers_mode = tw_float_mode_enter();
    tw_stream_settle(engine->stream);
    tw_float_mode_set(callers_mode);
}
