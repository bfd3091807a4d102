// Finding where a recording was clipped: peaks near full scale whose tops are cut flat.
#ifndef TW_CLI_RENDER_CLIPPING_H
#define TW_CLI_RENDER_CLIPPING_H

#include <stddef.h>
#include <stdint.h>

/// For one channel. It starts as zero.
typedef struct clip_finder {
    uint64_t clips;
    uint64_t first_clip; ///< Its frame.
    uint64_t frames;
    float previous, before_previous;
    unsigned flat; ///< Equal samples in a row since a steep rise, or 0.
} clip_finder;

/// Takes the next samples. The result does not depend on how they are divided.
void find_clips(clip_finder *finder, const float *samples, size_t count);

#endif
