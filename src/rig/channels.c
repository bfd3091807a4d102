#include "rig/channels.h"

#include "base/numbers.h"
#include "base/options.h"
#include "model/limits.h"
#include "rig/parameters.h"

enum { STEREO = 2 };

typedef struct tw_series_model series_model;

tw_status tw_amp_options_read(const tw_amp_options *given, tw_amp_options *options, tw_error *error)
{
    TW_TRY(tw_options_merge(options, sizeof *options, given, error));
    options->pedal = options->pedal_off ? NULL : options->pedal;
    return TW_OK;
}

static void append(tw_series *series, const tw_model *model, const char *name)
{
    if (model != NULL) {
        series->models[series->count++] =
            (series_model){model, name, tw_model_input_channels(model), tw_model_output_channels(model), 0};
    }
}

static tw_series list_models(const tw_amp_options *options)
{
    tw_series series = {0};
    append(&series, options->pedal, "the pedal");
    append(&series, options->model, "the model");
    return series;
}

/// `channels` comes in as those that reach the first model, and goes out as those that leave the last.
static tw_status fit_evenly(tw_series *series, size_t *channels, tw_error *error)
{
    for (series_model *each = series->models; each < series->models + series->count; each++) {
        if (*channels % each->inputs != 0) {
            return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                           "%s takes %zu channels, but %s %zu; render a recording that brings it %zu", each->name,
                           each->inputs, each == series->models ? "the audio has" : "the pedal gives", *channels,
                           each->inputs);
        }
        each->copies = *channels / each->inputs;
        *channels = each->copies * each->outputs;
        if (*channels > TW_MAX_CHANNELS) {
            return TW_FAIL(error, TW_ERR_LIMIT, "%s would give %zu channels, above the limit of %d", each->name,
                           *channels, TW_MAX_CHANNELS);
        }
    }
    return TW_OK;
}

/// Only a mono model plays twice, so the channels never pass two. Returns those that leave the last model.
static size_t fit_by_mixing(tw_series *series, size_t channels)
{
    for (series_model *each = series->models; each < series->models + series->count; each++) {
        each->copies = each->inputs == 1 && each->outputs == 1 ? channels : 1;
        channels = each->copies * each->outputs;
    }
    return channels;
}

static bool can_mix(const tw_series *series, size_t channels)
{
    for (size_t i = 0; i < series->count; i++) {
        channels = tw_max(channels, tw_max(series->models[i].inputs, series->models[i].outputs));
    }
    return channels <= STEREO;
}

tw_status tw_channels_fit(const tw_amp_options *options, size_t inputs, size_t outputs, tw_series *series,
                          tw_error *error)
{
    *series = list_models(options);
    size_t channels = inputs;
    const tw_status status = fit_evenly(series, &channels, error);
    if (series->count == 0 || (status == TW_OK && channels == outputs)) {
        return TW_OK;
    }
    if (can_mix(series, tw_max(inputs, outputs))) {
        fit_by_mixing(series, inputs);
        return TW_OK;
    }
    TW_TRY(status);
    // The model that changes the count is the one to name.
    const series_model *last = &series->models[series->count - 1];
    const series_model *named = last->inputs == last->outputs ? series->models : last;
    return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                   "%s gives %zu channels from %zu, which does not fit audio with %zu in and %zu out; only mono and "
                   "stereo are mixed to fit, so render it to a file, which takes every channel",
                   named->name, named->outputs, named->inputs, inputs, outputs);
}

static size_t outputs_of_amp(const tw_amp_options *given, size_t inputs, bool *has_models)
{
    tw_amp_options options = TW_AMP_OPTIONS_INIT;
    tw_error ignored; // tw_rig_change() reports it.
    tw_amp_options_read(given, &options, &ignored);
    tw_series series = list_models(&options);
    *has_models = series.count > 0;
    size_t channels = inputs;
    if (fit_evenly(&series, &channels, &ignored) == TW_OK) {
        return channels;
    }
    return can_mix(&series, inputs) ? fit_by_mixing(&series, inputs) : inputs;
}

static size_t channels_of_cabinet(const tw_cabinet_options *given)
{
    tw_cabinet_options options = TW_CABINET_OPTIONS_INIT;
    tw_error ignored;
    tw_options_merge(&options, sizeof options, given, &ignored);
    if (options.samples == NULL) {
        return 0;
    }
    return options.right != NULL ? STEREO : 1;
}

size_t tw_rig_wanted_outputs(const tw_rig_changes *changes, size_t channels)
{
    tw_rig_changes all = TW_RIG_CHANGES_INIT;
    tw_error ignored;
    tw_options_merge(&all, sizeof all, changes, &ignored);
    const tw_controls controls = tw_controls_read(all.controls);
    bool has_models = false;
    size_t wanted = outputs_of_amp(all.amp, channels, &has_models);
    const size_t from_b = outputs_of_amp(all.b_amp, channels, &has_models);
    if (has_models && from_b != wanted) {
        // Paths that differ can meet only in stereo.
        wanted = channels <= STEREO ? STEREO : wanted;
    }
    const size_t b_cabinet = channels_of_cabinet(all.b_cabinet);
    const bool pans = controls.a_pan != 0 || ((has_models || b_cabinet > 0) && controls.b_pan != 0);
    return tw_max(tw_max(wanted, pans ? STEREO : 1), tw_max(channels_of_cabinet(all.cabinet), b_cabinet));
}
