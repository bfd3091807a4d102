// Lining up what a model played with a recording of the real amp, however far apart they start.
#ifndef TW_CLI_SCORE_ALIGN_H
#define TW_CLI_SCORE_ALIGN_H

#include "cli/score/take.h"

typedef struct delay {
    long frames;     ///< By which the real recording is late.
    double fraction; ///< Of a frame, to add to that: from -0.5 to 0.5.
} delay;

/// Both have one rate. It finds the delay at which `played`, at any gain and polarity, best accounts for `real`.
delay find_delay(take played, take real);

/// The frames of the real recording that `played` also has at that delay.
typedef struct overlap {
    size_t first, frames;
} overlap;

overlap overlap_of(take played, take real, long frames_late);

/// Returns `played` at each frame of `shared`. The caller frees its samples.
take delayed_copy(take played, delay by, overlap shared);

#endif
