// Finding, before a batch writes anything, the outputs that would replace one of its inputs or each other.
#ifndef TW_CLI_BATCH_CLASHES_H
#define TW_CLI_BATCH_CLASHES_H

#include "cli/files/folders.h"

typedef struct planned_output {
    char *path;
    const char *input; ///< The input that is this very file, under any name, or NULL.
    size_t first;      ///< The index of the first output that goes to this file, which may be its own.
    bool shared;       ///< Another output goes to this file.
} planned_output;

/// Takes each output's `path`, and fills in the rest. `inputs` ends with NULL.
void find_clashes(planned_output *outputs, size_t count, const file_list *const *inputs);

/// Like file_list_add() for each of `paths`, but a file that is named twice, or through a link too, is listed once.
bool list_each_model_once(file_list *list, char *const *paths, size_t count);

#endif
