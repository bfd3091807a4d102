// Rendering recordings through models and rigs, into files. Each function prints what goes wrong.
#ifndef TW_CLI_RENDER_RENDER_H
#define TW_CLI_RENDER_RENDER_H

#include "cli/files/audio_output.h"
#include "cli/rig_setup.h"
#include "os/thread.h"

#define RENDER_ORDER "tonewright render MODEL IN OUT"

typedef struct rendering {
    const rig_setup *setup;
    size_t block;
    size_t channel; ///< From 1, or 0 for all.
    size_t threads;
    bit_depth depth;
    bool tail, shows_progress;
    bool force; ///< Replaces outputs that exist, with no backup.
} rendering;

/// Fails if the output is one of `inputs`, or a file that a flag names.
bool render_spares_inputs(const rig_options *options, operands inputs, const char *out_name);

/// The rigs of the last recording, which are kept because making them can cost more than playing a short one. They
/// serve one `rendering`. Zero is none; end it with render_rigs_free().
typedef struct render_rigs {
    const char *model_name; ///< Its address tells one model from another.
    tw_rig_file *sound;     ///< What `rest` plays.
    tw_rig_options format;
    tw_rig *rest;
    tw_rig *amps[TW_MAX_THREADS];
} render_rigs;

void render_rigs_free(render_rigs *rigs);

/// Any number of threads may render at once, with the same sound too, but each needs `rigs` of its own.
bool render_file(const rendering *how, render_rigs *rigs, const tw_rig_file *sound, const char *model_name,
                 const char *in_name, const char *out_name);

typedef struct render_batch {
    operands models, takes; ///< Files or folders.
    const char *folder;
    const char *extension; ///< Of the outputs.
} render_batch;

/// Renders every take through every model into FOLDER/MODEL/TAKE, and prints a summary. Returns false if any failed.
bool render_all(const rendering *how, const render_batch *batch);

#endif
