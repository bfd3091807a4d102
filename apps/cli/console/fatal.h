// Ending the program when it cannot go on.
#ifndef TW_CLI_CONSOLE_FATAL_H
#define TW_CLI_CONSOLE_FATAL_H

#include <stdbool.h>

/// The exit status after a fatal error. It is EXIT_BAD_INPUT, unless a command changes it before starting work.
extern int trouble_status;

/// Returns `allocated`. If that is NULL it removes every unfinished output and ends the program, from any thread.
__attribute__((returns_nonnull)) void *must_have(void *allocated);

/// Ends the program in the same way unless `enough`. For calls that report a lack of memory by a status.
void must_have_had_memory(bool enough);

#endif
