// The parameters that keys adjust.
#ifndef TW_CLI_LIVE_KNOBS_H
#define TW_CLI_LIVE_KNOBS_H

#include "player/player.h"

/// Zero has the first one chosen.
typedef struct knobs {
    size_t chosen;
    char notice[64]; ///< What the last key did, such as "Bass 6.5".
    double noticed_at;
    bool edited; ///< Since the sound was loaded or saved.
} knobs;

/// Does nothing for a key that is not one of theirs.
void knobs_obey(knobs *panel, player *target, int key);

/// NULL once it has been shown for long enough.
const char *knobs_notice(const knobs *panel);

#endif
