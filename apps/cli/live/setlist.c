#include "cli/live/setlist.h"

bool setlist_choose(setlist *list, tw_rig *rig, size_t index)
{
    const char *path = list->files->paths[index];
    tw_rig_file *sound = rig_setup_load(list->wanted, path);
    if (sound == NULL || !rig_setup_apply(list->wanted, sound, list->sound, path, rig)) {
        tw_rig_file_free(sound);
        return false;
    }
    tw_rig_file_free(list->sound);
    list->sound = sound;
    list->current = index;
    return true;
}

bool setlist_step(setlist *list, tw_rig *rig, bool forwards)
{
    const size_t count = list->files->count;
    bool changed = false;
    for (size_t distance = 1; !changed && distance < count; distance++) {
        changed = setlist_choose(list, rig, (list->current + (forwards ? distance : count - distance)) % count);
    }
    return changed;
}

static bool fit_amp(setlist *list, tw_rig *rig)
{
    if (list->sound != NULL) {
        return rig_setup_apply(list->wanted, list->sound, NULL, list->files->paths[list->current], rig);
    }
    return setlist_choose(list, rig, 0) || setlist_step(list, rig, true);
}

tw_rig *setlist_create_rig(setlist *list, double sample_rate)
{
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.sample_rate = sample_rate;
    tw_rig *rig = rig_setup_create_rig(list->wanted, format, "JACK");
    if (rig == NULL || !fit_amp(list, rig)) {
        tw_rig_free(rig);
        return NULL;
    }
    tw_rig_reset(rig); // Its latency is then known before it plays.
    return rig;
}

void setlist_close(setlist *list)
{
    tw_rig_file_free(list->sound);
    list->sound = NULL;
}
