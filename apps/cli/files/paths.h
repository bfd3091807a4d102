// Paths, and what they lead to. Each function that can fail prints why.
#ifndef TW_CLI_PATHS_H
#define TW_CLI_PATHS_H

#include <limits.h>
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

/// Finds the file that writing to `name` would replace or create: a link stays, and the file that it names is written,
/// though that does not exist yet. It prints nothing, and leaves the reason for a failure in `errno`. The links must
/// not go round in a ring.
bool follow_links(const char *name, char target[PATH_MAX]);

/// Like realpath(), for a file whose last folders may not exist yet either. The caller frees it.
char *resolve_path(const char *name);

/// Creates the folders that the file `path` is to go in.
bool make_folders_for(const char *path);

#endif
