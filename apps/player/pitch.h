// Finding the pitch of one plucked string.
#ifndef TW_PLAYER_PITCH_H
#define TW_PLAYER_PITCH_H

#include <stddef.h>

/// How much audio it needs: ten periods of a bass's low B.
#define PITCH_SECONDS 0.35

enum { PITCH_HIGHEST_RATE = 18000 };

/// Returns the frequency of the first partial in Hz, even if that is too weak to hear, or 0 if there is no clear note.
/// `samples` are the latest PITCH_SECONDS, the oldest first.
double pitch_find(const float *samples, size_t count, double sample_rate);

#endif
