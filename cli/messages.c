#include "messages.h"

#include <inttypes.h>
#include <stdarg.h>

/// Returns the length of the UTF-8 character at `text`, or 0 if it is a control character or is malformed.
static size_t printable_length(const unsigned char *text)
{
    if (text[0] < 0x80) {
        return text[0] >= 0x20 && text[0] != 0x7F;
    }
    if (text[0] < 0xC2 || text[0] > 0xF4 || (text[0] == 0xC2 && text[1] < 0xA0)) {
        return 0;
    }
    const size_t length = 2U + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0U) != 0x80) {
            return 0;
        }
    }
    return length;
}

void print_visibly(FILE *stream, const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0';) {
        const size_t length = printable_length(at);
        if (length > 0) {
            fwrite(at, 1, length, stream);
            at += length;
        } else {
            fprintf(stream, "\\x%02X", *at++);
        }
    }
}

static void start_line(const char *file, const char *kind)
{
    fputs("tonewright: ", stderr);
    if (file != NULL) {
        print_visibly(stderr, file);
        fputs(": ", stderr);
    }
    fputs(kind, stderr);
}

__attribute__((format(printf, 3, 0))) static void say(const char *file, const char *kind, const char *format,
                                                      va_list arguments)
{
    char message[8192];
    vsnprintf(message, sizeof message, format, arguments);
    start_line(file, kind);
    print_visibly(stderr, message);
    fputc('\n', stderr);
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

void say_usage(const char *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(command, "", format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try \"tonewright %s --help\".\n", command);
}

void say_library(const char *file, const tw_error *report)
{
    start_line(file, report->status == TW_OK ? "warning: " : "");
    if (report->path[0] != '\0') {
        print_visibly(stderr, report->path);
        fputs(": ", stderr);
    }
    print_visibly(stderr, report->message);
    if (report->offset >= 0) {
        fprintf(stderr, " (at byte %" PRId64 ")", report->offset);
    }
    if (report->code != 0) {
        fprintf(stderr, " [E%d]", report->code);
    }
    fputc('\n', stderr);
}
