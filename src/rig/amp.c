#include "rig/amp.h"

#include "base/numbers.h"
#include "model/limits.h"
#include "model/model.h"
#include "model/slim.h"
#include "rig/engines.h"
#include "rig/levels.h"
#include "rig/ramp.h"
#include "rig/resampler.h"

#include <stdatomic.h>

enum {
    TRANSFORM_PERIOD = 4096, ///< The FFTs of Linear models that start a multiple of this apart round alike.
    /// The most frames that a model is played to settle it on a pedal's output. Stock models remember fewer.
    LONGEST_SETTLING = 8192,
    /// The best of speexdsp's qualities that keep two changes of rate, and three, under 2 ms at 44.1 kHz.
    LIVE_RESAMPLING = 5,
    LIVE_RESAMPLING_OF_THREE = 3
};

/// One model, and the change of rate and level in front of it.
typedef struct stage {
    tw_plan *plan;
    size_t model_rate;
    tw_levels levels;
    tw_resampler resampler;
    tw_ramp gain;
    tw_engines engines;
    /// `in` has the channels that reach the stage. `fitted` is the same memory, with those that the engines take.
    tw_audio in, fitted, out;
    tw_audio idle;   ///< One frame: what the model gives in silence.
    size_t settling; ///< Frames, at the model's rate, after which it has settled on another constant.
} stage;

struct tw_amp {
    tw_arena arena; ///< Holds the amp itself too.
    atomic_size_t holders;
    bool borrows_plans;
    tw_rig_format format;
    tw_series series; ///< Its models are there only while the amp is being made.
    size_t latency;
    tw_rig_extent extent;
    tw_audio recording;
    stage stages[TW_MOST_MODELS];
    tw_resampler back; ///< To the rig's rate.
    tw_audio queue;    ///< Output that is not yet due. It starts with as many frames as the latency.
    size_t queued;
    double input_gain;
    tw_ramp output_gain;
};

void tw_amp_set_controls(tw_amp *amp, const tw_controls *controls, double match_db, size_t glide)
{
    double input_db = controls->input_db;
    double output_db = controls->input_db; // With no model, no stage applies the input gain.
    for (size_t i = 0; i < amp->series.count; i++) {
        stage *own = &amp->stages[i];
        double decibels = 0;
        if (i == 0) {
            input_db += tw_levels_input_db(&own->levels, controls);
            decibels = input_db;
        } else {
            decibels = controls->pedal_db + tw_levels_link_db(&amp->stages[0].levels, &own->levels, controls);
        }
        tw_ramp_aim(&own->gain, tw_gain_of(decibels), (size_t)((uint64_t)glide * own->resampler.to / amp->format.rate));
        output_db = tw_levels_output_db(&own->levels, controls);
    }
    amp->input_gain = tw_gain_of(input_db);
    tw_ramp_aim(&amp->output_gain, tw_gain_of(output_db + match_db), glide);
}

double tw_amp_input_gain(const tw_amp *amp)
{
    return amp->input_gain;
}

const tw_rig_format *tw_amp_format(const tw_amp *amp)
{
    return &amp->format;
}

size_t tw_amp_latency(const tw_amp *amp)
{
    return amp->latency;
}

tw_rig_extent tw_amp_extent(const tw_amp *amp)
{
    return amp->extent;
}

bool tw_amp_joins_channels(const tw_amp *amp)
{
    bool joins = false;
    for (size_t i = 0; i < amp->series.count; i++) {
        joins = joins || amp->series.models[i].copies == 1;
    }
    return amp->format.inputs == 2 && (joins || amp->format.outputs < amp->queue.channels);
}

static void play_engines(stage *own, size_t frames)
{
    tw_audio_remix(own->in, own->fitted, frames);
    tw_engines_process(&own->engines, own->fitted, own->out, frames);
}

bool tw_amp_process(tw_amp *amp, tw_audio in, tw_audio out, size_t frames)
{
    bool finite = true;
    size_t count = frames;
    for (stage *own = amp->stages; own < amp->stages + amp->series.count; own++) {
        count = tw_resampler_process(&own->resampler, in, own->in, count);
        tw_ramp_scale(&own->gain, own->in, count);
        finite = tw_audio_keep_finite(own->in, count) && finite; // An engine would mute it without a word.
        play_engines(own, count);
        if (!tw_audio_keep_finite(own->out, count)) {
            tw_engines_reset(&own->engines); // An LSTM would never recover.
            finite = false;
        }
        in = own->out;
    }
    amp->queued += tw_resampler_process(&amp->back, in, tw_audio_from(amp->queue, amp->queued), count);
    tw_audio_remix(amp->queue, out, frames);
    amp->queued -= frames;
    tw_audio_copy(tw_audio_from(amp->queue, frames), amp->queue, amp->queued);
    tw_ramp_scale(&amp->output_gain, out, frames);
    return finite;
}

void tw_amp_reset(tw_amp *amp)
{
    for (size_t i = 0; i < amp->series.count; i++) {
        tw_resampler_reset(&amp->stages[i].resampler);
        tw_engines_reset(&amp->stages[i].engines);
    }
    tw_resampler_reset(&amp->back);
    amp->queued = amp->latency;
    tw_audio_clear(amp->queue, amp->queued);
}

/// Plays the constant `level` until the model has settled on it, and returns the last frame of output.
static tw_audio play_in(stage *own, tw_audio level)
{
    tw_audio_fill(own->in, level, own->in.capacity);
    tw_ramp_scale(&own->gain, own->in, own->in.capacity);
    tw_audio_remix(own->in, own->fitted, own->in.capacity);
    size_t count = 0;
    for (size_t left = own->settling * own->engines.phases; left > 0; left -= count) {
        count = tw_min(left, own->in.capacity);
        tw_engines_process(&own->engines, own->fitted, own->out, count);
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

static void settle(tw_amp *amp, bool may_play)
{
    for (stage *own = amp->stages; own < amp->stages + amp->series.count; own++) {
        tw_resampler *next = own + 1 < amp->stages + amp->series.count ? &own[1].resampler : &amp->back;
        const tw_audio heard = own->resampler.level;
        tw_resampler_settle(next, may_play && !is_silent(heard) ? play_in(own, heard) : own->idle);
    }
    tw_audio_fill(amp->queue, amp->back.level, amp->queued);
}

void tw_amp_settle(tw_amp *amp, bool may_play, tw_audio level)
{
    settle(amp, may_play);
    tw_audio_remix(amp->back.level, level, 1);
    tw_ramp_scale(&amp->output_gain, level, 1);
}

bool tw_amp_keep_recording(tw_amp *amp, tw_audio recording)
{
    if (!tw_audio_create(&amp->recording, &amp->arena, recording.channels, recording.capacity)) {
        return false;
    }
    tw_audio_copy(recording, amp->recording, recording.capacity);
    return true;
}

tw_audio tw_amp_recording(const tw_amp *amp)
{
    return amp->recording;
}

void tw_amp_hold(tw_amp *amp)
{
    if (amp != NULL) {
        amp->holders++;
    }
}

void tw_amp_release(tw_amp *amp)
{
    if (amp == NULL || --amp->holders > 0) {
        return;
    }
    for (size_t i = 0; i < amp->series.count; i++) {
        tw_resampler_destroy(&amp->stages[i].resampler);
        tw_engines_destroy(&amp->stages[i].engines);
        tw_plan_free(amp->borrows_plans ? NULL : amp->stages[i].plan);
    }
    tw_resampler_destroy(&amp->back);
    tw_arena_free(amp->arena);
}

static tw_status plan_stages(tw_amp *amp, const tw_amp_options *options, tw_error *error)
{
    if (options->oversampling != 1 && options->oversampling != 2 && options->oversampling != 4) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the oversampling must be 1, 2 or 4");
    }
    TW_TRY(tw_channels_fit(options, amp->format.inputs, amp->format.outputs, &amp->series, error));
    const tw_plan_options plan = {
        .size = sizeof plan, .quality = options->quality, .kernels = amp->format.kernels->name};
    for (size_t i = 0; i < amp->series.count; i++) {
        stage *own = &amp->stages[i];
        const tw_model *model = amp->series.models[i].model;
        const double stated = tw_model_sample_rate(model);
        TW_TRY(
            tw_rate_check(stated > 0 ? stated : TW_ASSUMED_RATE, amp->series.models[i].name, &own->model_rate, error));
        TW_TRY(tw_plan_create(model, &plan, &own->plan, error));
        own->levels = tw_levels_at_quality(&model->network, options->quality);
    }
    return TW_OK;
}

static int choose_resampling(const tw_amp *amp, const tw_rig_format *format)
{
    if (format->offline) {
        return TW_TOP_RESAMPLING;
    }
    const bool rates_differ = amp->series.count > 1 && amp->stages[0].model_rate != amp->stages[1].model_rate;
    return rates_differ ? LIVE_RESAMPLING_OF_THREE : LIVE_RESAMPLING;
}

static double lag_seconds(const tw_resampler *resampler)
{
    return (double)tw_resampler_lag(resampler) / (double)resampler->from;
}

static void measure_idle(stage *own)
{
    tw_engines_process(&own->engines, own->fitted, own->idle, 1); // The input is still silent.
    tw_audio_keep_finite(own->idle, 1);
    tw_engines_reset(&own->engines);
}

static tw_status connect_stages(tw_amp *amp, size_t oversampling, tw_error *error)
{
    const tw_rig_format *format = &amp->format;
    const int resampling = choose_resampling(amp, format);
    tw_audio before = {.channels = format->inputs, .capacity = TW_CHUNK};
    size_t rate = format->rate;
    double lag = 0;
    for (stage *own = amp->stages; own < amp->stages + amp->series.count; own++) {
        const size_t own_rate = own->model_rate * oversampling;
        TW_TRY(tw_resampler_init(&own->resampler, &amp->arena, before.channels, rate, own_rate, resampling, error));
        const size_t capacity = tw_resampler_most_output(&own->resampler, before.capacity);
        const struct tw_series_model *model = &amp->series.models[own - amp->stages];
        TW_TRY(tw_engines_init(&own->engines, &amp->arena, own->plan, model, oversampling, capacity, error));
        const size_t taken = model->copies * model->inputs;
        if (!tw_audio_create(&own->in, &amp->arena, tw_max(before.channels, taken), capacity) ||
            !tw_audio_create(&own->out, &amp->arena, model->copies * model->outputs, capacity) ||
            !tw_audio_create(&own->idle, &amp->arena, own->out.channels, 1)) {
            return TW_FAIL_MEMORY(error);
        }
        own->fitted = tw_audio_channels(own->in, 0, taken);
        own->in.channels = before.channels;
        measure_idle(own);
        lag += lag_seconds(&own->resampler);
        before = own->out;
        rate = own_rate;
    }
    const size_t channels = amp->series.count > 0 ? before.channels : format->outputs;
    TW_TRY(tw_resampler_init(&amp->back, &amp->arena, channels, rate, format->rate, resampling, error));
    // The margin keeps a sum that is whole from being rounded up by its own error.
    amp->queued = amp->latency = (size_t)ceil((lag + lag_seconds(&amp->back)) * (double)format->rate - 1e-9);
    const size_t capacity = 2 * amp->queued + tw_resampler_most_output(&amp->back, before.capacity);
    return tw_audio_create(&amp->queue, &amp->arena, channels, capacity) ? TW_OK : TW_FAIL_MEMORY(error);
}

static size_t count_linear_parts(const tw_network *network)
{
    size_t count = network->architecture == TW_LINEAR;
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        count += count_linear_parts(tw_nested(network, i));
    }
    return count;
}

static size_t at_rig_rate(const tw_amp *amp, const stage *own, uint64_t frames)
{
    return (size_t)((frames * amp->format.rate + own->model_rate - 1) / own->model_rate);
}

static tw_status measure_extent(tw_amp *amp, double quality, tw_error *error)
{
    // Each resampler looks as far back as it lags.
    tw_rig_extent extent = {.amp_memory = 2 * amp->latency + 1};
    // A period is a whole number of each model's frames, and of its transforms' periods if it has any.
    size_t common = TRANSFORM_PERIOD * amp->format.rate;
    bool recurrent = false;
    for (stage *own = amp->stages; own < amp->stages + amp->series.count; own++) {
        const tw_model *model = amp->series.models[own - amp->stages].model;
        tw_size_info size = TW_SIZE_INFO_INIT;
        TW_TRY(tw_model_get_size(model, quality, &size, error));
        recurrent = recurrent || size.receptive_field == 0;
        const bool settles_sooner = size.receptive_field > 0 && size.receptive_field < LONGEST_SETTLING;
        own->settling = settles_sooner ? (size_t)size.receptive_field : LONGEST_SETTLING;
        extent.tail += at_rig_rate(amp, own, size.receptive_field - (size.receptive_field > 0));
        const size_t transforms = count_linear_parts(&model->network);
        // A transform's rounding depends on its whole window, even where the taps are zero.
        const size_t windows = transforms * 2 * TRANSFORM_PERIOD;
        extent.amp_memory += at_rig_rate(amp, own, size.receptive_field + windows);
        common = tw_greatest_common_divisor(common, own->model_rate * (transforms > 0 ? 1 : TRANSFORM_PERIOD));
    }
    extent.amp_period = recurrent ? 0 : TRANSFORM_PERIOD * amp->format.rate / common;
    extent.amp_memory = recurrent ? 0 : extent.amp_memory;
    amp->extent = extent;
    return TW_OK;
}

static tw_status build(tw_amp *amp, const tw_amp_options *options, tw_error *error)
{
    TW_TRY(plan_stages(amp, options, error));
    TW_TRY(connect_stages(amp, options->oversampling, error));
    settle(amp, false);
    return measure_extent(amp, options->quality, error);
}

static tw_amp *allocate(const tw_rig_format *format)
{
    tw_arena arena = {0};
    tw_amp *amp = tw_arena_take(&arena, 1, sizeof *amp);
    if (amp != NULL) {
        amp->arena = arena;
        amp->format = *format;
        atomic_init(&amp->holders, 1);
    }
    return amp;
}

static tw_status deliver(tw_status status, tw_amp *amp, tw_amp **result)
{
    if (status == TW_OK) {
        *result = amp;
    } else {
        tw_amp_release(amp);
    }
    return status;
}

tw_status tw_amp_create(const tw_rig_format *format, const tw_amp_options *options, tw_amp **result, tw_error *error)
{
    tw_amp *amp = allocate(format);
    return amp != NULL ? deliver(build(amp, options, error), amp, result) : TW_FAIL_MEMORY(error);
}

tw_status tw_amp_create_twin(const tw_amp *original, tw_amp **twin, tw_error *error)
{
    tw_amp *amp = allocate(&original->format);
    if (amp == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    amp->borrows_plans = true;
    amp->series = original->series;
    amp->format.offline = false; // So that a render has the gain of live playing.
    bool mono = true;
    for (size_t i = 0; i < amp->series.count; i++) {
        const stage *from = &original->stages[i];
        amp->stages[i] = (stage){.plan = from->plan, .model_rate = from->model_rate, .settling = from->settling};
        mono = mono && amp->series.models[i].inputs == 1 && amp->series.models[i].outputs == 1;
    }
    if (mono) {
        amp->format.inputs = amp->format.outputs = 1;
        for (size_t i = 0; i < amp->series.count; i++) {
            amp->series.models[i].copies = 1;
        }
    }
    return deliver(connect_stages(amp, 1, error), amp, twin);
}
