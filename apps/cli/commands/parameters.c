#include "cli/arguments.h"
#include "cli/commands/command.h"

#include <stdio.h>
#include <string.h>
#include <tonewright/rig_file.h>

#define ROW "%-17s  %-36s  %-7s  %s%s%s\n"

static void print_parameter(const tw_parameter *parameter)
{
    const tw_range *range = &parameter->range;
    char values[128] = "";
    char usual[32] = "";
    if (parameter->kind == TW_KIND_NUMBER) {
        snprintf(values, sizeof values, "%g to %g %s", range->minimum, range->maximum,
                 parameter->unit[0] != '/' ? parameter->unit : "");
        snprintf(usual, sizeof usual, "%g", range->default_value);
    } else if (parameter->kind == TW_KIND_SWITCH) {
        snprintf(values, sizeof values, "off, on");
        snprintf(usual, sizeof usual, "%s", range->default_value > 0 ? "on" : "off");
    }
    for (const tw_choice *choice = parameter->choices; choice->id != NULL; choice++) {
        snprintf(values + strlen(values), sizeof values - strlen(values), "%s%s", *values != '\0' ? ", " : "",
                 choice->id);
        if (choice->value == range->default_value) {
            snprintf(usual, sizeof usual, "%s", choice->id);
        }
    }
    printf(ROW, parameter->id, values, usual, parameter->name, *parameter->description != '\0' ? ". " : "",
           parameter->description);
}

static int run(int argc, char **argv)
{
    operands files;
    if (!parse_arguments(&parameters_command, argc, argv, NULL, &files) ||
        !expect_operands(&parameters_command, files, 0, 0)) {
        return EXIT_BAD_USAGE;
    }
    printf(ROW, "Id", "Values", "Default", "Meaning", "", "");
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        print_parameter(tw_parameter_at(i));
    }
    putchar('\n');
    for (size_t slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        const char *id = tw_file_slot_id(slot);
        const char *path = strncmp(id, "b.", 2) == 0 ? " of path b" : "";
        if (strstr(id, "cabinet") == NULL) {
            printf(ROW, id, "a model, " TW_BUILT_IN_AMP ", or nothing", "",
                   strstr(id, "pedal") ? "The pedal" : "The amp", path, "");
            continue;
        }
        char channel[32];
        snprintf(channel, sizeof channel, "%s.channel", id);
        printf(ROW, id, "an audio file, or nothing", "", "The impulse response", path, "");
        printf(ROW, channel, "a number, or both", "1", "Which of that file's channels plays", "", "");
    }
    printf(ROW, "midi.N", "a parameter's id, or nothing", "", "What MIDI controller N sets", "", "");
    return EXIT_OK;
}

const command parameters_command = {
    .name = "parameters",
    .operands = "",
    .summary = "List what --set and rig files can set",
    .example = "tonewright parameters",
    .help = "Lists every parameter and file slot of a rig, with its id, its values and its default.\n"
            "\"render\" and \"live\" take them as --set ID=VALUE, and a rig file holds them by the same ids.\n",
    .run = run,
};
