#include "os/windows/command_line.h"

#include <string.h>

static bool ends_argument(char character)
{
    return character == '\0' || character == ' ' || character == '\t';
}

/// People write "My amps\", and so does PowerShell's completion, though the backslash should escape the quote. No path
/// holds a quote, so only a KEY=VALUE, or text that already has one, can mean it that way.
static bool may_be_folder(const char *start, const char *end)
{
    return memchr(start, '=', (size_t)(end - start)) == NULL && memchr(start, '"', (size_t)(end - start)) == NULL;
}

bool tw_next_argument(const char **line, char *argument)
{
    const char *at = *line + strspn(*line, " \t");
    if (*at == '\0') {
        return false;
    }
    char *end = argument;
    for (bool quoted = false; quoted ? *at != '\0' : !ends_argument(*at);) {
        const size_t backslashes = strspn(at, "\\");
        if (at[backslashes] != '"') {
            *end++ = *at++;
            continue;
        }
        at += backslashes + 1;
        const bool ends_folder = backslashes == 1 && quoted && ends_argument(*at) && may_be_folder(argument, end);
        const size_t kept = ends_folder ? 1 : backslashes / 2;
        memset(end, '\\', kept);
        end += kept;
        if (backslashes % 2 == 1 && !ends_folder) {
            *end++ = '"';
        } else if (quoted && *at == '"') {
            *end++ = *at++;
        } else {
            quoted = !quoted;
        }
    }
    *end = '\0';
    *line = at;
    return true;
}
