// `convert --in-place`: editing the metadata of many models where they are, each in its own format.
#ifndef TW_CLI_MODEL_IN_PLACE_H
#define TW_CLI_MODEL_IN_PLACE_H

#include "cli/arguments.h"

/// Takes files and folders, and the edits of --set up to NULL. Prints a summary, and returns the exit status.
int edit_in_place(operands paths, const char *const *edits, size_t threads);

#endif
