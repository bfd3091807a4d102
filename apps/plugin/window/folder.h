// The subfolders of one folder, and its files of one kind, sorted as a person would and filtered by typing.
#ifndef TW_PLUGIN_WINDOW_FOLDER_H
#define TW_PLUGIN_WINDOW_FOLDER_H

#include "os/path.h"

#include <stddef.h>
#include <wchar.h>

/// The folder above all others. On Windows it lists the drives.
#define COMPUTER "/"

typedef enum file_kind { FILES_MODELS, FILES_CABINETS, FILES_RIGS } file_kind;

typedef struct folder_entry {
    char *name;
    wchar_t *key; ///< The name as it is shown, in lower case.
    bool is_folder;
} folder_entry;

/// A zeroed one is empty.
typedef struct folder {
    char path[TW_PATH_SIZE];
    folder_entry *entries; ///< Folders come first, and "Amp 2" before "Amp 10". Hidden files are left out.
    size_t count;
    size_t *matches; ///< The indexes of the entries that pass the filter.
    size_t match_count;
} folder;

/// `path` must be absolute. A failure leaves the list as it was, and the reason in `errno`.
bool folder_read(folder *self, const char *path, file_kind kind);
void folder_release(folder *self);

/// Keeps the entries whose names hold every word of `words`, in any order and either case.
void folder_filter(folder *self, const char *words);

/// Finds the file after (1) or before (-1) `path` in its folder, going round at the ends. `path` need not exist.
bool neighbouring_file(const char *path, file_kind kind, int direction, char neighbour[TW_PATH_SIZE]);

bool is_file_of_kind(const char *name, file_kind kind);

const char *last_name_in(const char *path);
void parent_of(const char *path, char parent[TW_PATH_SIZE]);
bool join_path(const char *parent, const char *name, char path[TW_PATH_SIZE]);

#endif
