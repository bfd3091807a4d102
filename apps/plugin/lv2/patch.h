// The file parameters as the host sees them: patch:Set and patch:Get come in, and patch:Set goes out.
#ifndef TW_PLUGIN_LV2_PATCH_H
#define TW_PLUGIN_LV2_PATCH_H

#include "plugin/lv2/jobs.h"

#include <lv2/atom/forge.h>

typedef struct patch {
    const uris *ids;
    LV2_Atom_Forge forge;
    change_counts seen;
    bool due[PARAMETER_COUNT]; ///< The host is still to be told its path.
} patch;

/// `self` must be zeroed, and `ids` must outlive it.
void patch_init(patch *self, const uris *ids, LV2_URID_Map *map);

// For the audio thread.

void patch_receive(patch *self, const LV2_Atom_Sequence *events, jobs *requests);

/// Fills the output port `events`. What does not fit waits for a later call.
void patch_notify(patch *self, LV2_Atom_Sequence *events, const loaded_files *latest);

#endif
