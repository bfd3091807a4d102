// Saving and restoring, either of which may run while the plugin plays. docs/plugin.md lists its frozen keys.
// Path a's files keep the keys of the first release, so that it can still open a project that needs no more. The rest
// of the sound is a rig file under one key.
#ifndef TW_PLUGIN_LV2_STATE_H
#define TW_PLUGIN_LV2_STATE_H

#include "plugin/lv2/archive.h"
#include "plugin/lv2/log.h"
#include "plugin/lv2/ports.h"

/// It rises only when an older plugin would get the sound wrong. A key that can be ignored needs no new version.
enum { FIRST_STATE_VERSION = 1, RIG_STATE_VERSION = 2 };

/// What a state is saved from, or restored to.
typedef struct state_owner {
    player *player;
    ports *ports;
    LV2_Log_Logger *logger;
} state_owner;

LV2_State_Status state_save(state_owner owner, archive *host);

/// The new sound is ready when this returns, so it needs no worker. After a failure the sound goes on as it was.
LV2_State_Status state_restore(state_owner owner, archive *host);

#endif
