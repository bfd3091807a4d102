// The official plugin's bass, middle and treble.
//
// Each band has the response of an Audio EQ Cookbook biquad, but is built as a trapezoidal state-variable filter. That
// form stays smooth while its coefficients glide, and exact at 150 Hz even when the rate is 384 kHz.
#ifndef TW_RIG_TONE_H
#define TW_RIG_TONE_H

#include "rig/format.h"
#include "rig/ramp.h"

enum { TW_TONE_BANDS = 3, TW_TONE_COEFFICIENTS = 5 };

typedef struct tw_tone {
    double rate;
    bool flat; ///< The knobs are, though the coefficients may still be on their way.
    tw_ramp coefficients[TW_TONE_BANDS][TW_TONE_COEFFICIENTS];
    size_t gliding; ///< Frames until all of them rest.
    size_t channels;
    struct tw_tone_state *states;
} tw_tone;

/// Returns false if memory ran out.
bool tw_tone_init(tw_tone *tone, tw_arena *arena, const tw_rig_format *format);

void tw_tone_set_controls(tw_tone *tone, const tw_controls *controls, size_t glide);

void tw_tone_reset(tw_tone *tone);

/// Starts as if it had always heard `level`, which is one frame, and becomes its output.
void tw_tone_settle(tw_tone *tone, tw_audio level);

void tw_tone_process(tw_tone *tone, tw_audio audio, size_t frames);

#endif
