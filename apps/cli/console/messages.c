#include "cli/console/messages.h"

#include "cli/commands/command.h"
#include "cli/console/fatal.h"
#include "common/text.h"
#include "os/descriptor.h"
#include "os/path.h"
#include "os/terminal.h"
#include "os/thread.h"

#include <json.h>
#include <stdarg.h>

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
    if (tw_is_terminal(TW_STDERR)) {
        tw_stdio_lock(stderr);
        fprintf(stderr, "\r[%-*.*s] %zu/%zu", width, (int)((size_t)width * done / total), filled, done, total);
        progress_shown = true;
        tw_stdio_unlock(stderr);
    }
}

void hide_progress(void)
{
    tw_stdio_lock(stderr);
    fputs(progress_shown ? "\r\033[K" : "", stderr);
    progress_shown = false;
    tw_stdio_unlock(stderr);
}

static json_object *lines_said; // The lines printed so far, as keys. Guarded by the lock of stderr.

void drop_repeated_messages(void)
{
    lines_said = must_have(json_object_new_object());
}

/// Records the line as printed. If memory runs out, the only harm is that it may be printed again.
static bool was_said(const char *line)
{
    if (json_object_object_get_ex(lines_said, line, NULL)) {
        return true;
    }
    json_object_object_add(lines_said, line, NULL);
    return false;
}

TW_VPRINTF(3) static void say(const char *file, const char *kind, const char *format, va_list arguments)
{
    char line[3 * TW_PATH_SIZE];
    const int start = snprintf(line, sizeof line, "tonewright: %.*s%s%s", TW_PATH_SIZE, file != NULL ? file : "",
                               file != NULL ? ": " : "", kind);
    vsnprintf(line + start, sizeof line - (size_t)start, format, arguments);
    fflush(stdout); // Keeps results and messages in order when both go to one file.
    tw_stdio_lock(stderr);
    if (lines_said == NULL || !was_said(line)) {
        hide_progress();
        print_visibly(stderr, line);
        fputc('\n', stderr);
    }
    tw_stdio_unlock(stderr);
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
