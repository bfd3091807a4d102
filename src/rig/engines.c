#include "rig/engines.h"

#include "base/numbers.h"
#include "engine/plan.h"
#include "rig/budget.h"

tw_status tw_engines_init(tw_engines *engines, tw_arena *arena, const tw_plan *plan,
                          const struct tw_series_model *model, size_t phases, size_t capacity, tw_error *error)
{
    *engines =
        (tw_engines){.inputs = model->inputs, .outputs = model->outputs, .groups = model->copies, .phases = phases};
    const uint64_t group_floats = (uint64_t)phases * tw_engine_size(plan) / sizeof(float) +
                                  (uint64_t)(engines->inputs + engines->outputs) * capacity;
    TW_TRY(tw_budget_check("this model", engines->groups * engines->inputs, engines->groups * group_floats, error));
    engines->each = tw_arena_take(arena, engines->groups * phases, sizeof(tw_engine *));
    engines->frames =
        tw_arena_take(arena, capacity / phases + 1, tw_max(engines->inputs, engines->outputs) * sizeof(float));
    if (engines->each == NULL || engines->frames == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (; engines->count < engines->groups * phases; engines->count++) {
        TW_TRY(tw_engine_create(plan, &engines->each[engines->count], error));
    }
    return TW_OK;
}

void tw_engines_destroy(tw_engines *engines)
{
    for (size_t i = 0; i < engines->count; i++) {
        tw_engine_free(engines->each[i]);
    }
}

void tw_engines_reset(tw_engines *engines)
{
    for (size_t i = 0; i < engines->count; i++) {
        tw_engine_reset(engines->each[i]);
    }
    engines->next_phase = 0;
}

static void copy_spaced(const float *from, size_t from_step, float *to, size_t to_step, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        to[i * to_step] = from[i * from_step];
    }
}

/// Plays every frame of one phase, starting at the first frame of `in`.
static void play_phase(tw_engines *engines, size_t group, size_t phase, tw_audio in, tw_audio out, size_t frames)
{
    const size_t count = (frames + engines->phases - 1) / engines->phases;
    for (size_t i = 0; i < engines->inputs; i++) {
        copy_spaced(tw_audio_channel(in, group * engines->inputs + i), engines->phases, engines->frames + i,
                    engines->inputs, count);
    }
    tw_engine_process(engines->each[group * engines->phases + phase], engines->frames, engines->frames, count);
    for (size_t i = 0; i < engines->outputs; i++) {
        copy_spaced(engines->frames + i, engines->outputs, tw_audio_channel(out, group * engines->outputs + i),
                    engines->phases, count);
    }
}

void tw_engines_process(tw_engines *engines, tw_audio in, tw_audio out, size_t frames)
{
    const size_t first_phase = engines->next_phase;
    engines->next_phase = (first_phase + frames) % engines->phases;
    for (size_t group = 0; group < engines->groups; group++) {
        if (engines->phases == 1 && engines->inputs == 1 && engines->outputs == 1) {
            tw_engine_process(engines->each[group], tw_audio_channel(in, group), tw_audio_channel(out, group), frames);
            continue;
        }
        for (size_t first = 0; first < frames && first < engines->phases; first++) {
            play_phase(engines, group, (first_phase + first) % engines->phases, tw_audio_from(in, first),
                       tw_audio_from(out, first), frames - first);
        }
    }
}
