// A copy of a rig's MIDI map that the audio thread can read while one other thread replaces it.
#ifndef TW_PLAYER_MIDI_MAP_H
#define TW_PLAYER_MIDI_MAP_H

#include <stdatomic.h>
#include <tonewright/rig_file.h>

/// Zero is empty.
typedef struct midi_map {
    atomic_uint version; ///< Odd while it is being replaced.
    struct {
        _Atomic(const tw_parameter *) parameter;
        _Atomic double from, to;
    } controllers[TW_MIDI_CONTROLLERS];
} midi_map;

void midi_map_copy(midi_map *self, const tw_rig_file *sound);

/// Returns false if the map was being replaced, because `*mapping` may then be a mixture of two.
bool midi_map_find(const midi_map *self, size_t controller, tw_midi_mapping *mapping);

#endif
