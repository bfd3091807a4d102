// Parsing a subcommand's arguments from a table of its flags.
#ifndef TW_CLI_ARGUMENTS_H
#define TW_CLI_ARGUMENTS_H

#include "cli/commands/command.h"

#include <stdbool.h>
#include <stddef.h>

/// One long option. It has one kind of value, and the pointer for that kind receives it.
typedef struct flag {
    const char *name;
    char letter;       ///< For a short form that takes a value, or 0.
    bool *given;       ///< A flag without a value.
    const char **text; ///< Any text.
    double *number;    ///< Within `range`.
    struct {
        double least, most;
    } range;
    size_t *count; ///< From 1 to `most`.
    size_t most;
    int *choice; ///< An index into `choices`, which ends with NULL.
    const char *const *choices;
    const char **texts; ///< Each use is added to this list, which ends with NULL and has room for all.
} flag;

typedef struct operands {
    char **items;
    size_t count;
} operands;

/// Parses flags, which may come anywhere, and leaves the rest in `rest`. The table ends with a flag that has no name.
/// Returns false after printing what is wrong.
bool parse_arguments(int argc, char **argv, const flag *flags, operands *rest);

/// Returns false after printing what the command takes, unless there are `least` to `most` operands.
bool expect_operands(const command *called, operands given, size_t least, size_t most);

#endif
