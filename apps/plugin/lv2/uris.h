// The plugin's URIs, which are frozen, and the numbers that the host gives to them and to the standard ones.
#ifndef TW_PLUGIN_LV2_URIS_H
#define TW_PLUGIN_LV2_URIS_H

#include <lv2/urid/urid.h>

#define URI_PREFIX "urn:tonewright:"

/// The plugin's files.
typedef enum role { ROLE_MODEL, ROLE_PEDAL, ROLE_CABINET, ROLE_COUNT } role;

/// A name for a file, in messages and presets.
typedef struct parameter {
    LV2_URID uri;
    role kind;
} parameter;

/// The cabinet has two: `speaker`, which the bundle lists, and `cabinet`, which the first release did.
enum { PARAMETER_COUNT = ROLE_COUNT + 1 };

typedef struct uris {
    LV2_URID atom_bool, atom_chunk, atom_float, atom_int, atom_path, atom_urid;
    LV2_URID patch_get, patch_set, patch_property, patch_value;
    LV2_URID state_changed;
    parameter parameters[PARAMETER_COUNT];
    LV2_URID file[ROLE_COUNT]; ///< The keys that paths are saved under.
    LV2_URID data[ROLE_COUNT], has[ROLE_COUNT];
    LV2_URID state_version, cabinet_rate, quality, oversampling, pedal_on;
} uris;

uris uris_map(const LV2_URID_Map *map);

#endif
