// Parsing a subcommand's arguments from a table of its flags.
#ifndef TW_CLI_ARGUMENTS_H
#define TW_CLI_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>

/// One long option. Exactly one of the pointers is set, and it receives the value.
typedef struct flag {
    const char *name;
    bool *given;       ///< A flag without a value.
    const char **text; ///< Any text.
    double *fraction;  ///< From 0 to 1.
    size_t *count;     ///< From 1 to `most`.
    size_t most;
} flag;

typedef struct operands {
    char **items;
    size_t count;
} operands;

/// Parses flags, which may come anywhere, and leaves the rest in `rest`. The table ends with a flag that has no name.
/// Returns false after printing what is wrong.
bool parse_arguments(int argc, char **argv, const flag *flags, operands *rest);

#endif
