#include "base/error.h"

#include "base/cpu.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// Text is formatted with this much more room than it gets, so that any cut is made later, between whole characters.
enum { LONGEST_CHARACTER = 4 };

/// Copies as many whole characters as fit. Control characters and broken UTF-8 are written as \xNN.
static void copy_visibly(const char *text, char *visible, size_t size)
{
    size_t used = 0;
    for (tw_bytes rest = {(const uint8_t *)text, strlen(text)}; rest.size > 0;) {
        const tw_escaped next = tw_escape_next(&rest, TW_ESCAPE_CONTROLS_TOO);
        if (used + next.size >= size) {
            break;
        }
        memcpy(visible + used, next.text, next.size);
        used += next.size;
    }
    visible[used] = '\0';
}

/// The printf of a microcontroller's newlib prints %zu as "zu", and then takes each later argument for another. There a
/// size is an unsigned int, so this returns the format with %u instead, in `room`. Formats are far shorter than that.
static const char *without_z(const char *format, char *room, size_t size)
{
    size_t used = 0;
    for (char before = '\0'; *format != '\0' && used + 1 < size; before = *format++) {
        if (before != '%' || *format != 'z') {
            room[used++] = *format;
        }
    }
    room[used] = '\0';
    return room;
}

TW_VPRINTF(3) static void format_visibly(char *visible, size_t size, const char *format, va_list arguments)
{
    char text[sizeof((tw_error){0}).message + LONGEST_CHARACTER];
    vsnprintf(text, sizeof text, TW_MICROCONTROLLER ? without_z(format, visible, size) : format, arguments);
    copy_visibly(text, visible, size);
}

void tw_error_set(tw_error *error, tw_status status, int code, int64_t offset, const char *format, ...)
{
    *error = (tw_error){.status = status, .code = code, .offset = offset};
    va_list arguments;
    va_start(arguments, format);
    format_visibly(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void tw_error_prefix_path(tw_error *error, const char *format, ...)
{
    char step[sizeof error->path];
    va_list arguments;
    va_start(arguments, format);
    format_visibly(step, sizeof step, format, arguments);
    va_end(arguments);

    char path[2 * sizeof error->path];
    snprintf(path, sizeof path, "%s%s%s", step, error->path[0] == '\0' || error->path[0] == '[' ? "" : ".",
             error->path);
    copy_visibly(path, error->path, sizeof error->path);
}

void tw_warn(const tw_warnings *warnings, int64_t offset, const char *format, ...)
{
    if (warnings->function == NULL) {
        return;
    }
    tw_error warning = {.status = TW_OK, .offset = offset};
    va_list arguments;
    va_start(arguments, format);
    format_visibly(warning.message, sizeof warning.message, format, arguments);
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
