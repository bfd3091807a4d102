#include "common/listener.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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
    char reason[128] = "unknown error";
    strerror_r(errno, reason, sizeof reason);
    return tell(to, TW_ERR_IO, "cannot open the file: %s", reason);
}
