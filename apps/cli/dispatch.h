// The whole program, apart from main(), so that a test can link it.
#ifndef TW_CLI_DISPATCH_H
#define TW_CLI_DISPATCH_H

/// Runs the subcommand, or prints the help, and returns the exit status. Call it once in a process.
int run_command_line(int argc, char **argv);

#endif
