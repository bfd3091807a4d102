// How the window's binary reaches the plugin's player, through LV2's instance access and data access.
#ifndef TW_PLUGIN_LV2_UI_H
#define TW_PLUGIN_LV2_UI_H

#include "plugin/lv2/uris.h"

#include <lv2/core/lv2.h>

#define PLAYER_ACCESS_URI URI_PREFIX "playerAccess"

/// Each binary has its own copy of the player's code, so they must be of one version. An upgrade while a host is
/// running can leave them different.
typedef struct player_access {
    unsigned version[3];
    player *(*player_of)(LV2_Handle instance);
} player_access;

// clang-format off
#define PLAYER_ACCESS_VERSION {TW_VERSION_MAJOR, TW_VERSION_MINOR, TW_VERSION_PATCH}
// clang-format on

#endif
