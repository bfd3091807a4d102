// Saving a file so that a failure or an interruption leaves any earlier one as it was: it is written under a temporary
// name and then renamed. Any thread may save its own. A function that fails leaves the reason in `errno`.
#ifndef TW_COMMON_ATOMIC_FILE_H
#define TW_COMMON_ATOMIC_FILE_H

#include "os/path.h"

/// It must not move between opening and ending.
typedef struct atomic_file {
    struct atomic_file *next;
    char temporary[TW_PATH_SIZE];
    char target[TW_PATH_SIZE]; ///< What the temporary file becomes. "" for a pipe or a device, which is written
                               ///< directly.
} atomic_file;

/// Returns a descriptor for the caller to write, flush and close, or -1. A link stays, and the file that it names is
/// replaced, with the same permissions.
int atomic_file_open(atomic_file *file, const char *name);

/// If not, it is written directly, and needs neither of the next two calls.
static inline bool atomic_file_is_temporary(const atomic_file *file)
{
    return file->target[0] != '\0';
}

/// Renames the file to its target. Unless `backup` is NULL, what is there first moves to a name that is free, "TARGET~"
/// or else "TARGET~2" and so on, which is left in `backup`. A failure moves nothing.
bool atomic_file_commit(const atomic_file *file, char backup[TW_PATH_SIZE]);

/// Removes the temporary file, unless it was committed.
void atomic_file_end(atomic_file *file, bool committed);

/// Removes them all, for a program that is about to end, as after a fatal signal. Threads that use any other function
/// here then wait for ever.
void atomic_files_abandon(void);

#endif
