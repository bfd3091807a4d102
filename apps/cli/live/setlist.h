// The models that can be played, and which one does. A model that fails is reported, and the sound goes on.
#ifndef TW_CLI_LIVE_SETLIST_H
#define TW_CLI_LIVE_SETLIST_H

#include "cli/files/folders.h"
#include "cli/rig_setup.h"

/// Start it with `wanted` and `files`, and end it with setlist_close().
typedef struct setlist {
    const rig_setup *wanted;
    const file_list *files;
    size_t current;
    tw_rig_file *sound; ///< NULL until one has loaded.
} setlist;

/// Makes a rig that has the cabinet, and the current model or at first the earliest that plays. The caller frees it,
/// if it is not NULL.
tw_rig *setlist_create_rig(setlist *list, double sample_rate);

bool setlist_choose(setlist *list, tw_rig *rig, size_t index);

/// Goes to the nearest model that plays, round the ends of the list. Returns whether the model changed.
bool setlist_step(setlist *list, tw_rig *rig, bool forwards);

void setlist_close(setlist *list);

#endif
