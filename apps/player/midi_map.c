#include "player/midi_map.h"

void midi_map_copy(midi_map *self, const tw_rig_file *sound)
{
    self->version++;
    for (size_t i = 0; i < TW_MIDI_CONTROLLERS; i++) {
        const tw_midi_mapping mapping = tw_rig_file_get_midi(sound, i);
        self->controllers[i].parameter = mapping.parameter;
        self->controllers[i].from = mapping.from;
        self->controllers[i].to = mapping.to;
    }
    self->version++;
}

bool midi_map_find(const midi_map *self, size_t controller, tw_midi_mapping *mapping)
{
    const unsigned version = self->version;
    mapping->parameter = self->controllers[controller].parameter;
    mapping->from = self->controllers[controller].from;
    mapping->to = self->controllers[controller].to;
    return version % 2 == 0 && version == self->version;
}
