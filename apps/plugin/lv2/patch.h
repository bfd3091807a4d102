// The file parameters as the host sees them: patch:Set and patch:Get come in, and patch:Set goes out.
#ifndef TW_PLUGIN_LV2_PATCH_H
#define TW_PLUGIN_LV2_PATCH_H

#include "plugin/lv2/uris.h"

#include <lv2/atom/forge.h>

typedef struct patch {
    const uris *ids;
    LV2_Atom_Forge forge;
    unsigned attempts[PLAYER_SLOT_COUNT]; ///< As of the last notice.
    bool state_changed;                   ///< The host is still to be told so.
    bool due[FILE_PARAMETER_COUNT];       ///< The host is still to be told its path.
} patch;

/// `self` must be zeroed, and `ids` must outlive it.
void patch_init(patch *self, const uris *ids, LV2_URID_Map *map);

// For the audio thread.

void patch_receive(patch *self, const LV2_Atom_Sequence *events, player *target);

/// Fills the output port `events`. What does not fit waits for a later call.
void patch_notify(patch *self, LV2_Atom_Sequence *events, const player_snapshot *latest, bool state_changed);

#endif
