// A command's output: standard output, or a file that is saved atomically. So that a mistyped command destroys nothing,
// an earlier file that is not our own work is kept as a backup.
// Any thread may write an output of its own. Each function that can fail prints why.
#ifndef TW_CLI_FILES_OUTPUT_H
#define TW_CLI_FILES_OUTPUT_H

#include "common/atomic_file.h"

#include <tonewright/model.h>

typedef struct destination {
    const char *name;       ///< "-" is standard output.
    bool force;             ///< Keeps no backup.
    const tw_model *source; ///< If a model is being written. An earlier file with its weights needs no backup.
} destination;

/// It must not move while it is open.
typedef struct output {
    const char *name; ///< For messages.
    destination to;
    int descriptor;
    atomic_file file;
} output;

/// A terminal is refused. On success, end it with output_close().
bool output_open(output *opened, destination to);

bool output_write(output *opened, const void *data, size_t size);

/// Lets the system start on putting what has been written on the disk, so that closing a long file is quick.
void output_start_saving(const output *opened);

/// Puts the file in place if `complete`, and otherwise removes it. Returns true if it is in place.
bool output_close(output *opened, bool complete);

/// An output for one of the library's writers. It is opened at the first write, so initialise only its destination.
typedef struct lazy_output {
    destination to;
    output file;
    bool open;
} lazy_output;

/// A tw_write_fn.
bool lazy_output_write(void *lazy, const void *data, size_t size);

/// Takes what the writer returned for the file `source`, prints its error, and closes. Returns the final status.
tw_status lazy_output_finish(lazy_output *lazy, const char *source, tw_status status, const tw_error *error);

#endif
