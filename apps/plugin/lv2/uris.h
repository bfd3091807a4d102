// The plugin's URIs, which are frozen, and the numbers that the host gives to them and to the standard ones.
#ifndef TW_PLUGIN_LV2_URIS_H
#define TW_PLUGIN_LV2_URIS_H

#include "player/player.h"

#include <lv2/urid/urid.h>

#define URI_PREFIX "urn:tonewright:"
#define MONO_URI URI_PREFIX "mono"
#define STEREO_URI URI_PREFIX "stereo"

/// A name for a file, in messages and presets.
typedef struct file_parameter {
    LV2_URID uri;
    player_slot slot;
} file_parameter;

enum {
    /// Path a's cabinet has two: `speaker`, which the bundle lists, and `cabinet`, which the first release did.
    FILE_PARAMETER_COUNT = PLAYER_SLOT_COUNT + 1,
    /// Path a's, which have keys of their own in a state.
    KEYED_SLOT_COUNT = PLAYER_CABINET + 1
};

typedef struct uris {
    LV2_URID atom_bool, atom_chunk, atom_float, atom_int, atom_path, atom_urid;
    LV2_URID patch_get, patch_set, patch_property, patch_value;
    LV2_URID midi_event, state_changed;
    file_parameter parameters[FILE_PARAMETER_COUNT];
    LV2_URID file[KEYED_SLOT_COUNT]; ///< The keys that paths are saved under.
    LV2_URID data[KEYED_SLOT_COUNT], has[KEYED_SLOT_COUNT];
    LV2_URID state_version, cabinet_rate, quality, oversampling, pedal_on, rig, anchors;
} uris;

uris uris_map(const LV2_URID_Map *map);

#endif
