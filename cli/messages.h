// Errors and warnings, as "tonewright: FILE: what is wrong [E1201]" on standard error. `file` may be NULL.
// Any thread may call these, and lines never mix.
#ifndef TW_CLI_MESSAGES_H
#define TW_CLI_MESSAGES_H

#include <stdio.h>
#include <tonewright/tonewright.h>

#define PRINTF_LIKE __attribute__((format(printf, 2, 3)))

/// Prints text that came from a file or its name, with control characters and broken UTF-8 written as \xNN.
void print_visibly(FILE *stream, const char *text);

/// Like print_visibly(), but leaves control characters for JSON to escape.
void print_as_utf8(FILE *stream, const char *text);

bool is_utf8(const char *text);

void say_error(const char *file, const char *format, ...) PRINTF_LIKE;
void say_warning(const char *file, const char *format, ...) PRINTF_LIKE;

/// Prints an error or a warning of the library.
void say_library(const char *file, const tw_error *report);

/// A tw_warning_fn, whose context is the address of the file's name.
void say_warning_of(void *file, const tw_error *warning);

/// Prints an error in how a command was called, and where to find help.
void say_usage(const char *called, const char *format, ...) PRINTF_LIKE;

/// From now on, a line that has been printed is not printed again. Call it before starting any thread.
void drop_repeated_messages(void);

/// Draws a progress bar, if standard error is a terminal. Messages take its place.
void show_progress(size_t done, size_t total);
void hide_progress(void);

/// Returns `allocated`, or ends the program if it is NULL. For small allocations, made while no output is open.
__attribute__((returns_nonnull)) void *must_have(void *allocated);

#endif
