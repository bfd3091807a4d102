#include "rig/amp.h"

#include "base/numbers.h"
#include "model/limits.h"
#include "model/model.h"
#include "model/slim.h"
#include "rig/engines.h"
#include "rig/levels.h"
#include "rig/ramp.h"
#include "rig/resampler.h"

enum {
    MOST_STAGES = 2,
    TRANSFORM_PERIOD = 4096, ///< The FFTs of Linear models that start a multiple of this apart round alike.
    /// The most frames that a model is played to settle it on a pedal's output. Stock models remember fewer.
    LONGEST_SETTLING = 8192,
    /// The best of speexdsp's qualities that keep two changes of rate, and three, under 2 ms at 44.1 kHz.
    LIVE_RESAMPLING = 5,
    LIVE_RESAMPLING_OF_THREE = 3
};

/// One model, and the change of rate and level in front of it.
typedef struct stage {
    const tw_model *model; ///< Only while the amp is being made.
    size_t model_rate;
    tw_levels levels;
    tw_resampler resampler;
    tw_ramp gain;
    tw_engines engines;
    tw_audio in, out;
    tw_audio idle;   ///< One frame: what the model gives in silence.
    size_t settling; ///< Frames, at the oversampled rate, after which it has settled on another constant.
} stage;

typedef struct amp {
    tw_gear gear;
    tw_arena arena; ///< Holds the amp itself too.
    size_t rate;
    stage stages[MOST_STAGES];
    size_t stage_count;
    tw_resampler back; ///< To the rig's rate.
    tw_audio queue;    ///< Output that is not yet due. It starts with as many frames as the latency.
    size_t queued;
    double input_gain;
    tw_ramp output_gain;
} amp;

static void set_controls(tw_gear *gear, const tw_controls *controls, size_t glide)
{
    amp *self = (amp *)gear;
    double input_db = controls->input_db;
    double output_db = controls->input_db; // With no model, no stage applies the input gain.
    for (size_t i = 0; i < self->stage_count; i++) {
        stage *own = &self->stages[i];
        double decibels = 0;
        if (i == 0) {
            input_db += tw_levels_input_db(&own->levels, controls);
            decibels = input_db;
        } else {
            decibels = controls->pedal_db + tw_levels_link_db(&self->stages[0].levels, &own->levels, controls);
        }
        tw_ramp_aim(&own->gain, tw_gain_of(decibels), (size_t)((uint64_t)glide * own->resampler.to / self->rate));
        output_db = tw_levels_output_db(&own->levels, controls);
    }
    self->input_gain = tw_gain_of(input_db);
    tw_ramp_aim(&self->output_gain, tw_gain_of(output_db), glide);
}

double tw_amp_input_gain(const tw_gear *gear)
{
    return ((const amp *)gear)->input_gain;
}

static bool process(tw_gear *gear, tw_audio in, tw_audio out, size_t frames)
{
    amp *self = (amp *)gear;
    bool finite = true;
    size_t count = frames;
    for (stage *own = self->stages; own < self->stages + self->stage_count; own++) {
        count = tw_resampler_process(&own->resampler, in, own->in, count);
        tw_ramp_scale(&own->gain, own->in, count);
        finite = tw_audio_keep_finite(own->in, count) && finite; // An engine would mute it without a word.
        tw_engines_process(&own->engines, own->in, own->out, count);
        if (!tw_audio_keep_finite(own->out, count)) {
            tw_engines_reset(&own->engines); // An LSTM would never recover.
            finite = false;
        }
        in = own->out;
    }
    self->queued += tw_resampler_process(&self->back, in, tw_audio_from(self->queue, self->queued), count);
    tw_audio_copy(self->queue, out, frames);
    self->queued -= frames;
    tw_audio_copy(tw_audio_from(self->queue, frames), self->queue, self->queued);
    tw_ramp_scale(&self->output_gain, out, frames);
    return finite;
}

static void reset(tw_gear *gear)
{
    amp *self = (amp *)gear;
    for (size_t i = 0; i < self->stage_count; i++) {
        tw_resampler_reset(&self->stages[i].resampler);
        tw_engines_reset(&self->stages[i].engines);
    }
    tw_resampler_reset(&self->back);
    self->queued = gear->latency;
    tw_audio_clear(self->queue, self->queued);
}

/// Plays the constant `level` until the model has settled on it, and returns the last frame of output.
static tw_audio play_in(stage *own, tw_audio level)
{
    tw_audio_fill(own->in, level, own->in.capacity);
    tw_ramp_scale(&own->gain, own->in, own->in.capacity);
    size_t count = 0;
    for (size_t left = own->settling; left > 0; left -= count) {
        count = tw_min(left, own->in.capacity);
        tw_engines_process(&own->engines, own->in, own->out, count);
    }
    tw_audio_keep_finite(own->out, count);
    return tw_audio_from(own->out, count - 1);
}

static bool is_silent(tw_audio level)
{
    bool silent = true;
    for (size_t channel = 0; channel < level.channels; channel++) {
        silent = silent && *tw_audio_channel(level, channel) == 0;
    }
    return silent;
}

static void settle(amp *self, bool may_play)
{
    for (stage *own = self->stages; own < self->stages + self->stage_count; own++) {
        tw_resampler *next = own + 1 < self->stages + self->stage_count ? &own[1].resampler : &self->back;
        const tw_audio heard = own->resampler.level;
        tw_resampler_settle(next, may_play && !is_silent(heard) ? play_in(own, heard) : own->idle);
    }
    tw_audio_fill(self->queue, self->back.level, self->queued);
}

void tw_amp_settle(tw_gear *gear, bool may_play, tw_audio level)
{
    amp *self = (amp *)gear;
    settle(self, may_play);
    tw_audio_copy(self->back.level, level, 1);
    tw_ramp_scale(&self->output_gain, level, 1);
}

static void destroy(tw_gear *gear)
{
    amp *self = (amp *)gear;
    for (size_t i = 0; i < self->stage_count; i++) {
        tw_resampler_destroy(&self->stages[i].resampler);
        tw_engines_destroy(&self->stages[i].engines);
    }
    tw_resampler_destroy(&self->back);
    tw_arena_free(self->arena);
}

/// `channels` comes in as those that reach the model, and goes out as those that leave it.
static tw_status add_stage(amp *self, const tw_model *model, const char *whose, size_t *channels, tw_error *error)
{
    if (model == NULL) {
        return TW_OK;
    }
    const size_t inputs = tw_model_input_channels(model);
    if (*channels % inputs != 0) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "%s takes %zu channels, but the audio has %zu", whose, inputs,
                       *channels);
    }
    *channels = *channels / inputs * tw_model_output_channels(model);
    if (*channels > TW_MAX_CHANNELS) {
        return TW_FAIL(error, TW_ERR_LIMIT, "%s would give %zu channels, above the limit of %d", whose, *channels,
                       TW_MAX_CHANNELS);
    }
    stage *added = &self->stages[self->stage_count++];
    added->model = model;
    const double stated = tw_model_sample_rate(model);
    return tw_rate_check(stated > 0 ? stated : TW_ASSUMED_RATE, whose, &added->model_rate, error);
}

static tw_status list_stages(amp *self, const tw_rig_format *format, const tw_amp_options *options, tw_error *error)
{
    if (options->oversampling != 1 && options->oversampling != 2 && options->oversampling != 4) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the oversampling must be 1, 2 or 4");
    }
    size_t channels = format->inputs;
    TW_TRY(add_stage(self, options->pedal, "the pedal", &channels, error));
    TW_TRY(add_stage(self, options->model, "the model", &channels, error));
    if (self->stage_count > 0 && channels != format->outputs) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "the model gives %zu channels, but the output has %zu", channels,
                       format->outputs);
    }
    return TW_OK;
}

static int choose_resampling(const amp *self, const tw_rig_format *format)
{
    if (format->offline) {
        return TW_TOP_RESAMPLING;
    }
    const bool rates_differ = self->stage_count > 1 && self->stages[0].model_rate != self->stages[1].model_rate;
    return rates_differ ? LIVE_RESAMPLING_OF_THREE : LIVE_RESAMPLING;
}

static double lag_seconds(const tw_resampler *resampler)
{
    return (double)tw_resampler_lag(resampler) / (double)resampler->from;
}

static void measure_idle(stage *own)
{
    tw_engines_process(&own->engines, own->in, own->idle, 1); // The input is still silent.
    tw_audio_keep_finite(own->idle, 1);
    tw_engines_reset(&own->engines);
}

static tw_status connect_stages(amp *self, const tw_rig_format *format, const tw_amp_options *options, tw_error *error)
{
    const int resampling = choose_resampling(self, format);
    const tw_plan_options plan = {.size = sizeof plan, .quality = options->quality, .kernels = format->kernels->name};
    tw_audio before = {.channels = format->inputs, .capacity = TW_CHUNK};
    size_t rate = format->rate;
    double lag = 0;
    for (stage *own = self->stages; own < self->stages + self->stage_count; own++) {
        const size_t own_rate = own->model_rate * options->oversampling;
        TW_TRY(tw_resampler_init(&own->resampler, &self->arena, before.channels, rate, own_rate, resampling, error));
        const tw_audio in = {NULL, before.channels, tw_resampler_most_output(&own->resampler, before.capacity)};
        TW_TRY(tw_engines_init(&own->engines, &self->arena, own->model, &plan, options->oversampling, in, error));
        if (!tw_audio_create(&own->in, &self->arena, in.channels, in.capacity) ||
            !tw_audio_create(&own->out, &self->arena, own->engines.groups * own->engines.outputs, in.capacity) ||
            !tw_audio_create(&own->idle, &self->arena, own->out.channels, 1)) {
            return TW_FAIL_MEMORY(error);
        }
        measure_idle(own);
        own->levels = tw_levels_at_quality(&own->model->network, options->quality);
        lag += lag_seconds(&own->resampler);
        before = own->out;
        rate = own_rate;
    }
    TW_TRY(tw_resampler_init(&self->back, &self->arena, format->outputs, rate, format->rate, resampling, error));
    // The margin keeps a sum that is whole from being rounded up by its own error.
    self->queued = self->gear.latency = (size_t)ceil((lag + lag_seconds(&self->back)) * (double)format->rate - 1e-9);
    const size_t capacity = 2 * self->queued + tw_resampler_most_output(&self->back, before.capacity);
    return tw_audio_create(&self->queue, &self->arena, format->outputs, capacity) ? TW_OK : TW_FAIL_MEMORY(error);
}

static size_t count_linear_parts(const tw_network *network)
{
    size_t count = network->architecture == TW_LINEAR;
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        count += count_linear_parts(tw_nested(network, i));
    }
    return count;
}

static size_t greatest_common_divisor(size_t a, size_t b)
{
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

static size_t at_rig_rate(const amp *self, const stage *own, uint64_t frames)
{
    return (size_t)((frames * self->rate + own->model_rate - 1) / own->model_rate);
}

static tw_status measure_extent(amp *self, double quality, tw_error *error)
{
    // Each resampler looks as far back as it lags.
    tw_rig_extent extent = {.amp_memory = 2 * self->gear.latency + 1};
    // A period is a whole number of each model's frames, and of its transforms' periods if it has any.
    size_t common = TRANSFORM_PERIOD * self->rate;
    bool recurrent = false;
    for (stage *own = self->stages; own < self->stages + self->stage_count; own++) {
        tw_size_info size = TW_SIZE_INFO_INIT;
        TW_TRY(tw_model_get_size(own->model, quality, &size, error));
        recurrent = recurrent || size.receptive_field == 0;
        own->settling = own->engines.phases *
                        (size.receptive_field > 0 ? tw_min(size.receptive_field, LONGEST_SETTLING) : LONGEST_SETTLING);
        extent.tail += at_rig_rate(self, own, size.receptive_field - (size.receptive_field > 0));
        const size_t transforms = count_linear_parts(&own->model->network);
        // A transform's rounding depends on its whole window, even where the taps are zero.
        const size_t windows = transforms * 2 * TRANSFORM_PERIOD;
        extent.amp_memory += at_rig_rate(self, own, size.receptive_field + windows);
        common = greatest_common_divisor(common, own->model_rate * (transforms > 0 ? 1 : TRANSFORM_PERIOD));
    }
    extent.amp_period = recurrent ? 0 : TRANSFORM_PERIOD * self->rate / common;
    extent.amp_memory = recurrent ? 0 : extent.amp_memory;
    self->gear.extent = extent;
    return TW_OK;
}

static tw_status build(amp *self, const tw_rig_format *format, const tw_amp_options *options, tw_error *error)
{
    TW_TRY(list_stages(self, format, options, error));
    TW_TRY(connect_stages(self, format, options, error));
    settle(self, false);
    return measure_extent(self, options->quality, error);
}

tw_status tw_amp_create(const tw_rig_format *format, const tw_amp_options *options, tw_gear **gear, tw_error *error)
{
    tw_arena arena = {0};
    amp *self = tw_arena_take(&arena, 1, sizeof *self);
    if (self == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    *self = (amp){.gear = {.set_controls = set_controls, .process = process, .reset = reset, .destroy = destroy},
                  .arena = arena,
                  .rate = format->rate};
    const tw_status status = build(self, format, options, error);
    if (status == TW_OK) {
        *gear = &self->gear;
    } else {
        destroy(&self->gear);
    }
    return status;
}
