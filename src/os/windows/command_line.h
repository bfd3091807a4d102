// Splitting a command line into arguments, which Windows leaves to each program.
#ifndef TW_OS_WINDOWS_COMMAND_LINE_H
#define TW_OS_WINDOWS_COMMAND_LINE_H

#include <stdbool.h>

/// Copies the first argument of `*line` into `argument`, which must have room for the whole line, and moves `*line`
/// past it. Returns false if there is none. The rules are those of Microsoft's C library, except that "My amps\" is a
/// folder.
bool tw_next_argument(const char **line, char *argument);

#endif
