// Lists of files, and the models under a folder. Each function that can fail prints why.
#ifndef TW_CLI_FILES_FOLDERS_H
#define TW_CLI_FILES_FOLDERS_H

#include <stdbool.h>
#include <stddef.h>

/// Zero is an empty list.
typedef struct file_list {
    char **paths;
    size_t count, capacity;
    bool with_banks;    ///< A folder gives its .nofs and .svpk files too.
    bool with_rigs;     ///< A folder gives its .rig files too.
    bool to_play;       ///< The same, but not the models that those rigs name, which are parts of them.
    bool of_recordings; ///< A folder gives its audio files, other than renders, and not its models.
    bool has_archives;  ///< Set if the last folder that was added holds a .zip file.
    size_t renders;     ///< How many were passed over in the last folder that was added.
} file_list;

/// Before file version 0.5, a model was a folder with config.json and weights.npy. If `path` is such a folder with no
/// other model in it, or one of those two files, this prints what to do about it and returns true.
bool refuse_old_model(const char *path);

/// Whether it is a folder, other than one that is itself an old model.
bool is_folder_to_search(const char *path);

/// Adds `path`, or if it is a folder to search, each .nam and .namb under it, in order of name. Hidden files, links to
/// folders and the folder `skipped` (which may be NULL) are passed over. Returns false if some folder could not be read
/// or if there is no model; what was found is still added.
bool file_list_add(file_list *list, const char *path, const char *skipped);

void file_list_free(file_list *list);

#endif
