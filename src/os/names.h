// How a path is spelled. On Windows, / and \ both separate its parts, and it may start with a drive or a server.
#ifndef TW_OS_NAMES_H
#define TW_OS_NAMES_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#if defined(_WIN32)
enum { TW_HAS_DRIVES = true };
#else
enum { TW_HAS_DRIVES = false };
#endif

static inline bool tw_is_separator(char character)
{
    return character == '/' || (TW_HAS_DRIVES && character == '\\');
}

/// Whether it starts with a letter and a colon, whatever that means on this system.
static inline bool tw_starts_with_drive(const char *path)
{
    return ((*path >= 'A' && *path <= 'Z') || (*path >= 'a' && *path <= 'z')) && path[1] == ':';
}

/// The length of the start that ties a path to one place: "/", "C:/" or "//server/share/". 0 for a relative path.
static inline size_t tw_root_length(const char *path)
{
    if (TW_HAS_DRIVES && tw_is_separator(path[0]) && tw_is_separator(path[1])) {
        size_t length = 2;
        for (int parts = 0; parts < 2 && path[length] != '\0'; length++) {
            parts += tw_is_separator(path[length]);
        }
        return length;
    }
    const size_t drive = TW_HAS_DRIVES && tw_starts_with_drive(path) ? 2 : 0;
    return drive + tw_is_separator(path[drive]);
}

/// What follows the root and the last separator.
static inline const char *tw_path_last_part(const char *path)
{
    const char *part = path + tw_root_length(path);
    for (const char *at = part; *at != '\0'; at++) {
        part = tw_is_separator(*at) ? at + 1 : part;
    }
    return part;
}

/// Takes off what a folder's name cannot end in here. For Windows that is dots and spaces.
static inline void tw_trim_folder_name(char *name)
{
    if (!TW_HAS_DRIVES) {
        return;
    }
    size_t length = strlen(name);
    while (length > 0 && (name[length - 1] == '.' || name[length - 1] == ' ')) {
        name[--length] = '\0';
    }
}

/// Makes each separator a slash, which every system understands.
static inline void tw_use_slashes(char *path)
{
    for (; *path != '\0'; path++) {
        if (tw_is_separator(*path)) {
            *path = '/';
        }
    }
}

#endif
