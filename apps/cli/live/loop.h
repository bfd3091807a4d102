// A dry take that plays round and round in place of the input. Each function that can fail prints why.
#ifndef TW_CLI_LIVE_LOOP_H
#define TW_CLI_LIVE_LOOP_H

#include <stdbool.h>
#include <stddef.h>

enum { LOOP_LONGEST_PERIOD = 65536 }; ///< JACK's own limit is 8192 frames.

/// Zero is none. End it with loop_close() whatever fails.
typedef struct loop {
    const char *path;
    float *recorded, *played; ///< At the file's rate, and at the server's.
    size_t recorded_frames, played_frames, position;
    unsigned recorded_rate;
} loop;

/// Reads the first channel.
bool loop_open(loop *take, const char *path);

/// Makes it ready to play, from its start. The audio thread must not be using it.
bool loop_set_rate(loop *take, unsigned rate);

/// Moves on by a period, and returns its samples, which stay the take's.
/// [audio thread]
const float *loop_play(loop *take, size_t frames);

void loop_close(loop *take);

#endif
