// A model with its plan and engines, as every command that plays one sets it up.
#ifndef TW_CLI_PLAYER_H
#define TW_CLI_PLAYER_H

#include "models.h"

enum { ASSUMED_RATE = 48000, LARGEST_BLOCK = 1 << 20 };

#define QUALITY_HELP "  --quality Q     from 0 (cheapest) to 1 (best, the default), for a model with several sizes\n"
#define KERNELS_HELP "  --kernels NAME  auto (the default), avx2, sse2, neon or portable\n"

typedef struct player_options {
    tw_plan_options plan;
    loading loading;
} player_options;

/// Start it as zero, and end it with player_close() whatever fails.
typedef struct player {
    const char *name; ///< For messages.
    tw_model *model;
    tw_plan *plan;
    tw_engine **engines;
    size_t engine_count;
} player;

// These return an exit status, and print what went wrong.

/// Loads the file `name`, or the model in `text` if that is not NULL, and makes its plan.
int player_open(player *opened, const char *name, const char *text, const player_options *options);

int player_start(player *opened, size_t engine_count);

void player_close(player *opened);

/// The rate that the model states, or else the one that it was most likely made for.
double player_rate(const player *opened);

/// Plays `frames` frames through one engine, `block` at a time. Returns the seconds that took.
double player_play(const player *opened, size_t engine, const float *in, float *out, size_t frames, size_t block);

/// Seconds from some fixed moment.
double seconds_now(void);

#endif
