// Writing a file so that a failure or an interruption leaves any earlier one as it was.
// Only one output may be open at a time. Each function that can fail prints why.
#ifndef TW_CLI_OUTPUT_H
#define TW_CLI_OUTPUT_H

#include <stdbool.h>

typedef struct output {
    const char *name;
    int descriptor;
    char *target; ///< What the temporary file becomes. NULL for a pipe or a device, which is written directly.
} output;

/// Fails if `name` is the same file as `input`. For either, "-" is the standard stream.
bool output_differs_from(const char *name, const char *input);

/// On success, end it with output_close().
bool output_open(output *opened, const char *name);

/// Puts the file in place if `complete`, and otherwise removes it. Returns true if it is in place.
bool output_close(output *opened, bool complete);

bool output_save_text(const char *name, const char *text);

#endif
