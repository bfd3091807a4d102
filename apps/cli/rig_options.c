#include "cli/rig_options.h"

#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/paths.h"

#include <stdlib.h>

const char *const oversampling_names[] = {"1", "2", "4", NULL};
const char *const output_mode_names[] = {"raw", "normalized", "calibrated", NULL};

sound_options sound_options_none(void)
{
    sound_options none = {.quality = 1, .output_mode = -1};
    none.input_db = none.pedal_db = none.output_db = none.ir_db = none.interface_dbu = none.gate_db = (double)NAN;
    none.bass = none.middle = none.treble = (double)NAN;
    return none;
}

/// An option that would do nothing is most likely a mistake.
static const char *find_idle_option(const sound_options *options)
{
    if (options->ir == NULL && (options->ir_channel > 0 || !isnan(options->ir_db))) {
        return "--ir-channel and --ir-gain need --ir";
    }
    if (options->pedal == NULL && !isnan(options->pedal_db)) {
        return "--pedal-gain needs --pedal";
    }
    if (!isnan(options->interface_dbu) && !options->calibrate_input && options->output_mode != TW_OUTPUT_CALIBRATED) {
        return "--interface-dbu needs --calibrate-input or --output-mode calibrated";
    }
    return NULL;
}

/// The rig takes NaN as a control's default.
static tw_controls controls_for(const sound_options *options)
{
    tw_controls controls = TW_CONTROLS_INIT;
    controls.input_db = options->input_db;
    controls.pedal_db = options->pedal_db;
    controls.output_db = options->output_db;
    controls.cabinet_db = options->ir_db;
    controls.interface_dbu = options->interface_dbu;
    controls.gate_threshold_db = options->gate_db;
    controls.bass = options->bass;
    controls.middle = options->middle;
    controls.treble = options->treble;
    controls.calibrate_input = options->calibrate_input;
    controls.gate = options->plugin_defaults || !isnan(options->gate_db);
    controls.dc_blocker = options->plugin_defaults || options->dc_blocker;
    if (options->output_mode >= 0) {
        controls.output_mode = (tw_output_mode)options->output_mode;
    } else if (options->plugin_defaults) {
        controls.output_mode = TW_OUTPUT_NORMALIZED;
    }
    return controls;
}

static bool load_ir(sound *opened, tw_rig *trial)
{
    const sound_options *options = &opened->options;
    const char *name = options->ir;
    return impulse_read(&opened->ir, is_standard_stream(name) ? NULL : name,
                        options->ir_channel > 0 ? options->ir_channel : 1, (listener){say_warning_of, &name}) &&
           sound_set_cabinet(opened, trial);
}

/// Each size of a container may state levels of its own. One that cannot be played is left for the rig to refuse.
static tw_size_info playing_size(const sound *wanted, const tw_model *model)
{
    tw_size_info size = TW_SIZE_INFO_INIT;
    must_have_had_memory(tw_model_get_size(model, wanted->options.quality, &size, NULL) != TW_ERR_NO_MEMORY);
    return size;
}

static void warn_if_unknown(double level, const char *name, const char *key, const char *option)
{
    if (isnan(level)) {
        say_warning(name, "the model states no %s, so %s makes no correction for it", key, option);
    }
}

static bool load_pedal(sound *opened, tw_rig_options format)
{
    const sound_options *options = &opened->options;
    opened->pedal = load_model(options->pedal, options->loading);
    if (opened->pedal == NULL) {
        return false;
    }
    // Whether its channels suit the audio is not known yet.
    format.channels = tw_model_input_channels(opened->pedal);
    format.output_channels = tw_model_output_channels(opened->pedal);
    tw_rig *trial = sound_create_rig(opened, format, options->pedal);
    const bool plays = trial != NULL && sound_set_amp(opened, trial, NULL, options->pedal);
    tw_rig_free(trial);
    if (plays && options->calibrate_input) {
        const tw_size_info info = playing_size(opened, opened->pedal);
        warn_if_unknown(info.input_level_dbu, options->pedal, "input_level_dbu", "--calibrate-input");
        warn_if_unknown(info.output_level_dbu, options->pedal, "output_level_dbu", "--calibrate-input");
    }
    return plays;
}

int sound_open(sound *opened, const char *called, const sound_options *options)
{
    *opened = (sound){.options = *options, .controls = controls_for(options)};
    const char *idle = find_idle_option(options);
    if (idle != NULL) {
        say_usage(called, "%s", idle);
        return EXIT_BAD_USAGE;
    }
    // Trying each part in a rig finds its faults once, and under its own name. Most need no resampling at its rate.
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.kernels = options->kernels;
    tw_rig *trial = NULL;
    tw_error error;
    const int status = exit_status_of(tw_rig_create(&format, &trial, &error), NULL, &error);
    if (status != EXIT_OK) {
        return status;
    }
    const bool loaded =
        (options->pedal == NULL || load_pedal(opened, format)) && (options->ir == NULL || load_ir(opened, trial));
    tw_rig_free(trial);
    return loaded ? EXIT_OK : EXIT_BAD_INPUT;
}

void sound_close(sound *opened)
{
    tw_model_free(opened->pedal);
    free(opened->ir.samples);
    *opened = (sound){0};
}

tw_model *sound_load_model(const sound *wanted, const char *name)
{
    const sound_options *options = &wanted->options;
    tw_model *model = load_model(name, options->loading);
    if (model == NULL) {
        return NULL;
    }
    const tw_size_info info = playing_size(wanted, model);
    if (options->calibrate_input) {
        warn_if_unknown(info.input_level_dbu, name, "input_level_dbu", "--calibrate-input");
    }
    if (wanted->controls.output_mode == TW_OUTPUT_NORMALIZED) {
        warn_if_unknown(info.loudness, name, "loudness", "--output-mode normalized");
    } else if (wanted->controls.output_mode == TW_OUTPUT_CALIBRATED) {
        warn_if_unknown(info.output_level_dbu, name, "output_level_dbu", "--output-mode calibrated");
    }
    return model;
}

tw_rig *sound_create_rig(const sound *wanted, tw_rig_options format, const char *source)
{
    format.kernels = wanted->options.kernels;
    tw_rig *rig = NULL;
    tw_error error;
    if (succeeded(tw_rig_create(&format, &rig, &error), source, &error)) {
        tw_rig_set_controls(rig, &wanted->controls);
    }
    return rig;
}

bool sound_set_amp(const sound *wanted, tw_rig *rig, const tw_model *model, const char *name)
{
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    amp.model = model;
    amp.pedal = wanted->pedal;
    amp.quality = wanted->options.quality;
    amp.oversampling = (size_t)1 << (unsigned)wanted->options.oversampling;
    tw_error error;
    return succeeded(tw_rig_set_amp(rig, &amp, &error), name, &error);
}

bool sound_set_cabinet(const sound *wanted, tw_rig *rig)
{
    const tw_cabinet_options cabinet = impulse_as_cabinet(&wanted->ir);
    tw_error error;
    return succeeded(tw_rig_set_cabinet(rig, &cabinet, &error), wanted->options.ir, &error);
}
