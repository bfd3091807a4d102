#include "player/gear.h"

#include <tonewright/info.h>

static const tw_model *model_in(const tw_rig_file *sound, tw_file_slot slot)
{
    const tw_slot_contents *contents = tw_rig_file_slot(sound, slot);
    return contents != NULL ? contents->model : NULL;
}

static tw_cabinet_options cabinet_in(const tw_rig_file *sound, tw_file_slot slot)
{
    const tw_slot_contents *contents = tw_rig_file_slot(sound, slot);
    tw_cabinet_options cabinet = TW_CABINET_OPTIONS_INIT;
    if (contents != NULL) {
        cabinet.samples = contents->cabinet.left;
        cabinet.right = contents->cabinet.right;
        cabinet.frames = contents->cabinet.frames;
        cabinet.sample_rate = contents->cabinet.sample_rate;
    }
    return cabinet;
}

gear gear_of(const tw_rig_file *sound, bool reduced)
{
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        tw_parameter_set(tw_parameter_at(i), NULL, &amp, tw_rig_file_get(sound, tw_parameter_at(i)));
    }
    amp.quality = reduced ? 0 : amp.quality;
    gear found = {{amp, amp}, {cabinet_in(sound, TW_SLOT_CABINET), cabinet_in(sound, TW_SLOT_B_CABINET)}};
    found.amps[0].model = model_in(sound, TW_SLOT_MODEL);
    found.amps[0].pedal = model_in(sound, TW_SLOT_PEDAL);
    found.amps[1].model = model_in(sound, TW_SLOT_B_MODEL);
    found.amps[1].pedal = model_in(sound, TW_SLOT_B_PEDAL);
    return found;
}

/// Identifies the size of `model` that plays at `quality`, by the quality at which the next size takes over.
static double size_at(const tw_model *model, double quality)
{
    tw_size_info size = TW_SIZE_INFO_INIT;
    tw_model_get_size(model, quality, &size, NULL);
    return size.next_quality;
}

static bool same_size(const tw_model *model, double quality, double other)
{
    return model == NULL || quality == other || size_at(model, quality) == size_at(model, other);
}

/// A crossfade doubles the work, which is not worth it for the same sound.
static bool sound_alike(const tw_amp_options *a, const tw_amp_options *b)
{
    const bool empty = a->model == NULL && a->pedal == NULL;
    return a->model == b->model && a->pedal == b->pedal && (empty || a->oversampling == b->oversampling) &&
           (a->pedal == NULL || a->pedal_off == b->pedal_off) && same_size(a->model, a->quality, b->quality) &&
           same_size(a->pedal, a->quality, b->quality);
}

tw_status gear_change(tw_rig *rig, const gear *current, const gear *wanted, const tw_controls *controls,
                      tw_error *error)
{
    tw_rig_changes changes = TW_RIG_CHANGES_INIT;
    const tw_amp_options **amps[] = {&changes.amp, &changes.b_amp};
    const tw_cabinet_options **cabinets[] = {&changes.cabinet, &changes.b_cabinet};
    bool differs = controls != NULL;
    for (size_t path = 0; path < PATH_COUNT; path++) {
        *amps[path] = sound_alike(&current->amps[path], &wanted->amps[path]) ? NULL : &wanted->amps[path];
        *cabinets[path] =
            current->cabinets[path].samples == wanted->cabinets[path].samples ? NULL : &wanted->cabinets[path];
        differs = differs || *amps[path] != NULL || *cabinets[path] != NULL;
    }
    changes.controls = controls;
    return differs ? tw_rig_change(rig, &changes, error) : TW_OK;
}
