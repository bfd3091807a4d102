#include "cli/rig_options.h"

#include "cli/console/messages.h"

#include <stdlib.h>
#include <string.h>

static bool set_parameter(const char *called, const char *id, const char *value, rig_options *options)
{
    const tw_parameter *parameter = tw_parameter_find(id);
    if (parameter == NULL) {
        say_usage(called, "--set has no \"%s\"; \"tonewright parameters\" lists what it sets", id);
        return false;
    }
    char name[80];
    snprintf(name, sizeof name, "set %s", id);
    const flag row = {.name = name, .kind = FLAG_PARAMETER, .parameter = parameter->index};
    return parse_flag_value(called, &row, value, &options->values[parameter->index]);
}

static bool set_channel(const char *called, tw_file_slot slot, const char *value, rig_options *options)
{
    const flag row = {.name = "set cabinet.channel", .kind = FLAG_COUNT, .most = MOST_CHANNELS};
    options->channels[slot] = 0;
    options->stereo[slot] = strcmp(value, "both") == 0;
    return options->stereo[slot] || parse_flag_value(called, &row, value, &options->channels[slot]);
}

static bool set_controller(const char *called, const char *number, const char *value, rig_options *options)
{
    const flag row = {.name = "set midi.N", .kind = FLAG_COUNT, .most = TW_MIDI_CONTROLLERS - 1};
    size_t controller = 0;
    if (!parse_flag_value(called, &row, number, &controller)) {
        return false;
    }
    if (*value != '\0' && tw_parameter_find(value) == NULL) {
        say_usage(called, "there is no parameter \"%s\"; \"tonewright parameters\" lists them", value);
        return false;
    }
    options->midi[controller] = value;
    return true;
}

static bool parse_setting(const char *called, const char *setting, void *member)
{
    rig_options *options = member;
    const char *equals = strchr(setting, '=');
    if (equals == NULL) {
        say_usage(called, "--set takes ID=VALUE, such as bass=7, not \"%s\"", setting);
        return false;
    }
    char id[64];
    snprintf(id, sizeof id, "%.*s", (int)(equals - setting), setting);
    tw_file_slot slot = TW_SLOT_MODEL;
    if (tw_file_slot_find(id, &slot)) {
        options->paths[slot] = equals + 1;
        return true;
    }
    if (strcmp(id, "cabinet.channel") == 0 || strcmp(id, "a.cabinet.channel") == 0) {
        return set_channel(called, TW_SLOT_CABINET, equals + 1, options);
    }
    if (strcmp(id, "b.cabinet.channel") == 0) {
        return set_channel(called, TW_SLOT_B_CABINET, equals + 1, options);
    }
    return strncmp(id, "midi.", strlen("midi.")) == 0
               ? set_controller(called, id + strlen("midi."), equals + 1, options)
               : set_parameter(called, id, equals + 1, options);
}

#define SETS(name) PARAMETER_INTO(TW_PARAMETER_##name, rig_options, values[TW_PARAMETER_##name])

const flag STAGE_FLAGS[] = {
    {"plugin-defaults", NULL, "start as the official plugin does: gate on, output normalized, DC blocker on",
     INTO(rig_options, plugin_defaults)},
    {"input-gain", "DB", "gain before everything", SETS(INPUT_GAIN)},
    {"output-gain", "DB", "gain after everything", SETS(OUTPUT_GAIN)},
    {"output-mode", "MODE",
     "leave the level, set it by the model's stated loudness, give the real amp's, or measure the gear and even it out",
     SETS(OUTPUT_MODE)},
    {"calibrate-input", NULL, "drive the model as hard as the real amp would be", SETS(CALIBRATE_INPUT)},
    {"interface-dbu", "N", "the audio interface's level at 0 dBFS, for both calibrations", SETS(INTERFACE_LEVEL)},
    {"gate", "DB", "turn on the noise gate, with this threshold",
     PARAMETER_INTO(TW_PARAMETER_GATE_THRESHOLD, rig_options, gate)},
    {"gate-hold", "MS", "how long the gate stays open after a note", SETS(GATE_HOLD)},
    {"gate-release", "MS", "how long the gate takes to close", SETS(GATE_RELEASE)},
    {"bass", "N", "the tone stack's bass, flat by default", SETS(BASS)},
    {"middle", "N", "the tone stack's middle, flat by default", SETS(MIDDLE)},
    {"treble", "N", "the tone stack's treble, flat by default", SETS(TREBLE)},
    {"ir", "FILE", "a cabinet's impulse response, at any rate and up to 20 s long",
     INTO(rig_options, paths[TW_SLOT_CABINET]), .is_file = true},
    {"ir-channel", "N", "the impulse response's channel", INTO(rig_options, channels[TW_SLOT_CABINET]),
     .most = MOST_CHANNELS, .default_count = 1},
    {"ir-stereo", NULL, "use both channels of a stereo impulse response", INTO(rig_options, stereo[TW_SLOT_CABINET])},
    {"ir-gain", "DB", "the cabinet's level", SETS(CABINET_GAIN)},
    {"low-cut", "HZ", "take off the bass below this", SETS(LOW_CUT), .default_text = "0, off"},
    {"high-cut", "HZ", "take off the treble above this", SETS(HIGH_CUT), .default_text = "20000, off"},
    {"dc-block", NULL, "a high-pass filter at 5 Hz", SETS(DC_BLOCKER)},
    {"pedal", "MODEL", "a second model, in front", INTO(rig_options, paths[TW_SLOT_PEDAL]), .is_file = true},
    {"pedal-gain", "DB", "gain between the pedal and the amp", SETS(PEDAL_GAIN)},
    {"oversample", "N", "less aliasing, for this many times the work", SETS(OVERSAMPLING)},
    {"set", "ID=VALUE",
     "any parameter or file, such as b.cabinet=room.wav; \"tonewright parameters\" lists them. It may be repeated",
     .kind = FLAG_CUSTOM, .parse = parse_setting},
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
    rig_options none = {.gate = (double)NAN};
    for (size_t i = 0; i < MOST_PARAMETERS; i++) {
        none.values[i] = (double)NAN;
    }
    return none;
}
