// The handle, its parameters and its MIDI map.
#include "rig_file/rig_file.h"

#include <stdlib.h>

static tw_status copy(const tw_rig_file *original, tw_rig_file **file, tw_error *error)
{
    if (file != NULL) {
        *file = NULL;
    }
    if (original == NULL || file == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the rig file and the place for it must not be NULL");
    }
    *file = malloc(sizeof **file);
    if (*file == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    **file = *original;
    for (tw_file_slot slot = 0; slot <= TW_SLOT_B_CABINET; slot++) {
        (*file)->slots[slot] = NULL;
        tw_rig_file_copy_slot(*file, slot, original);
    }
    return TW_OK;
}

tw_status tw_rig_file_copy(const tw_rig_file *original, tw_rig_file **file, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(copy(original, file, &found), &found, error);
}

tw_status tw_rig_file_create(tw_rig_file **file, tw_error *error)
{
    const tw_rig_file empty = {.controls = TW_CONTROLS_INIT, .amp = TW_AMP_OPTIONS_INIT};
    return tw_rig_file_copy(&empty, file, error);
}

void tw_rig_file_free(tw_rig_file *file)
{
    for (tw_file_slot slot = 0; file != NULL && slot <= TW_SLOT_B_CABINET; slot++) {
        tw_rig_file_empty_slot(file, slot);
    }
    free(file);
}

double tw_rig_file_get(const tw_rig_file *file, const tw_parameter *parameter)
{
    return tw_parameter_get(parameter, &file->controls, &file->amp);
}

void tw_rig_file_set(tw_rig_file *file, const tw_parameter *parameter, double value)
{
    tw_parameter_set(parameter, &file->controls, &file->amp, value);
}

tw_status tw_parameter_check(const tw_parameter *parameter, double value, tw_error *error)
{
    if (parameter->kind == TW_KIND_NUMBER) {
        return value >= parameter->range.minimum && value <= parameter->range.maximum
                   ? TW_OK
                   : TW_FAIL(error, TW_ERR_INVALID, "is %.15g, but must be from %g to %g", value,
                             parameter->range.minimum, parameter->range.maximum);
    }
    bool allowed = parameter->kind == TW_KIND_SWITCH && (value == 0 || value == 1);
    for (const tw_choice *choice = parameter->choices; choice->id != NULL; choice++) {
        allowed = allowed || choice->value == value;
    }
    return allowed ? TW_OK : TW_FAIL(error, TW_ERR_INVALID, "is %.15g, which %s does not take", value, parameter->id);
}

tw_midi_mapping tw_rig_file_get_midi(const tw_rig_file *file, size_t controller)
{
    return controller < TW_MIDI_CONTROLLERS ? file->midi[controller] : (tw_midi_mapping){0};
}

static tw_status set_midi(tw_rig_file *file, size_t controller, tw_midi_mapping mapping, tw_error *error)
{
    enum { BANK_SELECT = 0, BANK_SELECT_FINE = 32 };
    if (file == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the rig file must not be NULL");
    }
    const bool selects_bank = controller == BANK_SELECT || controller == BANK_SELECT_FINE;
    if (controller >= TW_MIDI_CONTROLLERS || (selects_bank && mapping.parameter != NULL)) {
        return TW_FAIL(error, TW_ERR_INVALID,
                       "a controller is a number from 1 to %d, but not %d, which selects banks as %d does",
                       TW_MIDI_CONTROLLERS - 1, BANK_SELECT_FINE, BANK_SELECT);
    }
    if (mapping.parameter != NULL) {
        TW_TRY_IN(tw_parameter_check(mapping.parameter, mapping.from, error), error, "from");
        TW_TRY_IN(tw_parameter_check(mapping.parameter, mapping.to, error), error, "to");
    }
    file->midi[controller] = mapping;
    return TW_OK;
}

tw_status tw_rig_file_set_midi(tw_rig_file *file, size_t controller, tw_midi_mapping mapping, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(set_midi(file, controller, mapping, &found), &found, error);
}
