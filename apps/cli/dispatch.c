#include "cli/dispatch.h"

#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/help.h"
#include "os/descriptor.h"
#include "os/process.h"
#include "os/program.h"

#include <errno.h>
#include <string.h>

const char PROGRAM_DESCRIPTION[] = "Plays, converts and inspects Neural Amp Modeler models (.nam and .namb),\n"
                                   "and inspects and edits Synthesizer V voicebanks (.nofs and .svpk).\n";

const command *const COMMANDS[] = {
    &demo_command,   &render_command, &live_command,   &convert_command,    &info_command,
    &verify_command, &diff_command,   &export_command, &survey_command,     &score_command,
    &report_command, &voice_command,  &bench_command,  &parameters_command, NULL};

static void print_overview(FILE *stream)
{
    fprintf(stream, "Usage: tonewright COMMAND [ARGUMENTS]\n\n%s\nCommands:\n", PROGRAM_DESCRIPTION);
    for (const command *const *each = COMMANDS; *each != NULL; each++) {
        fprintf(stream, "  %-10s %s\n", (*each)->name, (*each)->summary);
    }
    fputs("\nExamples:\n", stream);
    for (const command *const *each = COMMANDS; *each != NULL; each++) {
        fprintf(stream, "  %s\n", (*each)->example);
    }
    fputs("\n\"tonewright COMMAND --help\" lists a command's options; \"tonewright --version\" prints the version.\n",
          stream);
}

static bool is_help_flag(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static bool asks_for_help(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (is_help_flag(argv[i])) {
            return true;
        }
    }
    return false;
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("tonewright %s\n", tw_version());
        return EXIT_OK;
    }
    const bool help_first = is_help_flag(argv[1]) || strcmp(argv[1], "help") == 0;
    if (help_first && argc == 2) {
        print_overview(stdout);
        return EXIT_OK;
    }
    const char *name = argv[help_first ? 2 : 1];
    for (const command *const *each = COMMANDS; *each != NULL; each++) {
        const command *found = *each;
        if (strcmp(name, found->name) != 0) {
            continue;
        }
        if (!help_first && !asks_for_help(argc - 1, argv + 1)) {
            return found->run(argc - 1, argv + 1);
        }
        print_help(found);
        return EXIT_OK;
    }
    say_error(NULL, "there is no command \"%s\"; \"tonewright --help\" lists them", name);
    return EXIT_BAD_USAGE;
}

int run_command_line(int argc, char **argv)
{
    tw_reserve_standard_streams();
    tw_survive_file_size_limit(); // The failed write is then reported and cleaned up.
    const int status = dispatch(argc, argv);
    const bool flushed = fflush(stdout) == 0;
    if (!flushed || ferror(stdout)) {
        if (!tw_reader_has_left()) {
            say_error(NULL, "cannot write to standard output%s%s", flushed ? "" : ": ", flushed ? "" : strerror(errno));
        }
        return status > trouble_status ? status : trouble_status;
    }
    return status;
}
