#include "plugin/lv2/log.h"

#include "common/text.h"

enum { LONGEST_SUBJECT = 2048, LONGEST_MESSAGE = 1024 };

static void write_line(reporter to, bool is_error, const char *message)
{
    char subject[LONGEST_SUBJECT];
    char text[LONGEST_MESSAGE];
    make_visible(to.subject, subject, sizeof subject);
    make_visible(message, text, sizeof text);
    (is_error ? lv2_log_error : lv2_log_warning)(to.logger, "Tonewright: %s: %s\n", subject, text);
}

void log_error(reporter to, const char *format, ...)
{
    char message[LONGEST_MESSAGE];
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
    char message[ERROR_TEXT_SIZE];
    describe_error(report, message);
    write_line(to, report->status != TW_OK, message);
}

bool log_unless_ok(reporter to, tw_status status, const tw_error *error)
{
    if (status != TW_OK) {
        write_report(to, error);
    }
    return status == TW_OK;
}

void log_player(void *logger, const char *subject, const tw_error *report)
{
    write_report((reporter){logger, subject}, report);
}
