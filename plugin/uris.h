// The plugin's URIs, which are frozen, and the numbers that the host gives to them and to the standard ones.
#ifndef TW_PLUGIN_URIS_H
#define TW_PLUGIN_URIS_H

#include <lv2/urid/urid.h>

#define URI_PREFIX "urn:tonewright:"

/// The plugin's file parameters.
typedef enum role { ROLE_MODEL, ROLE_PEDAL, ROLE_CABINET, ROLE_COUNT } role;

typedef struct uris {
    LV2_URID atom_bool, atom_chunk, atom_float, atom_int, atom_path, atom_urid;
    LV2_URID patch_get, patch_set, patch_property, patch_value;
    LV2_URID state_changed;
    LV2_URID file[ROLE_COUNT]; ///< The parameters, which are also the keys of their paths in the state.
    LV2_URID data[ROLE_COUNT], has[ROLE_COUNT];
    LV2_URID state_version, cabinet_rate, quality, oversampling, pedal_on;
} uris;

uris uris_map(const LV2_URID_Map *map);

#endif
