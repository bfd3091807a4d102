// Loading and saving rig files, for every command. Each function that can fail prints why, under the rig's `name`.
#ifndef TW_CLI_MODEL_RIG_FILES_H
#define TW_CLI_MODEL_RIG_FILES_H

#include "cli/model/models.h"

/// The files that it names are not read yet. The caller frees the result, if it is not NULL.
tw_rig_file *load_rig_file(const char *name, loading how);

bool read_rig_slots(tw_rig_file *file, const char *name, loading how);

/// Whether it can be played at all, going by one recording at 48 kHz.
bool rig_file_plays(const tw_rig_file *file, const char *name);

/// Fails if the output is one of the files that the rig names.
bool output_spares_rig(const char *out_name, const tw_rig_file *file);

bool save_rig_file(const tw_rig_file *file, destination to, bool embed);

/// Returns NULL if the slot is empty or holds a cabinet.
const tw_model *model_in(const tw_rig_file *file, tw_file_slot slot);

#endif
