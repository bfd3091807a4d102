#include "cli/rig_options.h"

#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/paths.h"

#include <stdlib.h>

#define SETS(name) PARAMETER_INTO(TW_PARAMETER_##name, rig_options, values[TW_PARAMETER_##name])

const flag STAGE_FLAGS[] = {
    {"plugin-defaults", NULL, "start as the official plugin does: gate on, output normalized, DC blocker on",
     INTO(rig_options, plugin_defaults)},
    {"input-gain", "DB", "gain before everything", SETS(INPUT_GAIN)},
    {"output-gain", "DB", "gain after everything", SETS(OUTPUT_GAIN)},
    {"output-mode", "MODE", "leave the model's level, bring it to -18 dB, or match the real amp's", SETS(OUTPUT_MODE)},
    {"calibrate-input", NULL, "drive the model as hard as the real amp would be", SETS(CALIBRATE_INPUT)},
    {"interface-dbu", "N", "the audio interface's level at 0 dBFS, for both calibrations", SETS(INTERFACE_LEVEL)},
    {"gate", "DB", "turn on the noise gate, with this threshold", SETS(GATE_THRESHOLD)},
    {"bass", "N", "the tone stack's bass, flat by default", SETS(BASS)},
    {"middle", "N", "the tone stack's middle, flat by default", SETS(MIDDLE)},
    {"treble", "N", "the tone stack's treble, flat by default", SETS(TREBLE)},
    {"ir", "FILE", "a cabinet's impulse response, at any rate and up to 20 s long", INTO(rig_options, ir),
     .is_file = true},
    {"ir-channel", "N", "the impulse response's channel", INTO(rig_options, ir_channel), .most = MOST_CHANNELS,
     .default_count = 1},
    {"ir-gain", "DB", "the cabinet's level", SETS(CABINET_GAIN)},
    {"dc-block", NULL, "a high-pass filter at 5 Hz", SETS(DC_BLOCKER)},
    {"pedal", "MODEL", "a second model, in front", INTO(rig_options, pedal), .is_file = true},
    {"pedal-gain", "DB", "gain between the pedal and the amp", SETS(PEDAL_GAIN)},
    {"oversample", "N", "less aliasing, for this many times the work", SETS(OVERSAMPLING)},
    {0},
};

const flag MODEL_FLAGS[] = {
    QUALITY_FLAG(rig_options, values[TW_PARAMETER_QUALITY]),
    KERNELS_FLAG(rig_options, kernels),
    {"strict", NULL, "refuse a NAMB v1 file that has no checksum", INTO(rig_options, loading.strict)},
    {0},
};

rig_options rig_options_none(void)
{
    rig_options none = {0};
    for (size_t i = 0; i < PARAMETER_COUNT; i++) {
        none.values[i] = (double)NAN;
    }
    return none;
}

static bool is_given(const rig_options *options, size_t parameter)
{
    return !isnan(options->values[parameter]);
}

/// An option that would do nothing is most likely a mistake.
static const char *find_idle_option(const rig_setup *opened)
{
    const rig_options *options = &opened->options;
    if (options->ir == NULL && (options->ir_channel > 0 || is_given(options, TW_PARAMETER_CABINET_GAIN))) {
        return "--ir-channel and --ir-gain need --ir";
    }
    if (options->pedal == NULL && is_given(options, TW_PARAMETER_PEDAL_GAIN)) {
        return "--pedal-gain needs --pedal";
    }
    if (is_given(options, TW_PARAMETER_INTERFACE_LEVEL) && !opened->controls.calibrate_input &&
        opened->controls.output_mode != TW_OUTPUT_CALIBRATED) {
        return "--interface-dbu needs --calibrate-input or --output-mode calibrated";
    }
    return NULL;
}

static void set_parameters(rig_setup *opened)
{
    const rig_options *options = &opened->options;
    for (size_t i = 0; i < PARAMETER_COUNT; i++) {
        const tw_parameter *parameter = tw_parameter_at(i);
        const tw_range *range = options->plugin_defaults ? &parameter->plugin_range : &parameter->range;
        tw_parameter_set(parameter, &opened->controls, &opened->amp,
                         is_given(options, i) ? options->values[i] : range->default_value);
    }
    opened->controls.gate = opened->controls.gate || is_given(options, TW_PARAMETER_GATE_THRESHOLD);
}

static bool load_ir(rig_setup *opened, tw_rig *trial)
{
    const rig_options *options = &opened->options;
    const char *name = options->ir;
    return impulse_read(&opened->ir, is_standard_stream(name) ? NULL : name,
                        options->ir_channel > 0 ? options->ir_channel : 1, (listener){say_warning_of, &name}) &&
           rig_setup_set_cabinet(opened, trial);
}

/// Each size of a container may state levels of its own. One that cannot be played is left for the rig to refuse.
static tw_size_info playing_size(const rig_setup *wanted, const tw_model *model)
{
    tw_size_info size = TW_SIZE_INFO_INIT;
    must_have_had_memory(tw_model_get_size(model, wanted->amp.quality, &size, NULL) != TW_ERR_NO_MEMORY);
    return size;
}

static void warn_if_unknown(double level, const char *name, const char *key, const char *option)
{
    if (isnan(level)) {
        say_warning(name, "the model states no %s, so %s makes no correction for it", key, option);
    }
}

static bool load_pedal(rig_setup *opened, tw_rig_options format)
{
    const rig_options *options = &opened->options;
    opened->pedal = load_model(options->pedal, options->loading);
    if (opened->pedal == NULL) {
        return false;
    }
    // Whether its channels suit the audio is not known yet.
    format.channels = tw_model_input_channels(opened->pedal);
    format.output_channels = tw_model_output_channels(opened->pedal);
    tw_rig *trial = rig_setup_create_rig(opened, format, options->pedal);
    const bool plays = trial != NULL && rig_setup_set_amp(opened, trial, NULL, options->pedal);
    tw_rig_free(trial);
    if (plays && opened->controls.calibrate_input) {
        const tw_size_info info = playing_size(opened, opened->pedal);
        warn_if_unknown(info.input_level_dbu, options->pedal, "input_level_dbu", "--calibrate-input");
        warn_if_unknown(info.output_level_dbu, options->pedal, "output_level_dbu", "--calibrate-input");
    }
    return plays;
}

int rig_setup_open(rig_setup *opened, const char *called, const rig_options *options)
{
    *opened = (rig_setup){.options = *options, .controls = TW_CONTROLS_INIT, .amp = TW_AMP_OPTIONS_INIT};
    set_parameters(opened);
    const char *idle = find_idle_option(opened);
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

void rig_setup_close(rig_setup *opened)
{
    tw_model_free(opened->pedal);
    free(opened->ir.samples);
    *opened = (rig_setup){0};
}

tw_model *rig_setup_load_model(const rig_setup *wanted, const char *name)
{
    const rig_options *options = &wanted->options;
    tw_model *model = load_model(name, options->loading);
    if (model == NULL) {
        return NULL;
    }
    const tw_size_info info = playing_size(wanted, model);
    if (wanted->controls.calibrate_input) {
        warn_if_unknown(info.input_level_dbu, name, "input_level_dbu", "--calibrate-input");
    }
    if (wanted->controls.output_mode == TW_OUTPUT_NORMALIZED) {
        warn_if_unknown(info.loudness, name, "loudness", "--output-mode normalized");
    } else if (wanted->controls.output_mode == TW_OUTPUT_CALIBRATED) {
        warn_if_unknown(info.output_level_dbu, name, "output_level_dbu", "--output-mode calibrated");
    }
    return model;
}

tw_rig *rig_setup_create_rig(const rig_setup *wanted, tw_rig_options format, const char *source)
{
    format.kernels = wanted->options.kernels;
    tw_rig *rig = NULL;
    tw_error error;
    if (succeeded(tw_rig_create(&format, &rig, &error), source, &error)) {
        tw_rig_set_controls(rig, &wanted->controls);
    }
    return rig;
}

bool rig_setup_set_amp(const rig_setup *wanted, tw_rig *rig, const tw_model *model, const char *name)
{
    tw_amp_options amp = wanted->amp;
    amp.model = model;
    amp.pedal = wanted->pedal;
    tw_error error;
    return succeeded(tw_rig_set_amp(rig, &amp, &error), name, &error);
}

bool rig_setup_set_cabinet(const rig_setup *wanted, tw_rig *rig)
{
    const tw_cabinet_options cabinet = impulse_as_cabinet(&wanted->ir);
    tw_error error;
    return succeeded(tw_rig_set_cabinet(rig, &cabinet, &error), wanted->options.ir, &error);
}
