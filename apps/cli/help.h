// A command's help, made from its tables. packaging/help makes the man page and the completions from the same.
#ifndef TW_CLI_HELP_H
#define TW_CLI_HELP_H

#include "cli/arguments.h"

/// An option as the help shows it.
typedef struct flag_help {
    char term[64];     ///< Such as "-o, --output FILE".
    char meaning[320]; ///< With its choices or range, and its default.
} flag_help;

flag_help describe_flag(const flag *option);

void print_help(const command *described);

#endif
