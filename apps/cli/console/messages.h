// Errors and warnings, as "tonewright: FILE: what is wrong [E1201]" on standard error. `file` may be NULL.
// Any thread may call these, and lines never mix.
#ifndef TW_CLI_CONSOLE_MESSAGES_H
#define TW_CLI_CONSOLE_MESSAGES_H

#include "base/error.h"

#include <stdio.h>
#include <tonewright/tonewright.h>

#define PRINTF_LIKE TW_PRINTF(2)

/// Prints text that came from a file or its name, with control characters and broken UTF-8 written as \xNN.
void print_visibly(FILE *stream, const char *text);

void say_error(const char *file, const char *format, ...) PRINTF_LIKE;
void say_warning(const char *file, const char *format, ...) PRINTF_LIKE;

/// Prints an error or a warning of the library.
void say_library(const char *file, const tw_error *report);

/// Prints `error` unless `status` is TW_OK, and returns whether it is.
bool succeeded(tw_status status, const char *file, const tw_error *error);

/// The same, for a call that was given the user's options: one that it refuses is bad usage, and not the file's fault.
int exit_status_of(tw_status status, const char *file, const tw_error *error);

/// A tw_warning_fn, whose context is the address of the file's name.
void say_warning_of(void *file, const tw_error *warning);

/// Prints an error in how a command was called, and where to find help.
void say_usage(const char *called, const char *format, ...) PRINTF_LIKE;

/// From now on, a line that has been printed is not printed again. Call it before starting any thread.
void drop_repeated_messages(void);

/// Draws a progress bar, if standard error is a terminal. Messages take its place.
void show_progress(size_t done, size_t total);
void hide_progress(void);

#endif
