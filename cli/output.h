// Writing a file so that a failure or an interruption leaves any earlier one as it was.
// Any thread may write an output of its own. Each function that can fail prints why.
#ifndef TW_CLI_OUTPUT_H
#define TW_CLI_OUTPUT_H

#include "temporary.h"

#include <tonewright/common.h>

/// It must not move while it is open.
typedef struct output {
    const char *name; ///< For messages.
    int descriptor;
    char target[PATH_MAX]; ///< What the temporary file becomes. "" for a pipe or a device, which is written directly.
    temporary temporary;
} output;

/// "-" is standard output. A terminal is refused. On success, end it with output_close().
bool output_open(output *opened, const char *name);

bool output_write(output *opened, const void *data, size_t size);

/// Lets the system start on putting what has been written on the disk, so that closing a long file is quick.
void output_start_saving(const output *opened);

/// Puts the file in place if `complete`, and otherwise removes it. Returns true if it is in place.
bool output_close(output *opened, bool complete);

/// An output for one of the library's writers, opened only once there is something to put in it. Start it with its
/// name.
typedef struct lazy_output {
    const char *name;
    output file;
    bool open;
} lazy_output;

/// A tw_write_fn.
bool lazy_output_write(void *lazy, const void *data, size_t size);

/// Takes what the writer returned for the file `source`, prints its error, and closes. Returns the final status.
tw_status lazy_output_finish(lazy_output *lazy, const char *source, tw_status status, const tw_error *error);

#endif
