// Bringing a stage in beside another signal, or taking it out, with no click.
//
// A stage that starts in the middle of a note would hear a step, and could echo it later. So first its input fades in,
// unheard, and only then its output. Going out is the same in reverse, and it can turn round at any point.
#ifndef TW_RIG_CROSSFADE_H
#define TW_RIG_CROSSFADE_H

#include "rig/audio.h"

typedef struct tw_crossfade {
    size_t lead_in, length; ///< Frames of the input's fade, and of both together.
    size_t position;        ///< From 0, which is out, to `length`.
    bool wanted;            ///< Whether it is heading in.
} tw_crossfade;

/// Starts fully in.
tw_crossfade tw_crossfade_at_rate(size_t rate);

/// Starts again from fully out, and heads in.
static inline void tw_crossfade_restart(tw_crossfade *fade)
{
    fade->position = 0;
    fade->wanted = true;
}

/// Jumps to where it is heading.
static inline void tw_crossfade_finish(tw_crossfade *fade)
{
    fade->position = fade->wanted ? fade->length : 0;
}

static inline bool tw_crossfade_is_in(const tw_crossfade *fade)
{
    return fade->wanted && fade->position == fade->length;
}

/// Then the stage need not play.
static inline bool tw_crossfade_is_out(const tw_crossfade *fade)
{
    return !fade->wanted && fade->position == 0;
}

/// Moves on without mixing.
void tw_crossfade_skip(tw_crossfade *fade, size_t frames);

/// Fades the stage's input.
void tw_crossfade_feed(const tw_crossfade *fade, tw_audio input, size_t frames);

/// Mixes `other` into the stage's `output`, and moves on.
void tw_crossfade_mix(tw_crossfade *fade, tw_audio other, tw_audio output, size_t frames);

#endif
