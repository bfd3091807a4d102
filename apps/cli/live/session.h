// Playing through JACK until the user or the server ends it.
#ifndef TW_CLI_LIVE_SESSION_H
#define TW_CLI_LIVE_SESSION_H

#include "cli/files/folders.h"
#include "cli/rig_setup.h"

/// NULL and 0 mean that an option was not given.
typedef struct live_options {
    const char *name, *server, *loop;
    const char **inputs, **outputs, **controllers; ///< Each list of ports ends with NULL.
    size_t midi_channel;
    bool no_connect, verbose, auto_quality;
} live_options;

/// Saving a model as a rig puts that in its place in `files`. Returns an exit status, after printing what went wrong.
int live_play(const live_options *options, const rig_setup *wanted, file_list *files);

#endif
