#include "plugin/lv2/uris.h"

#include <lv2/atom/atom.h>
#include <lv2/midi/midi.h>
#include <lv2/patch/patch.h>
#include <lv2/state/state.h>

static LV2_URID number_of(const LV2_URID_Map *map, const char *uri)
{
    return map->map(map->handle, uri);
}

uris uris_map(const LV2_URID_Map *map)
{
    return (uris){
        .atom_bool = number_of(map, LV2_ATOM__Bool),
        .atom_chunk = number_of(map, LV2_ATOM__Chunk),
        .atom_float = number_of(map, LV2_ATOM__Float),
        .atom_int = number_of(map, LV2_ATOM__Int),
        .atom_path = number_of(map, LV2_ATOM__Path),
        .atom_urid = number_of(map, LV2_ATOM__URID),
        .patch_get = number_of(map, LV2_PATCH__Get),
        .patch_set = number_of(map, LV2_PATCH__Set),
        .patch_property = number_of(map, LV2_PATCH__property),
        .patch_value = number_of(map, LV2_PATCH__value),
        .midi_event = number_of(map, LV2_MIDI__MidiEvent),
        .state_changed = number_of(map, LV2_STATE__StateChanged),
        .parameters = {{number_of(map, URI_PREFIX "model"), PLAYER_MODEL},
                       {number_of(map, URI_PREFIX "pedal"), PLAYER_PEDAL},
                       {number_of(map, URI_PREFIX "speaker"), PLAYER_CABINET},
                       {number_of(map, URI_PREFIX "cabinet"), PLAYER_CABINET},
                       {number_of(map, URI_PREFIX "modelB"), PLAYER_B_MODEL},
                       {number_of(map, URI_PREFIX "pedalB"), PLAYER_B_PEDAL},
                       {number_of(map, URI_PREFIX "speakerB"), PLAYER_B_CABINET}},
        .file[PLAYER_MODEL] = number_of(map, URI_PREFIX "model"),
        .file[PLAYER_PEDAL] = number_of(map, URI_PREFIX "pedal"),
        .file[PLAYER_CABINET] = number_of(map, URI_PREFIX "cabinet"),
        .data[PLAYER_MODEL] = number_of(map, URI_PREFIX "modelData"),
        .data[PLAYER_PEDAL] = number_of(map, URI_PREFIX "pedalData"),
        .data[PLAYER_CABINET] = number_of(map, URI_PREFIX "cabinetData"),
        .has[PLAYER_MODEL] = number_of(map, URI_PREFIX "hasModel"),
        .has[PLAYER_PEDAL] = number_of(map, URI_PREFIX "hasPedal"),
        .has[PLAYER_CABINET] = number_of(map, URI_PREFIX "hasCabinet"),
        .state_version = number_of(map, URI_PREFIX "stateVersion"),
        .cabinet_rate = number_of(map, URI_PREFIX "cabinetRate"),
        .quality = number_of(map, URI_PREFIX "quality"),
        .oversampling = number_of(map, URI_PREFIX "oversampling"),
        .pedal_on = number_of(map, URI_PREFIX "pedalOn"),
        .rig = number_of(map, URI_PREFIX "rig"),
        .anchors = number_of(map, URI_PREFIX "anchors"),
    };
}
