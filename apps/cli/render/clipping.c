#include "cli/render/clipping.h"

#include <math.h>

enum { FLAT_SAMPLES = 3 };

static const float NEAR_FULL_SCALE = 0.98F;

/// Over two samples, since the last step may be cut short. Rounding also flattens the top of a low note, but the rise
/// onto that is only a few 16-bit units.
static const float STEEP_RISE = 0.001F;

void find_clips(clip_finder *finder, const float *samples, size_t count)
{
    int loud = 0; // Most recordings never come near, and this loop is vectorised.
    for (size_t i = 0; i < count; i++) {
        loud |= fabsf(samples[i]) >= NEAR_FULL_SCALE;
    }
    for (size_t i = loud || count < 2 ? 0 : count - 2; i < count; i++) {
        if (!(fabsf(samples[i]) >= NEAR_FULL_SCALE)) {
            finder->flat = 0;
        } else if (samples[i] != finder->previous) {
            finder->flat = fabsf(samples[i] - finder->before_previous) > STEEP_RISE;
        } else if (finder->flat > 0 && ++finder->flat == FLAT_SAMPLES) {
            finder->flat = 0;
            finder->first_clip = finder->clips++ == 0 ? finder->frames + i : finder->first_clip;
        }
        finder->before_previous = finder->previous;
        finder->previous = samples[i];
    }
    finder->frames += count;
}
