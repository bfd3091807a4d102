#include "common/text.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *make_visible(const char *text, char *visible, size_t capacity)
{
    tw_bytes rest = {(const uint8_t *)text, strnlen(text, capacity)};
    size_t used = 0;
    while (rest.size > 0 && used + sizeof((tw_escaped){0}).text <= capacity) {
        const tw_escaped next = tw_escape_next(&rest, TW_ESCAPE_CONTROLS_TOO);
        memcpy(visible + used, next.text, next.size);
        used += next.size;
    }
    visible[used] = '\0';
    return (const char *)rest.data;
}

void describe_error(const tw_error *error, char text[ERROR_TEXT_SIZE])
{
    char offset[32] = "";
    char code[16] = "";
    if (error->offset >= 0) {
        snprintf(offset, sizeof offset, " (at byte %" PRId64 ")", error->offset);
    }
    if (error->code != 0) {
        snprintf(code, sizeof code, " [E%d]", error->code);
    }
    snprintf(text, ERROR_TEXT_SIZE, "%s%s%s%s%s", error->path, error->path[0] != '\0' ? ": " : "", error->message,
             offset, code);
}
