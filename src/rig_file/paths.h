// Turning the paths in a rig file into paths to open, and back.
#ifndef TW_RIG_FILE_PATHS_H
#define TW_RIG_FILE_PATHS_H

#include "os/file.h"
#include "os/names.h"

/// Whether it is absolute in a way that this system has no use for, once its backslashes are slashes: with a drive or a
/// server here, or with neither on Windows.
bool tw_path_is_from_another_system(const char *path);

/// Finds the absolute folder of the file at `path`, past any link to the file. Gives "" for a pipe.
tw_status tw_path_folder_of(const char *path, char folder[TW_PATH_SIZE], tw_error *error);

/// Starts `rest`, if it is relative, from `folder`, unless that is "". The result has slashes.
tw_status tw_path_join(const char *folder, const char *rest, char joined[TW_PATH_SIZE], tw_error *error);

/// Names `path` from `folder`, or gives it as an absolute path if that is NULL. The file need not exist.
tw_status tw_path_from(const char *folder, const char *path, char named[TW_PATH_SIZE], tw_error *error);

#endif
