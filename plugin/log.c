#include "log.h"

#include <inttypes.h>

enum { LONGEST_PART = 1024, ESCAPE_LENGTH = 4 };

/// The second kind is U+0080 to U+009F in UTF-8.
static size_t control_length(const unsigned char *at)
{
    if (at[0] < 0x20 || at[0] == 0x7F) {
        return 1;
    }
    return at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0 ? 2 : 0;
}

static void make_visible(const char *text, char visible[LONGEST_PART])
{
    size_t length = 0;
    size_t to_escape = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0' && length + ESCAPE_LENGTH < LONGEST_PART;
         at++) {
        to_escape = to_escape > 1 ? to_escape - 1 : control_length(at);
        length += (size_t)snprintf(visible + length, ESCAPE_LENGTH + 1, to_escape > 0 ? "\\x%02X" : "%c", *at);
    }
    visible[length] = '\0';
}

static void write_line(reporter to, bool is_error, const char *message)
{
    char subject[LONGEST_PART];
    char text[LONGEST_PART];
    make_visible(to.subject, subject);
    make_visible(message, text);
    (is_error ? lv2_log_error : lv2_log_warning)(to.logger, "Tonewright: %s: %s\n", subject, text);
}

void log_error(reporter to, const char *format, ...)
{
    char message[LONGEST_PART];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    write_line(to, true, message);
}

void log_warning(reporter to, const char *message)
{
    write_line(to, false, message);
}

static void write_report(reporter to, const tw_error *report)
{
    char offset[40] = "";
    char code[16] = "";
    if (report->offset >= 0) {
        snprintf(offset, sizeof offset, " (at byte %" PRId64 ")", report->offset);
    }
    if (report->code != 0) {
        snprintf(code, sizeof code, " [E%d]", report->code);
    }
    char message[LONGEST_PART];
    snprintf(message, sizeof message, "%s%s%s%s%s", report->path, report->path[0] != '\0' ? ": " : "", report->message,
             offset, code);
    write_line(to, report->status != TW_OK, message);
}

bool log_unless_ok(reporter to, tw_status status, const tw_error *error)
{
    if (status != TW_OK) {
        write_report(to, error);
    }
    return status == TW_OK;
}

void log_library(void *context, const tw_error *report)
{
    write_report(*(const reporter *)context, report);
}
