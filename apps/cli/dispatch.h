// The whole program, apart from main(), so that a test can link it.
#ifndef TW_CLI_DISPATCH_H
#define TW_CLI_DISPATCH_H

#include "cli/commands/command.h"

extern const char PROGRAM_DESCRIPTION[];

/// Ends with NULL.
extern const command *const COMMANDS[];

/// Runs the subcommand, or prints the help, and returns the exit status. Call it once in a process.
int run_command_line(int argc, char **argv);

#endif
