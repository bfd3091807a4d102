#include "rig/cabinet.h"

#include "base/numbers.h"
#include "engine/convolver.h"
#include "rig/budget.h"
#include "rig/impulse.h"
#include "rig/ramp.h"

#include <stdatomic.h>

/// One channel of the impulse response.
typedef struct side {
    const tw_response *response;
    double dc_gain; ///< The sum of the taps.
} side;

struct tw_cabinet {
    tw_arena arena; ///< Holds the cabinet itself too.
    atomic_size_t holders;
    side sides[2];
    size_t side_count, tail;
    tw_convolver **convolvers; ///< One for each channel.
    tw_ramp gain;
    tw_audio level; ///< One frame: the constant that it seems to have heard before the start.
};

size_t tw_cabinet_tail(const tw_cabinet *cabinet)
{
    return cabinet != NULL ? cabinet->tail : 0;
}

bool tw_cabinet_is_stereo(const tw_cabinet *cabinet)
{
    return cabinet != NULL && cabinet->side_count == 2;
}

static const side *side_of(const tw_cabinet *self, size_t channel)
{
    return &self->sides[tw_cabinet_is_stereo(self) ? channel : 0];
}

void tw_cabinet_set_controls(tw_cabinet *cabinet, const tw_controls *controls, double match_db, size_t glide)
{
    if (cabinet != NULL) {
        tw_ramp_aim(&cabinet->gain, tw_gain_of(controls->cabinet_db + match_db), glide);
    }
}

/// Adds what the response makes of the constant level, and applies the gain.
static void finish(tw_cabinet *self, tw_audio audio, size_t frames)
{
    for (size_t i = 0; i < audio.channels; i++) {
        tw_audio_offset(tw_audio_channels(audio, i, 1), tw_audio_channels(self->level, i, 1), side_of(self, i)->dc_gain,
                        frames);
    }
    tw_ramp_scale(&self->gain, audio, frames);
}

void tw_cabinet_process(tw_cabinet *cabinet, tw_audio audio, size_t frames)
{
    if (cabinet == NULL) {
        return;
    }
    // A convolver starts from silence, so the level is taken from its input and added to its output.
    tw_audio_offset(audio, cabinet->level, -1, frames);
    for (size_t i = 0; i < audio.channels; i++) {
        tw_convolver_process(cabinet->convolvers[i], tw_audio_channel(audio, i), tw_audio_channel(audio, i), frames);
    }
    finish(cabinet, audio, frames);
}

void tw_cabinet_reset(tw_cabinet *cabinet)
{
    if (cabinet != NULL) {
        for (size_t i = 0; i < cabinet->level.channels; i++) {
            tw_convolver_reset(cabinet->convolvers[i]);
        }
        tw_audio_clear(cabinet->level, 1);
    }
}

void tw_cabinet_settle(tw_cabinet *cabinet, tw_audio level)
{
    if (cabinet != NULL) {
        tw_audio_copy(level, cabinet->level, 1);
        tw_audio_clear(level, 1);
        finish(cabinet, level, 1);
    }
}

void tw_cabinet_hold(tw_cabinet *cabinet)
{
    if (cabinet != NULL) {
        cabinet->holders++;
    }
}

void tw_cabinet_release(tw_cabinet *cabinet)
{
    if (cabinet != NULL && --cabinet->holders == 0) {
        tw_arena_free(cabinet->arena);
    }
}

static tw_cabinet *allocate(void)
{
    tw_arena arena = {0};
    tw_cabinet *self = tw_arena_take(&arena, 1, sizeof *self);
    if (self != NULL) {
        self->arena = arena;
        atomic_init(&self->holders, 1);
    }
    return self;
}

static bool make_convolvers(tw_cabinet *self, size_t channels)
{
    self->convolvers = tw_arena_take(&self->arena, channels, sizeof(tw_convolver *));
    bool made = self->convolvers != NULL && tw_audio_create(&self->level, &self->arena, channels, 1);
    for (size_t i = 0; made && i < channels; i++) {
        self->convolvers[i] = tw_convolver_create(&self->arena, side_of(self, i)->response);
        made = self->convolvers[i] != NULL;
    }
    return made;
}

static tw_status add_side(tw_cabinet *self, const tw_rig_format *format, const tw_cabinet_options *options,
                          tw_impulse_channel channel, tw_arena *scratch, tw_error *error)
{
    tw_taps taps;
    TW_TRY(tw_impulse_prepare(options, channel, format->rate, scratch, &taps, error));
    TW_TRY(tw_budget_check("this impulse response", format->outputs,
                           (uint64_t)format->outputs * tw_response_floats(taps.count), error));
    self->tail = tw_max(self->tail, taps.count - 1);
    side *added = &self->sides[self->side_count++];
    for (size_t i = 0; i < taps.count; i++) {
        added->dc_gain += (double)taps.values[i];
    }
    added->response = tw_response_create(&self->arena, format->kernels, taps.values, taps.count, 0);
    return added->response != NULL ? TW_OK : TW_FAIL_MEMORY(error);
}

static tw_status load(tw_cabinet *self, const tw_rig_format *format, const tw_cabinet_options *options,
                      tw_arena *scratch, tw_error *error)
{
    const bool mixes = options->right != NULL && format->outputs != 2;
    TW_TRY(add_side(self, format, options, mixes ? TW_IMPULSE_MEAN : TW_IMPULSE_LEFT, scratch, error));
    if (options->right != NULL && !mixes) {
        TW_TRY(add_side(self, format, options, TW_IMPULSE_RIGHT, scratch, error));
    }
    return make_convolvers(self, format->outputs) ? TW_OK : TW_FAIL_MEMORY(error);
}

tw_status tw_cabinet_create(const tw_rig_format *format, const tw_cabinet_options *options, tw_cabinet **cabinet,
                            tw_error *error)
{
    tw_cabinet *self = allocate();
    if (self == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    tw_arena scratch = {0};
    const tw_status status = load(self, format, options, &scratch, error);
    tw_arena_free(scratch);
    if (status == TW_OK) {
        *cabinet = self;
    } else {
        tw_cabinet_release(self);
    }
    return status;
}

bool tw_cabinet_create_twin(const tw_cabinet *cabinet, size_t channels, tw_cabinet **twin)
{
    tw_cabinet *self = allocate();
    if (self == NULL) {
        return false;
    }
    for (; self->side_count < cabinet->side_count; self->side_count++) {
        self->sides[self->side_count] = cabinet->sides[self->side_count];
    }
    if (!make_convolvers(self, channels)) {
        tw_cabinet_release(self);
        return false;
    }
    *twin = self;
    return true;
}
