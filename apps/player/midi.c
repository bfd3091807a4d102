// MIDI messages, and learning a controller.
#include "player/internal.h"

#include <math.h>

enum { KIND_BITS = 0xF0, CONTROL_CHANGE = 0xB0, PROGRAM_CHANGE = 0xC0 };
enum { BANK_HIGH = 0, BANK_LOW = 32, DATA_VALUES = 128, LARGEST_DATA = 127, LEAST_ON = 64 };

static tw_midi_mapping default_mapping(size_t controller)
{
    if (controller == PLAYER_BYPASS_CONTROLLER || controller == PLAYER_PEDAL_CONTROLLER) {
        const size_t index = controller == PLAYER_BYPASS_CONTROLLER ? TW_PARAMETER_BYPASS : TW_PARAMETER_PEDAL_ON;
        return (tw_midi_mapping){tw_parameter_at(index), 0, 1};
    }
    return (tw_midi_mapping){0};
}

static double value_at(tw_midi_mapping mapping, int position)
{
    if (mapping.parameter->kind == TW_KIND_SWITCH) {
        return position >= LEAST_ON ? mapping.to : mapping.from;
    }
    return mapping.from + (mapping.to - mapping.from) * position / LARGEST_DATA;
}

static bool can_be_mapped(size_t controller)
{
    return controller < TW_MIDI_CONTROLLERS && controller != BANK_HIGH && controller != BANK_LOW;
}

bool player_find_mapping(const player *self, size_t controller, tw_midi_mapping *mapping)
{
    if (!can_be_mapped(controller) || !midi_map_find(&self->map, controller, mapping)) {
        return false;
    }
    *mapping = mapping->parameter != NULL ? *mapping : default_mapping(controller);
    return true;
}

bool player_offer_controller(player *self, size_t controller)
{
    if (self->learning == PLAYER_NONE || !can_be_mapped(controller)) {
        return false;
    }
    atomic_compare_exchange_strong(&self->learned, &(int){PLAYER_NONE}, (int)controller);
    return true;
}

static void move_controller(player *self, size_t controller, int position)
{
    tw_midi_mapping mapping;
    if (!player_find_mapping(self, controller, &mapping)) {
        return;
    }
    if (mapping.parameter != NULL) {
        if (store_value(self, mapping.parameter, value_at(mapping, position))) {
            self->changed_parameters |= (uint64_t)1 << mapping.parameter->index;
        }
    } else if (controller == PLAYER_VOLUME_CONTROLLER) {
        self->volume_db = 40 * log10(fmax(position, 0.1) / LARGEST_DATA); // General MIDI's curve.
        self->controls_changed = true;
    }
}

int player_midi(player *self, const uint8_t *message, size_t size)
{
    playing *audio = &self->audio;
    if (size < 2 || message[1] > LARGEST_DATA) {
        return PLAYER_NONE;
    }
    const int kind = message[0] & KIND_BITS;
    if (kind == PROGRAM_CHANGE) {
        // Many foot controllers count their banks in the high byte alone.
        const int bank = audio->bank_low == 0 ? audio->bank_high : audio->bank_high * DATA_VALUES + audio->bank_low;
        return bank * DATA_VALUES + message[1];
    }
    if (kind != CONTROL_CHANGE || size < 3 || message[1] >= TW_MIDI_CONTROLLERS || message[2] > LARGEST_DATA) {
        return PLAYER_NONE;
    }
    if (message[1] == BANK_HIGH || message[1] == BANK_LOW) {
        *(message[1] == BANK_HIGH ? &audio->bank_high : &audio->bank_low) = message[2];
    } else if (!player_offer_controller(self, message[1])) {
        move_controller(self, message[1], message[2]);
    }
    return PLAYER_NONE;
}

void player_learn(player *self, int parameter)
{
    self->learned = PLAYER_NONE;
    self->learning = parameter >= 0 && (size_t)parameter < parameter_count() ? parameter : PLAYER_NONE;
    self->revision++;
}

int player_learning(const player *self)
{
    return self->learning;
}

int player_controller_of(const player *self, size_t parameter)
{
    const tw_parameter *wanted = tw_parameter_at(parameter);
    for (int controller = 0; wanted != NULL && controller < TW_MIDI_CONTROLLERS; controller++) {
        if (self->map.controllers[controller].parameter == wanted) {
            return controller;
        }
    }
    return PLAYER_NONE;
}

/// Makes `controller`, which may be PLAYER_NONE, the parameter's only one.
static void map_parameter(player *self, const tw_parameter *parameter, int controller)
{
    for (size_t i = 0; i < TW_MIDI_CONTROLLERS; i++) {
        if ((int)i == controller) {
            // A plugin's range leaves out the extremes of gain, and also the choices that came after its release.
            const tw_range *range = parameter->kind == TW_KIND_NUMBER ? &parameter->plugin_range : &parameter->range;
            tw_rig_file_set_midi(self->sound, i, (tw_midi_mapping){parameter, range->minimum, range->maximum}, NULL);
        } else if (tw_rig_file_get_midi(self->sound, i).parameter == parameter) {
            tw_rig_file_set_midi(self->sound, i, (tw_midi_mapping){0}, NULL);
        }
    }
    midi_map_copy(&self->map, self->sound);
    note_edit(self);
}

void finish_learning(player *self)
{
    const int controller = self->learned;
    int parameter = self->learning;
    if (controller == PLAYER_NONE) {
        return;
    }
    if (parameter != PLAYER_NONE) {
        map_parameter(self, tw_parameter_at((size_t)parameter), controller);
        atomic_compare_exchange_strong(&self->learning, &parameter, PLAYER_NONE);
    }
    self->learned = PLAYER_NONE;
    self->revision++;
}

void player_forget_controller(player *self, size_t parameter)
{
    tw_mutex_lock(&self->work_lock);
    if (player_controller_of(self, parameter) != PLAYER_NONE) {
        map_parameter(self, tw_parameter_at(parameter), PLAYER_NONE);
    }
    tw_mutex_unlock(&self->work_lock);
}
