// Files that are being written, and that are removed if a signal ends the program. Any thread may have its own.
#ifndef TW_CLI_TEMPORARY_H
#define TW_CLI_TEMPORARY_H

#include <limits.h>
#include <stdbool.h>

/// It must not move while its file exists.
typedef struct temporary {
    struct temporary *next;
    char path[PATH_MAX];
} temporary;

/// Creates a file in the folder of `target`, and returns its descriptor, or -1 with the reason in `errno`.
int temporary_create(temporary *own, const char *target);

/// Renames the file to `target`. Unless `backup` is NULL, what is there first moves to a name that is free, "TARGET~"
/// or else "TARGET~2" and so on, which is left in `backup`. A failure moves nothing, and leaves its reason in `errno`.
bool temporary_rename(const temporary *own, const char *target, char backup[PATH_MAX]);

/// Removes the file, unless it has been renamed.
void temporary_end(temporary *own, bool renamed);

/// Removes them all, for a program that is about to end. Threads that use any other function here then wait for ever.
void temporaries_abandon(void);

#endif
