#include "cli/messages.h"

#include "cli/commands/command.h"
#include "common/text.h"

#include <limits.h>
#include <search.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void print_visibly(FILE *stream, const char *text)
{
    while (*text != '\0') {
        char part[1024];
        text = make_visible(text, part, sizeof part);
        fputs(part, stream);
    }
}

static bool progress_shown; // Guarded by the lock of stderr.

void show_progress(size_t done, size_t total)
{
    static const char filled[] = "##############################";
    const int width = (int)sizeof filled - 1;
    if (isatty(STDERR_FILENO)) {
        flockfile(stderr);
        fprintf(stderr, "\r[%-*.*s] %zu/%zu", width, (int)((size_t)width * done / total), filled, done, total);
        progress_shown = true;
        funlockfile(stderr);
    }
}

void hide_progress(void)
{
    flockfile(stderr);
    fputs(progress_shown ? "\r\033[K" : "", stderr);
    progress_shown = false;
    funlockfile(stderr);
}

static bool dropping_repeats;
static void *lines_said; // A tree, guarded by the lock of stderr.

void drop_repeated_messages(void)
{
    dropping_repeats = true;
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(a, b);
}

/// Remembers the line. If memory runs out, it is only said again.
static bool was_said(const char *line)
{
    if (tfind(line, &lines_said, compare_lines) != NULL) {
        return true;
    }
    char *copy = strdup(line);
    if (copy != NULL && tsearch(copy, &lines_said, compare_lines) == NULL) {
        free(copy);
    }
    return false;
}

__attribute__((format(printf, 3, 0))) static void say(const char *file, const char *kind, const char *format,
                                                      va_list arguments)
{
    char line[3 * PATH_MAX];
    const int start = snprintf(line, sizeof line, "tonewright: %.*s%s%s", PATH_MAX, file != NULL ? file : "",
                               file != NULL ? ": " : "", kind);
    vsnprintf(line + start, sizeof line - (size_t)start, format, arguments);
    fflush(stdout); // Keeps results and messages in order when both go to one file.
    flockfile(stderr);
    if (!dropping_repeats || !was_said(line)) {
        hide_progress();
        print_visibly(stderr, line);
        fputc('\n', stderr);
    }
    funlockfile(stderr);
}

void say_error(const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(file, "", format, arguments);
    va_end(arguments);
}

void say_warning(const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(file, "warning: ", format, arguments);
    va_end(arguments);
}

void say_usage(const char *called, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(called, "", format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try \"tonewright %s --help\".\n", called);
}

void say_library(const char *file, const tw_error *report)
{
    char text[ERROR_TEXT_SIZE];
    describe_error(report, text);
    (report->status == TW_OK ? say_warning : say_error)(file, "%s", text);
}

void say_warning_of(void *file, const tw_error *warning)
{
    say_library(*(const char **)file, warning);
}

bool succeeded(tw_status status, const char *file, const tw_error *error)
{
    if (status != TW_OK) {
        say_library(file, error);
    }
    return status == TW_OK;
}

int exit_status_of(tw_status status, const char *file, const tw_error *error)
{
    if (succeeded(status, status == TW_ERR_ARGUMENT ? NULL : file, error)) {
        return EXIT_OK;
    }
    return status == TW_ERR_ARGUMENT ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
}
