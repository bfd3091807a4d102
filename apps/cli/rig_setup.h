// Making rig files from the flags and a model or a rig, and rigs from those. Each function that can fail prints why.
//
//     rig_setup_open(&setup, "live", &options, operands);       once
//     tw_rig_file *sound = rig_setup_load(&setup, name);        for each model or rig, with the flags applied
//
// A list of what to play comes from file_list_add() with `to_play`.
#ifndef TW_CLI_RIG_SETUP_H
#define TW_CLI_RIG_SETUP_H

#include "cli/model/rig_files.h"
#include "cli/rig_options.h"

/// The options with their files loaded. It never changes once open, so any number of threads may use it.
typedef struct rig_setup {
    rig_options options;
    tw_rig_file *flags; ///< What the flags alone describe.
} rig_setup;

/// Checks the options of the command `called`, and loads the files that they name. `sources` are the models, rigs and
/// folders that are to be played. Returns an exit status. End it with rig_setup_close() whatever that is.
int rig_setup_open(rig_setup *opened, const char *called, const rig_options *options, operands sources);

void rig_setup_close(rig_setup *opened);

/// Loads `name`, which is a model, a rig file or TW_BUILT_IN_AMP, and lets the flags override it. All its slots are
/// read. It warns if a model lacks a level that is asked for. The caller frees the result, if it is not NULL.
tw_rig_file *rig_setup_load(const rig_setup *wanted, const char *name);

/// Does what --save-rig and --embed ask for, if anything. `name` is what `sound` was loaded from.
bool rig_setup_save(const rig_setup *wanted, const tw_rig_file *sound, const char *name, bool force);

/// What messages call a slot of the sound that was loaded from `name`. Returns NULL if the slot is empty.
const char *rig_setup_slot_name(const rig_setup *wanted, const tw_rig_file *sound, tw_file_slot slot, const char *name);

/// Makes a rig with no gear yet, for the audio of `source`, which may be NULL. The kernels of `format` are not used.
/// The caller frees it, if it is not NULL.
tw_rig *rig_setup_create_rig(const rig_setup *wanted, tw_rig_options format, const char *source);

/// Like tw_rig_file_update(), for the sound that was loaded from `name`.
bool rig_setup_apply(const rig_setup *wanted, const tw_rig_file *sound, const tw_rig_file *previous, const char *name,
                     tw_rig *rig);

#endif
