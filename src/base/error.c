#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tw_error_set(tw_error *error, tw_status status, int code, int64_t offset, const char *format, ...)
{
    *error = (tw_error){.status = status, .code = code, .offset = offset};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void tw_error_prefix_path(tw_error *error, const char *format, ...)
{
    char path[sizeof error->path];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);

    const size_t used = strlen(path);
    const char *separator = error->path[0] == '\0' || error->path[0] == '[' ? "" : ".";
    if (snprintf(path + used, sizeof path - used, "%s%s", separator, error->path) >= 0) {
        memcpy(error->path, path, strlen(path) + 1);
    }
}

void tw_warn(const tw_warnings *warnings, int64_t offset, const char *format, ...)
{
    if (warnings->function == NULL) {
        return;
    }
    tw_error warning = {.status = TW_OK, .offset = offset};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    warnings->function(warnings->context, &warning);
}

tw_status tw_error_deliver(tw_status status, const tw_error *found, tw_error *callers)
{
    if (callers != NULL) {
        *callers = status == TW_OK ? (tw_error){.offset = TW_NO_OFFSET} : *found;
    }
    return status;
}
