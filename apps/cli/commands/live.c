#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/live/session.h"

#include <stdlib.h>
#include <string.h>

enum { MIDI_CHANNELS = 16 };

static int play_files(const live_options *how, const rig_options *options, operands files)
{
    if (how->name != NULL && how->name[0] == '\0') {
        say_usage(live_command.name, "--name cannot be empty");
        return EXIT_BAD_USAGE;
    }
    rig_setup wanted;
    int status = rig_setup_open(&wanted, live_command.name, options, files);
    file_list models = {.to_play = true};
    for (size_t i = 0; i < files.count && status == EXIT_OK; i++) {
        status = file_list_add(&models, files.items[i], NULL) ? EXIT_OK : EXIT_BAD_INPUT;
    }
    if (status == EXIT_OK) {
        status = live_play(how, &wanted, &models);
    }
    file_list_free(&models);
    rig_setup_close(&wanted);
    return status;
}

static const char **list_with_room(int argc)
{
    return must_have(calloc((size_t)argc + 1, sizeof(const char *)));
}

typedef struct live_arguments {
    live_options live;
    rig_options rig;
} live_arguments;

static const flag FLAGS[] = {
    {"input", "PORT", "take the guitar from this port", INTO(live_options, inputs)},
    {"output", "PORT", "play into this port", INTO(live_options, outputs)},
    {"midi", "PORT", "take program changes and controllers from this port", INTO(live_options, controllers),
     .default_text = "all hardware MIDI ports"},
    {"midi-channel", "N", "heed only this channel", INTO(live_options, midi_channel), .most = MIDI_CHANNELS},
    {"no-connect", NULL, "connect only the ports that are named", INTO(live_options, no_connect)},
    {"name", "NAME", "the client's name", INTO(live_options, name), .default_text = "tonewright"},
    {"server", "NAME", "the JACK server to join", INTO(live_options, server)},
    {"verbose", NULL, "show JACK's own messages", INTO(live_options, verbose)},
    {"loop", "TAKE", "play this dry recording round and round, in place of the input", INTO(live_options, loop),
     .is_file = true},
    {0},
};

static bool parse_quality(const char *called, const char *value, void *arguments)
{
    live_arguments *given = arguments;
    double *quality = &given->rig.values[TW_PARAMETER_QUALITY];
    given->live.auto_quality = strcmp(value, "auto") == 0;
    if (given->live.auto_quality) {
        *quality = (double)NAN; // Each rig keeps its own, as the most that it plays.
        return true;
    }
    return parse_flag_value(called, &MODEL_FLAGS[0], value, quality);
}

/// In place of the first of MODEL_FLAGS.
static const flag QUALITY_FLAGS[] = {
    {"quality", "Q",
     "from 0 to 1, for a model with several sizes; or auto, which takes the smallest while CPU is short", FLAG_CUSTOM,
     .parse = parse_quality, .default_text = "1"},
    {0},
};

static const help_row KEYS[] = {
    {"right, down, n, space", "the next rig or model"},
    {"left, up, p", "the previous one"},
    {"1 to 9", "that one"},
    {"b", "bypass, on or off"},
    {"t", "the tuner, which mutes"},
    {"Tab", "pick a knob: output, input, bass, middle, treble or the gate's threshold"},
    {"+, -", "turn that knob"},
    {"g, d", "the gate, or the drive pedal, on or off"},
    {"s", "save the sound as a rig; an earlier file is kept as FILE~"},
    {"q", "quit"},
    {0},
};

static int run(int argc, char **argv)
{
    live_arguments given = {
        .live = {.inputs = list_with_room(argc), .outputs = list_with_room(argc), .controllers = list_with_room(argc)},
        .rig = rig_options_none()};
    operands files;
    const bool parsed = parse_arguments(&live_command, argc, argv, &given, &files) &&
                        expect_operands(&live_command, files, 1, SIZE_MAX);
    const int status = parsed ? play_files(&given.live, &given.rig, files) : EXIT_BAD_USAGE;
    free(given.live.inputs);
    free(given.live.outputs);
    free(given.live.controllers);
    return status;
}

const command live_command = {
    .name = "live",
    .operands = "MODEL...",
    .summary = "Play a guitar through rigs or models in real time, with JACK or PipeWire",
    .example = "tonewright live models/ --ir cabinet.wav --plugin-defaults",
    .help = "Plays the first audio input through MODEL into the first two outputs, until Ctrl-C. It needs a\n"
            "running JACK server, or PipeWire (where you may have to start it as \"pw-jack tonewright live\").\n"
            "MODEL may be a rig file. With several, or a folder, keys and MIDI program changes step through\n"
            "them without a gap. MIDI controller 7 is the volume, 80 the bypass and 81 the pedal.\n"
            "The Windows build lacks this command: there, use the plugin.\n",
    .list_heading = "Keys, in a terminal",
    .list = KEYS,
    .groups = {{"Options (a PORT is a JACK port's name, or a hardware port's number from 1; each may be repeated)",
                FLAGS, offsetof(live_arguments, live)},
               STAGE_FLAG_GROUP(live_arguments, rig),
               {"Size of the model", QUALITY_FLAGS, 0},
               {"Model options", &MODEL_FLAGS[1], offsetof(live_arguments, rig)}},
    .run = run,
};
