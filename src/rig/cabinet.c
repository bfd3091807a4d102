#include "rig/cabinet.h"

#include "engine/convolver.h"
#include "rig/budget.h"
#include "rig/impulse.h"
#include "rig/ramp.h"

typedef struct cabinet {
    tw_gear gear;
    tw_arena arena; ///< Holds the cabinet itself too.
    tw_convolver **convolvers;
    size_t count; ///< One for each channel, or 0 if there is no response.
    tw_ramp gain;
    tw_audio level; ///< One frame: the constant that it seems to have heard before the start.
    double dc_gain; ///< The sum of the taps.
} cabinet;

static void set_controls(tw_gear *gear, const tw_controls *controls, size_t glide)
{
    tw_ramp_aim(&((cabinet *)gear)->gain, tw_gain_of(controls->cabinet_db), glide);
}

static bool process(tw_gear *gear, tw_audio in, tw_audio out, size_t frames)
{
    cabinet *self = (cabinet *)gear;
    tw_audio_copy(in, out, frames);
    if (self->count == 0) {
        return true;
    }
    // A convolver starts from silence, so the level goes round it.
    tw_audio_offset(out, self->level, -1, frames);
    for (size_t i = 0; i < self->count; i++) {
        tw_convolver_process(self->convolvers[i], tw_audio_channel(out, i), tw_audio_channel(out, i), frames);
    }
    tw_audio_offset(out, self->level, self->dc_gain, frames);
    tw_ramp_scale(&self->gain, out, frames);
    return true;
}

static void reset(tw_gear *gear)
{
    cabinet *self = (cabinet *)gear;
    for (size_t i = 0; i < self->count; i++) {
        tw_convolver_reset(self->convolvers[i]);
    }
    tw_audio_clear(self->level, 1);
}

void tw_cabinet_settle(tw_gear *gear, tw_audio level)
{
    cabinet *self = (cabinet *)gear;
    if (self->count > 0) {
        tw_audio_copy(level, self->level, 1);
        tw_audio_clear(level, 1);
        tw_audio_offset(level, self->level, self->dc_gain, 1);
        tw_ramp_scale(&self->gain, level, 1);
    }
}

static void destroy(tw_gear *gear)
{
    tw_arena_free(((cabinet *)gear)->arena);
}

static tw_status load(cabinet *self, const tw_rig_format *format, const tw_cabinet_options *options, tw_arena *scratch,
                      tw_error *error)
{
    tw_taps taps;
    TW_TRY(tw_impulse_prepare(options, format->rate, scratch, &taps, error));
    TW_TRY(tw_budget_check("this impulse response", format->outputs,
                           (uint64_t)format->outputs * tw_response_floats(taps.count), error));
    self->gear.extent.tail = taps.count - 1;
    const tw_response *response = tw_response_create(&self->arena, format->kernels, taps.values, taps.count, 0);
    self->convolvers = tw_arena_take(&self->arena, format->outputs, sizeof(tw_convolver *));
    if (response == NULL || self->convolvers == NULL ||
        !tw_audio_create(&self->level, &self->arena, format->outputs, 1)) {
        return TW_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < taps.count; i++) {
        self->dc_gain += (double)taps.values[i];
    }
    for (; self->count < format->outputs; self->count++) {
        self->convolvers[self->count] = tw_convolver_create(&self->arena, response);
        if (self->convolvers[self->count] == NULL) {
            return TW_FAIL_MEMORY(error);
        }
    }
    return TW_OK;
}

tw_status tw_cabinet_create(const tw_rig_format *format, const tw_cabinet_options *options, tw_gear **gear,
                            tw_error *error)
{
    tw_arena arena = {0};
    cabinet *self = tw_arena_take(&arena, 1, sizeof *self);
    if (self == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    *self = (cabinet){.gear = {.set_controls = set_controls, .process = process, .reset = reset, .destroy = destroy},
                      .arena = arena};
    tw_arena scratch = {0};
    const tw_status status = options->samples != NULL ? load(self, format, options, &scratch, error) : TW_OK;
    tw_arena_free(scratch);
    if (status == TW_OK) {
        *gear = &self->gear;
    } else {
        destroy(&self->gear);
    }
    return status;
}
