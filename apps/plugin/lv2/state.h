// Saving and restoring, either of which may run while the rig plays. docs/live.md lists the keys, which are frozen.
#ifndef TW_PLUGIN_LV2_STATE_H
#define TW_PLUGIN_LV2_STATE_H

#include "plugin/lv2/gear.h"

#include <lv2/state/state.h>

LV2_State_Status state_save(gear *saved, const uris *ids, LV2_State_Store_Function store, LV2_State_Handle handle,
                            const LV2_Feature *const *features);

/// The new sound is ready when this returns, so it needs no worker. After a failure the sound goes on as it was.
LV2_State_Status state_restore(gear *restored, const uris *ids, LV2_State_Retrieve_Function retrieve,
                               LV2_State_Handle handle, const LV2_Feature *const *features);

#endif
