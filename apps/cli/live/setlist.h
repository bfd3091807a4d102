// The rigs and models that can be played, and which one does. One that fails is reported, and the sound goes on.
#ifndef TW_CLI_LIVE_SETLIST_H
#define TW_CLI_LIVE_SETLIST_H

#include "cli/files/folders.h"
#include "cli/rig_setup.h"
#include "player/player.h"

/// Start it with `wanted` and `files`.
typedef struct setlist {
    const rig_setup *wanted;
    file_list *files;
    size_t current;
    bool is_stereo; ///< Some sound in it is.
} setlist;

/// Plays the earliest that can be, and sets `is_stereo`.
bool setlist_begin(setlist *list, player *target);

bool setlist_choose(setlist *list, player *target, size_t index);

/// Goes to the nearest that plays, round the ends of the list. Returns whether the sound changed.
bool setlist_step(setlist *list, player *target, bool forwards);

/// Saves the sound over the current rig, which is kept as a backup, or as a new rig beside the current model, whose
/// place it takes. It prints where.
bool setlist_save(setlist *list, player *source);

#endif
