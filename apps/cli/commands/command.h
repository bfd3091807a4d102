// A subcommand of `tonewright`.
#ifndef TW_CLI_COMMANDS_COMMAND_H
#define TW_CLI_COMMANDS_COMMAND_H

#include <stdbool.h>
#include <stddef.h>

enum { EXIT_OK = 0, EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };
enum { MOST_GROUPS = 4 };

/// Flags that the help shows under one heading.
typedef struct flag_group {
    const char *heading;
    const struct flag *flags; ///< Ends with one that has no name.
    size_t offset;            ///< Of the struct that they fill, within the command's struct of options.
} flag_group;

typedef struct help_row {
    const char *term, *meaning;
} help_row;

typedef struct command {
    const char *name;
    const char *operands; ///< For the usage line.
    const char *summary;
    const char *example;
    const char *help; ///< What it does in full, in lines that are already wrapped.
    const char *list_heading;
    const help_row *list;               ///< Its actions or keys, up to a row with no term; or NULL.
    bool has_actions;                   ///< The first operand is the first word of one of those terms.
    flag_group groups[MOST_GROUPS + 1]; ///< Ends with one that has no flags.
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
extern const command parameters_command;
extern const command render_command;
extern const command report_command;
extern const command score_command;
extern const command survey_command;
extern const command verify_command;
extern const command voice_command;

#endif
