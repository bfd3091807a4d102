// A model with no rig around it, ready to play: its plan and one engine. For a rig, see rig_options.h.
#ifndef TW_CLI_MODEL_BARE_MODEL_H
#define TW_CLI_MODEL_BARE_MODEL_H

#include <tonewright/engine.h>

enum { LARGEST_BLOCK = 1 << 20 };

typedef struct player {
    tw_plan *plan;
    tw_engine *engine;
} player;

/// `kernels` may be NULL. End it with player_close() whatever fails.
tw_status player_open(player *opened, const tw_model *model, double quality, const char *kernels, tw_error *error);

void player_close(player *opened);

#endif
