#include "common/listener.h"

#include "os/file.h"

#include <stdarg.h>
#include <stdio.h>

bool tell(listener to, tw_status status, const char *format, ...)
{
    tw_error report = {.status = status, .offset = -1};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report.message, sizeof report.message, format, arguments);
    va_end(arguments);
    to.hear(to.context, &report);
    return status == TW_OK;
}

bool tell_cannot_open(listener to)
{
    tw_error error;
    tw_fail_with_errno("open", &error);
    to.hear(to.context, &error);
    return false;
}
