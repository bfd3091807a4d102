#include "messages.h"

#include "command.h"

#include <inttypes.h>
#include <limits.h>
#include <search.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// Returns the length of the UTF-8 character at `text`, or 0 if it is malformed.
static size_t character_length(const unsigned char *text)
{
    if (text[0] < 0xC2 || text[0] > 0xF4) {
        return text[0] < 0x80;
    }
    const bool out_of_range = (text[0] == 0xE0 && text[1] < 0xA0) || (text[0] == 0xED && text[1] > 0x9F) ||
                              (text[0] == 0xF0 && text[1] < 0x90) || (text[0] == 0xF4 && text[1] > 0x8F);
    const size_t length = 2U + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0U) != 0x80) {
            return 0;
        }
    }
    return out_of_range ? 0 : length;
}

bool is_utf8(const char *text)
{
    const unsigned char *at = (const unsigned char *)text;
    while (*at != '\0' && character_length(at) > 0) {
        at += character_length(at);
    }
    return *at == '\0';
}

static void print_escaped(FILE *stream, const char *text, bool controls_too)
{
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0';) {
        const size_t length = character_length(at);
        const bool control = at[0] < 0x20 || at[0] == 0x7F || (at[0] == 0xC2 && at[1] < 0xA0);
        if (length > 0 && !(control && controls_too)) {
            fwrite(at, 1, length, stream);
            at += length;
        } else {
            fprintf(stream, "\\x%02X", *at++);
        }
    }
}

void print_visibly(FILE *stream, const char *text)
{
    print_escaped(stream, text, true);
}

void print_as_utf8(FILE *stream, const char *text)
{
    print_escaped(stream, text, false);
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
    char offset[40] = "";
    char code[20] = "";
    if (report->offset >= 0) {
        snprintf(offset, sizeof offset, " (at byte %" PRId64 ")", report->offset);
    }
    if (report->code != 0) {
        snprintf(code, sizeof code, " [E%d]", report->code);
    }
    (report->status == TW_OK ? say_warning : say_error)(
        file, "%s%s%s%s%s", report->path, report->path[0] != '\0' ? ": " : "", report->message, offset, code);
}

void say_warning_of(void *file, const tw_error *warning)
{
    say_library(*(const char **)file, warning);
}

void *must_have(void *allocated)
{
    if (allocated == NULL) {
        say_error(NULL, "out of memory");
        exit(EXIT_BAD_INPUT);
    }
    return allocated;
}
