#include "cli/rig_setup.h"

#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "common/content.h"
#include "common/impulse.h"
#include "os/path.h"

#include <string.h>

static bool is_given(const rig_options *options, tw_parameter_index parameter)
{
    return !isnan(options->values[parameter]);
}

static double value_of(const tw_rig_file *sound, tw_parameter_index parameter)
{
    return tw_rig_file_get(sound, tw_parameter_at(parameter));
}

static bool has_channel(const rig_options *options, tw_file_slot slot)
{
    return options->channels[slot] > 0 || options->stereo[slot];
}

static size_t channel_of(const rig_options *options, tw_file_slot slot, size_t otherwise)
{
    if (options->stereo[slot]) {
        return TW_BOTH_CHANNELS;
    }
    return options->channels[slot] > 0 ? options->channels[slot] : otherwise;
}

/// It can be asked before the flags' files have been loaded.
static bool is_filled(const rig_options *options, const tw_rig_file *sound, tw_file_slot slot)
{
    return options->paths[slot] != NULL ? *options->paths[slot] != '\0' : tw_rig_file_slot(sound, slot) != NULL;
}

/// An option that would do nothing is most likely a mistake.
static const char *find_idle_option(const rig_options *options, const tw_rig_file *sound)
{
    if (!is_filled(options, sound, TW_SLOT_CABINET) &&
        (has_channel(options, TW_SLOT_CABINET) || is_given(options, TW_PARAMETER_CABINET_GAIN))) {
        return options->stereo[TW_SLOT_CABINET] ? "--ir-stereo needs --ir" : "--ir-channel and --ir-gain need --ir";
    }
    if (!is_filled(options, sound, TW_SLOT_PEDAL) && is_given(options, TW_PARAMETER_PEDAL_GAIN)) {
        return "--pedal-gain needs --pedal";
    }
    if (is_given(options, TW_PARAMETER_INTERFACE_LEVEL) && value_of(sound, TW_PARAMETER_CALIBRATE_INPUT) == 0 &&
        value_of(sound, TW_PARAMETER_OUTPUT_MODE) != TW_OUTPUT_CALIBRATED) {
        return "--interface-dbu needs --calibrate-input or --output-mode calibrated";
    }
    if (value_of(sound, TW_PARAMETER_GATE_ON) == 0 && !is_given(options, TW_PARAMETER_GATE_ON) &&
        (is_given(options, TW_PARAMETER_GATE_THRESHOLD) || is_given(options, TW_PARAMETER_GATE_HOLD) ||
         is_given(options, TW_PARAMETER_GATE_RELEASE))) {
        return "the gate's settings need --gate or --set gate_on=on";
    }
    bool sets_b = has_channel(options, TW_SLOT_B_CABINET);
    for (tw_parameter_index i = 0; tw_parameter_at(i) != NULL; i++) {
        sets_b = sets_b || (is_given(options, i) && strncmp(tw_parameter_at(i)->id, "b.", 2) == 0);
    }
    const bool has_b = is_filled(options, sound, TW_SLOT_B_MODEL) || is_filled(options, sound, TW_SLOT_B_PEDAL) ||
                       is_filled(options, sound, TW_SLOT_B_CABINET);
    return sets_b && !has_b ? "path b's settings need --set b.model=MODEL or --set b.cabinet=FILE" : NULL;
}

static void override_parameters(const rig_options *options, tw_rig_file *sound)
{
    const tw_parameter *parameter = NULL;
    for (size_t i = 0; options->plugin_defaults && (parameter = tw_parameter_at(i)) != NULL; i++) {
        if (parameter->plugin_range.default_value != parameter->range.default_value) {
            tw_rig_file_set(sound, parameter, parameter->plugin_range.default_value);
        }
    }
    if (!isnan(options->gate)) {
        tw_rig_file_set(sound, tw_parameter_at(TW_PARAMETER_GATE_ON), 1);
        tw_rig_file_set(sound, tw_parameter_at(TW_PARAMETER_GATE_THRESHOLD), options->gate);
    }
    for (size_t i = 0; (parameter = tw_parameter_at(i)) != NULL; i++) {
        if (is_given(options, parameter->index)) {
            tw_rig_file_set(sound, parameter, options->values[i]);
        }
    }
}

static tw_status override_midi(const rig_options *options, tw_rig_file *sound, tw_error *error)
{
    tw_status status = TW_OK;
    for (size_t controller = 0; status == TW_OK && controller < TW_MIDI_CONTROLLERS; controller++) {
        const tw_parameter *parameter = tw_parameter_find(options->midi[controller]);
        const tw_range range = parameter != NULL ? parameter->plugin_range : (tw_range){0};
        if (options->midi[controller] != NULL) {
            status = tw_rig_file_set_midi(sound, controller, (tw_midi_mapping){parameter, range.minimum, range.maximum},
                                          error);
        }
    }
    return status;
}

static bool fill_with_model(tw_rig_file *sound, tw_file_slot slot, const char *name, loading how)
{
    tw_error error;
    const bool is_named_built_in = strcmp(name, TW_BUILT_IN_AMP) == 0;
    if (is_named_built_in && !tw_path_info(name).is_regular) {
        return succeeded(tw_rig_file_set_path(sound, slot, name, 1, &error), name, &error) &&
               read_rig_slots(sound, name, how);
    }
    tw_model *model = load_model(name, how);
    const char *path = is_named_built_in ? "./" TW_BUILT_IN_AMP : name;
    // A pipe cannot be read again, so a saved rig has to hold what came through it.
    return model != NULL &&
           succeeded(tw_rig_file_set_model(sound, slot, tw_path_info(name).is_regular ? path : NULL, model, &error),
                     name, &error);
}

/// Whether its channels suit the audio is not known yet.
static bool plays_alone(const rig_setup *opened, tw_file_slot slot)
{
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        tw_parameter_set(tw_parameter_at(i), NULL, &amp, tw_rig_file_get(opened->flags, tw_parameter_at(i)));
    }
    amp.model = model_in(opened->flags, slot);
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.channels = tw_model_input_channels(amp.model);
    format.output_channels = tw_model_output_channels(amp.model);
    const char *name = opened->options.paths[slot];
    tw_rig *trial = rig_setup_create_rig(opened, format, name);
    tw_error error;
    const bool plays = trial != NULL && succeeded(tw_rig_set_amp(trial, &amp, &error), name, &error);
    tw_rig_free(trial);
    return plays;
}

/// Trying each file here finds its faults once, and under its own name.
static bool load_flag_file(rig_setup *opened, tw_file_slot slot)
{
    const rig_options *options = &opened->options;
    const char *name = options->paths[slot];
    if (name == NULL || *name == '\0') {
        return true;
    }
    if (!is_cabinet_slot(slot)) {
        return fill_with_model(opened->flags, slot, name, options->loading) && plays_alone(opened, slot);
    }
    tw_error error;
    return succeeded(impulse_read_into_slot(opened->flags, slot, name, channel_of(options, slot, 1),
                                            (listener){say_warning_of, &name}, &error),
                     name, &error);
}

static const char *find_misuse(const rig_setup *opened, operands sources)
{
    const rig_options *options = &opened->options;
    if (options->stereo[TW_SLOT_CABINET] && options->channels[TW_SLOT_CABINET] > 0) {
        return "give either --ir-channel or --ir-stereo";
    }
    if (options->embed && options->save_rig == NULL) {
        return "--embed needs --save-rig";
    }
    for (size_t i = 0; i < sources.count; i++) {
        if (is_folder(sources.items[i]) || is_rig_file(sources.items[i])) {
            return NULL; // A rig may have what an option needs.
        }
    }
    return find_idle_option(options, opened->flags);
}

int rig_setup_open(rig_setup *opened, const char *called, const rig_options *options, operands sources)
{
    *opened = (rig_setup){.options = *options};
    must_have_had_memory(tw_rig_file_create(&opened->flags, NULL) == TW_OK);
    override_parameters(options, opened->flags);
    tw_error error;
    const char *misuse =
        override_midi(options, opened->flags, &error) != TW_OK ? error.message : find_misuse(opened, sources);
    if (misuse != NULL) {
        say_usage(called, "%s", misuse);
        return EXIT_BAD_USAGE;
    }
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.kernels = options->kernels;
    tw_rig *trial = NULL;
    int status = exit_status_of(tw_rig_create(&format, &trial, &error), NULL, &error);
    tw_rig_free(trial);
    for (tw_file_slot slot = 0; status == EXIT_OK && tw_file_slot_id(slot) != NULL; slot++) {
        status = load_flag_file(opened, slot) ? EXIT_OK : EXIT_BAD_INPUT;
    }
    return status;
}

void rig_setup_close(rig_setup *opened)
{
    tw_rig_file_free(opened->flags);
    opened->flags = NULL;
}

const char *rig_setup_slot_name(const rig_setup *wanted, const tw_rig_file *sound, tw_file_slot slot, const char *name)
{
    const tw_slot_contents *contents = tw_rig_file_slot(sound, slot);
    if (contents == NULL) {
        return NULL;
    }
    if (wanted->options.paths[slot] != NULL) {
        return wanted->options.paths[slot];
    }
    return contents->embedded ? name : contents->path;
}

static void warn_if_unknown(double level, const char *name, const char *key, const char *option)
{
    if (isnan(level)) {
        say_warning(name, "the model states no %s, so %s makes no correction for it", key, option);
    }
}

static void warn_of_unknown_levels(const tw_rig_file *sound, tw_file_slot slot, const char *name)
{
    // Each size of a container may state levels of its own. One that cannot be played is left for the rig to refuse.
    tw_size_info size = TW_SIZE_INFO_INIT;
    must_have_had_memory(tw_model_get_size(model_in(sound, slot), value_of(sound, TW_PARAMETER_QUALITY), &size, NULL) !=
                         TW_ERR_NO_MEMORY);
    const bool is_pedal = slot == TW_SLOT_PEDAL || slot == TW_SLOT_B_PEDAL;
    const double mode = is_pedal ? TW_OUTPUT_RAW : value_of(sound, TW_PARAMETER_OUTPUT_MODE);
    if (value_of(sound, TW_PARAMETER_CALIBRATE_INPUT) > 0) {
        warn_if_unknown(size.input_level_dbu, name, "input_level_dbu", "--calibrate-input");
        warn_if_unknown(is_pedal ? size.output_level_dbu : 0, name, "output_level_dbu", "--calibrate-input");
    }
    if (mode == TW_OUTPUT_NORMALIZED && isnan(size.loudness)) {
        say_warning(name, "the model states no loudness, so --output-mode normalized makes no correction for it; "
                          "--output-mode matched measures it");
    } else if (mode == TW_OUTPUT_CALIBRATED) {
        warn_if_unknown(size.output_level_dbu, name, "output_level_dbu", "--output-mode calibrated");
    }
}

static bool override_slot(const rig_setup *wanted, tw_rig_file *sound, tw_file_slot slot, const char *name)
{
    if (wanted->options.paths[slot] != NULL) {
        tw_rig_file_copy_slot(sound, slot, wanted->flags);
        return true;
    }
    const tw_slot_contents *own = tw_rig_file_slot(sound, slot);
    const size_t channel = own != NULL ? channel_of(&wanted->options, slot, own->channel) : 0;
    if (own == NULL || channel == own->channel) {
        return true;
    }
    if (own->embedded) {
        say_error(name,
                  "files.%s: an embedded cabinet plays the channels that it was saved with; name its file instead",
                  tw_file_slot_id(slot));
        return false;
    }
    tw_error error;
    return succeeded(tw_rig_file_set_path(sound, slot, own->path, channel, &error), name, &error);
}

static tw_rig_file *load_as_it_is(const char *name, loading how)
{
    if (is_rig_file(name)) {
        return load_rig_file(name, how);
    }
    tw_rig_file *sound = NULL;
    must_have_had_memory(tw_rig_file_create(&sound, NULL) == TW_OK);
    if (!fill_with_model(sound, TW_SLOT_MODEL, name, how)) {
        tw_rig_file_free(sound);
        return NULL;
    }
    return sound;
}

tw_rig_file *rig_setup_load(const rig_setup *wanted, const char *name)
{
    const rig_options *options = &wanted->options;
    tw_rig_file *sound = load_as_it_is(name, options->loading);
    bool loaded = sound != NULL;
    for (tw_file_slot slot = 0; loaded && tw_file_slot_id(slot) != NULL; slot++) {
        loaded = override_slot(wanted, sound, slot, name);
    }
    if (!loaded || !read_rig_slots(sound, name, options->loading)) {
        tw_rig_file_free(sound);
        return NULL;
    }
    override_parameters(options, sound);
    override_midi(options, sound, NULL); // Opening has checked it.
    const char *idle = find_idle_option(options, sound);
    if (idle != NULL) {
        say_warning(name, "%s", idle);
    }
    if (model_in(sound, TW_SLOT_B_PEDAL) != NULL && model_in(sound, TW_SLOT_B_MODEL) == NULL) {
        say_warning(name, "path b has a pedal and no model, so it plays no amp; give it one with --set b.model=MODEL");
    }
    for (tw_file_slot slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        if (model_in(sound, slot) != NULL) {
            warn_of_unknown_levels(sound, slot, rig_setup_slot_name(wanted, sound, slot, name));
        }
    }
    return sound;
}

bool rig_setup_save(const rig_setup *wanted, const tw_rig_file *sound, const char *name, bool force)
{
    const rig_options *options = &wanted->options;
    return options->save_rig == NULL ||
           (rig_file_plays(sound, name) &&
            save_rig_file(sound, (destination){.name = options->save_rig, .force = force}, options->embed));
}

tw_rig *rig_setup_create_rig(const rig_setup *wanted, tw_rig_options format, const char *source)
{
    format.kernels = wanted->options.kernels;
    tw_rig *rig = NULL;
    tw_error error;
    succeeded(tw_rig_create(&format, &rig, &error), source, &error);
    return rig;
}

bool rig_setup_apply(const rig_setup *wanted, const tw_rig_file *sound, const tw_rig_file *previous, const char *name,
                     tw_rig *rig)
{
    tw_error error;
    if (tw_rig_file_update(sound, previous, rig, &error) == TW_OK) {
        return true;
    }
    // A file that has a name of its own is reported under that, and an embedded one by its place in the rig.
    const char *dot = strchr(error.path, '.');
    tw_file_slot slot = TW_SLOT_MODEL;
    const char *blamed =
        dot != NULL && tw_file_slot_find(dot + 1, &slot) ? rig_setup_slot_name(wanted, sound, slot, name) : NULL;
    if (blamed != NULL && (blamed != name || !is_rig_file(name))) {
        error.path[0] = '\0';
    }
    say_library(blamed != NULL ? blamed : name, &error);
    return false;
}
