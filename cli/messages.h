// Errors and warnings, as "tonewright: FILE: what is wrong [E1201]" on standard error. `file` may be NULL.
#ifndef TW_CLI_MESSAGES_H
#define TW_CLI_MESSAGES_H

#include <stdio.h>
#include <tonewright/tonewright.h>

#define PRINTF_LIKE __attribute__((format(printf, 2, 3)))

/// Prints text that came from a file or its name, with control characters and broken UTF-8 written as \xNN.
void print_visibly(FILE *stream, const char *text);

void say_error(const char *file, const char *format, ...) PRINTF_LIKE;
void say_warning(const char *file, const char *format, ...) PRINTF_LIKE;

/// Prints an error or a warning of the library.
void say_library(const char *file, const tw_error *report);

/// Prints an error in how `command` was called, and where to find help.
void say_usage(const char *command, const char *format, ...) PRINTF_LIKE;

#endif
