#include "plugin/lv2/patch.h"

#include "plugin/lv2/archive.h"

#include <lv2/atom/util.h>

void patch_init(patch *self, const uris *ids, LV2_URID_Map *map)
{
    self->ids = ids;
    lv2_atom_forge_init(&self->forge, map);
}

static bool names(const patch *self, const LV2_Atom *property, LV2_URID uri)
{
    return property != NULL && property->type == self->ids->atom_urid && ((const LV2_Atom_URID *)property)->body == uri;
}

static void receive_message(patch *self, const LV2_Atom_Object *message, player *target)
{
    const uris *ids = self->ids;
    const LV2_Atom *property = NULL;
    const LV2_Atom *value = NULL;
    lv2_atom_object_get(message, ids->patch_property, &property, ids->patch_value, &value, 0);
    const bool sets_path = message->body.otype == ids->patch_set && value != NULL && value->type == ids->atom_path;
    for (size_t i = 0; i < FILE_PARAMETER_COUNT; i++) {
        const bool named = names(self, property, ids->parameters[i].uri);
        if (sets_path && named) {
            host_path path;
            copy_host_path(&path, (const char *)(value + 1), value->size);
            player_request_file(target, ids->parameters[i].slot, path.text);
        } else if (message->body.otype == ids->patch_get && (property == NULL || named)) {
            self->due[i] = true;
        }
    }
}

void patch_receive(patch *self, const LV2_Atom_Sequence *events, player *target)
{
    for (const LV2_Atom_Event *event = lv2_atom_sequence_begin(&events->body);
         !lv2_atom_sequence_is_end(&events->body, events->atom.size, event); event = lv2_atom_sequence_next(event)) {
        if (lv2_atom_forge_is_object_type(&self->forge, event->body.type)) {
            receive_message(self, (const LV2_Atom_Object *)&event->body, target);
        }
    }
}

/// The forge would leave half an event if it ran out of room, so that is checked first.
static bool begin_event(patch *self, LV2_Atom_Forge_Frame *frame, LV2_URID type, size_t properties_size)
{
    LV2_Atom_Forge *forge = &self->forge;
    return sizeof(LV2_Atom_Event) + sizeof(LV2_Atom_Object_Body) + properties_size <= forge->size - forge->offset &&
           lv2_atom_forge_frame_time(forge, 0) != 0 && lv2_atom_forge_object(forge, frame, 0, type) != 0;
}

static bool tell_path(patch *self, LV2_URID uri, const char *path)
{
    const uint32_t length = (uint32_t)strlen(path);
    const size_t size =
        2 * sizeof(LV2_Atom_Property_Body) + lv2_atom_pad_size(sizeof(LV2_URID)) + lv2_atom_pad_size(length + 1);
    LV2_Atom_Forge_Frame frame;
    if (!begin_event(self, &frame, self->ids->patch_set, size)) {
        return false;
    }
    lv2_atom_forge_key(&self->forge, self->ids->patch_property);
    lv2_atom_forge_urid(&self->forge, uri);
    lv2_atom_forge_key(&self->forge, self->ids->patch_value);
    lv2_atom_forge_path(&self->forge, path, length);
    lv2_atom_forge_pop(&self->forge, &frame);
    return true;
}

void patch_notify(patch *self, LV2_Atom_Sequence *events, const player_snapshot *latest, bool state_changed)
{
    self->state_changed = self->state_changed || state_changed;
    // Hosts differ in whether the size that they offer counts the header, so it is taken to.
    lv2_atom_forge_set_buffer(&self->forge, (uint8_t *)events, events->atom.size);
    LV2_Atom_Forge_Frame sequence;
    if (lv2_atom_forge_sequence_head(&self->forge, &sequence, 0) == 0) {
        return;
    }
    for (size_t i = 0; i < FILE_PARAMETER_COUNT; i++) {
        const file_parameter each = self->ids->parameters[i];
        if (self->due[i] || self->attempts[each.slot] != latest->files[each.slot].attempts) {
            self->due[i] = !tell_path(self, each.uri, latest->files[each.slot].path);
        }
    }
    for (size_t slot = 0; slot < PLAYER_SLOT_COUNT; slot++) {
        self->attempts[slot] = latest->files[slot].attempts;
    }
    // The host may have saved between asking for a file and its loading.
    LV2_Atom_Forge_Frame change;
    if (self->state_changed && begin_event(self, &change, self->ids->state_changed, 0)) {
        lv2_atom_forge_pop(&self->forge, &change);
        self->state_changed = false;
    }
    lv2_atom_forge_pop(&self->forge, &sequence);
}
