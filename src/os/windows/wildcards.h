// Expanding * and ? in a program's arguments, which the shells of Windows leave to it.
#ifndef TW_OS_WINDOWS_WILDCARDS_H
#define TW_OS_WINDOWS_WILDCARDS_H

#include <stdbool.h>
#include <stddef.h>

/// Start it zeroed. It owns its strings, and once it has one, NULL follows the last.
typedef struct tw_argument_list {
    char **items;
    size_t count, capacity;
    bool failed; ///< Memory ran out.
} tw_argument_list;

void tw_add_argument(tw_argument_list *list, const char *argument);

/// Adds the paths that match, in order, or `argument` itself if none does. Case is ignored. As in a POSIX shell, any
/// part of a path may have wildcards, and a name that starts with a dot needs one in the pattern.
void tw_add_expanded(tw_argument_list *list, const char *argument);

#endif
