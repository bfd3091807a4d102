// Playing a rig file.
#include "rig_file/rig_file.h"

#include <string.h>

/// What a tw_rig_changes points to.
typedef struct gear {
    tw_amp_options amp, b_amp;
    tw_cabinet_options cabinet, b_cabinet;
} gear;

static tw_slot_contents contents_of(const tw_rig_file *file, tw_file_slot slot)
{
    const tw_slot_contents *contents = tw_rig_file_slot(file, slot);
    return contents != NULL ? *contents : (tw_slot_contents){0};
}

static tw_amp_options amp_of(const tw_rig_file *file, tw_file_slot model, tw_file_slot pedal)
{
    tw_amp_options amp = file->amp;
    amp.model = contents_of(file, model).model;
    amp.pedal = contents_of(file, pedal).model;
    return amp;
}

static tw_cabinet_options cabinet_of(const tw_rig_file *file, tw_file_slot slot)
{
    const tw_impulse_response response = contents_of(file, slot).cabinet;
    tw_cabinet_options cabinet = TW_CABINET_OPTIONS_INIT;
    if (response.left != NULL) {
        cabinet.samples = response.left;
        cabinet.right = response.right;
        cabinet.frames = response.frames;
        cabinet.sample_rate = response.sample_rate;
    }
    return cabinet;
}

static tw_rig_changes describe(const tw_rig_file *file, gear *all)
{
    *all = (gear){amp_of(file, TW_SLOT_MODEL, TW_SLOT_PEDAL), amp_of(file, TW_SLOT_B_MODEL, TW_SLOT_B_PEDAL),
                  cabinet_of(file, TW_SLOT_CABINET), cabinet_of(file, TW_SLOT_B_CABINET)};
    tw_rig_changes changes = TW_RIG_CHANGES_INIT;
    changes.amp = &all->amp;
    changes.b_amp = &all->b_amp;
    changes.cabinet = &all->cabinet;
    changes.b_cabinet = &all->b_cabinet;
    changes.controls = &file->controls;
    return changes;
}

size_t tw_rig_file_wanted_outputs(const tw_rig_file *file, size_t channels)
{
    gear all;
    const tw_rig_changes changes = describe(file, &all);
    return tw_rig_wanted_outputs(&changes, channels);
}

/// The rig names the member of tw_rig_changes that is at fault. The caller knows only the slots.
static void blame_slot(const tw_rig_file *file, tw_error *error)
{
    const bool in_b = strncmp(error->path, "b_", 2) == 0;
    tw_file_slot slot = in_b ? TW_SLOT_B_CABINET : TW_SLOT_CABINET;
    if (strstr(error->path, "amp") != NULL) {
        const tw_file_slot model = in_b ? TW_SLOT_B_MODEL : TW_SLOT_MODEL;
        const tw_file_slot pedal = in_b ? TW_SLOT_B_PEDAL : TW_SLOT_PEDAL;
        slot = file->slots[model] != NULL ? model : pedal;
    } else if (strstr(error->path, "cabinet") == NULL) {
        return;
    }
    error->path[0] = '\0';
    tw_error_prefix_path(error, "files.%s", tw_file_slot_id(slot));
}

static bool is_same_amp(const tw_amp_options *a, const tw_amp_options *b)
{
    bool same = a->model == b->model && a->pedal == b->pedal;
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        same = same && tw_parameter_get(tw_parameter_at(i), NULL, a) == tw_parameter_get(tw_parameter_at(i), NULL, b);
    }
    return same;
}

static void keep_shared_gear(tw_rig_changes *changes, const tw_rig_file *previous)
{
    gear old;
    describe(previous, &old);
    changes->amp = is_same_amp(changes->amp, &old.amp) ? NULL : changes->amp;
    changes->b_amp = is_same_amp(changes->b_amp, &old.b_amp) ? NULL : changes->b_amp;
    changes->cabinet = changes->cabinet->samples == old.cabinet.samples ? NULL : changes->cabinet;
    changes->b_cabinet = changes->b_cabinet->samples == old.b_cabinet.samples ? NULL : changes->b_cabinet;
}

static tw_status apply(const tw_rig_file *file, const tw_rig_file *previous, tw_rig *rig, tw_error *error)
{
    if (file == NULL || rig == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the rig file and the rig must not be NULL");
    }
    for (tw_file_slot slot = 0; slot <= TW_SLOT_B_CABINET; slot++) {
        TW_TRY(tw_rig_file_check_read(file, slot, error));
    }
    gear all;
    tw_rig_changes changes = describe(file, &all);
    if (previous != NULL) {
        keep_shared_gear(&changes, previous);
    }
    const tw_status status = tw_rig_change(rig, &changes, error);
    if (status != TW_OK) {
        blame_slot(file, error);
    }
    return status;
}

tw_status tw_rig_file_update(const tw_rig_file *file, const tw_rig_file *previous, tw_rig *rig, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(apply(file, previous, rig, &found), &found, error);
}

tw_status tw_rig_file_apply(const tw_rig_file *file, tw_rig *rig, tw_error *error)
{
    return tw_rig_file_update(file, NULL, rig, error);
}
