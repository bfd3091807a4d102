#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/live/session.h"

#include <stdlib.h>

enum { MIDI_CHANNELS = 16 };

static int play_files(const live_options *how, const sound_options *options, operands files)
{
    if (how->name != NULL && how->name[0] == '\0') {
        say_usage(live_command.name, "--name cannot be empty");
        return EXIT_BAD_USAGE;
    }
    sound wanted;
    int status = sound_open(&wanted, live_command.name, options);
    file_list models = {0};
    for (size_t i = 0; i < files.count && status == EXIT_OK; i++) {
        status = file_list_add(&models, files.items[i], NULL) ? EXIT_OK : EXIT_BAD_INPUT;
    }
    if (status == EXIT_OK) {
        status = live_play(how, &wanted, &models);
    }
    file_list_free(&models);
    sound_close(&wanted);
    return status;
}

static const char **list_with_room(int argc)
{
    return must_have(calloc((size_t)argc + 1, sizeof(const char *)));
}

static int run(int argc, char **argv)
{
    sound_options options = sound_options_none();
    live_options how = {
        .inputs = list_with_room(argc), .outputs = list_with_room(argc), .controllers = list_with_room(argc)};
    const flag flags[] = {
        SOUND_FLAGS(options),
        {"input", .texts = how.inputs},
        {"output", .texts = how.outputs},
        {"midi", .texts = how.controllers},
        {"midi-channel", .count = &how.midi_channel, .most = MIDI_CHANNELS},
        {"no-connect", .given = &how.no_connect},
        {"name", .text = &how.name},
        {"server", .text = &how.server},
        {"verbose", .given = &how.verbose},
        {0},
    };
    operands files;
    const bool parsed =
        parse_arguments(argc, argv, flags, &files) && expect_operands(&live_command, files, 1, SIZE_MAX);
    const int status = parsed ? play_files(&how, &options, files) : EXIT_BAD_USAGE;
    free(how.inputs);
    free(how.outputs);
    free(how.controllers);
    return status;
}

const command live_command = {
    .name = "live",
    .operands = "MODEL...",
    .summary = "Play a guitar through models in real time, with JACK or PipeWire",
    .example = "tonewright live models/ --ir cabinet.wav --plugin-defaults",
    .help = "Plays the first audio input through MODEL into the first two outputs, until Ctrl-C. It needs a\n"
            "running JACK server, or PipeWire (where you may have to start it as \"pw-jack tonewright live\").\n"
            "With several models or a folder, keys and MIDI program changes step through them without a gap.\n"
            "\nKeys, in a terminal:\n"
            "  right, down, n, space   the next model\n"
            "  left, up, p             the previous model\n"
            "  1 to 9                  that model\n"
            "  b                       bypass, on or off\n"
            "  q                       quit\n"
            "\nOptions (a PORT is a JACK port's name, or a hardware port's number from 1; each may be repeated):\n"
            "  --input PORT      take the guitar from this port\n"
            "  --output PORT     play into this port\n"
            "  --midi PORT       take program changes from this port (default: all hardware MIDI ports)\n"
            "  --midi-channel N  heed only this channel, from 1 to 16\n"
            "  --no-connect      connect only the ports that are named\n"
            "  --name NAME       the client's name (default tonewright)\n"
            "  --server NAME     the JACK server to join\n"
            "  --verbose         show JACK's own messages\n"
            "\n" SOUND_HELP,
    .run = run,
};
