// A subcommand of `tonewright`.
#ifndef TW_CLI_COMMANDS_COMMAND_H
#define TW_CLI_COMMANDS_COMMAND_H

enum { EXIT_OK = 0, EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

typedef struct command {
    const char *name;
    const char *operands; ///< For the usage line.
    const char *summary;
    const char *example;
    const char *help; ///< What it does in full, and its options.
    /// `argv[0]` is the subcommand's name. Returns the exit status.
    int (*run)(int argc, char **argv);
} command;

extern const command bench_command;
extern const command convert_command;
extern const command demo_command;
extern const command diff_command;
extern const command export_command;
extern const command info_command;
extern const command live_command;
extern const command render_command;
extern const command report_command;
extern const command verify_command;
extern const command voice_command;

#endif
