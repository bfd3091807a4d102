// Paths, and what they lead to. Each function that can fail prints why.
#ifndef TW_CLI_FILES_PATHS_H
#define TW_CLI_FILES_PATHS_H

#include <stdbool.h>

/// Whether it is "-".
bool is_standard_stream(const char *name);

bool is_folder(const char *path);

/// A link counts, even a broken one.
bool path_exists(const char *path);

/// What follows the last slash.
const char *last_part_of(const char *path);

/// Returns `folder/name` with `ending` added, which the caller frees. Ends the program if memory runs out.
char *join_path(const char *folder, const char *name, const char *ending);

/// Whether both exist and are one file. "-" is standard output.
bool is_same_file(const char *a, const char *b);

/// Fails if `name` is the same file as `input`. For either, "-" is the standard stream.
bool output_differs_from(const char *name, const char *input);

/// Like tw_real_path(), but the file and its last folders need not exist yet. The caller frees it.
char *resolve_path(const char *name);

/// Creates the folders that the file `path` is to go in.
bool make_folders_for(const char *path);

#endif
