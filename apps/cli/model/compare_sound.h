// Comparing two models by playing them.
#ifndef TW_CLI_MODEL_COMPARE_SOUND_H
#define TW_CLI_MODEL_COMPARE_SOUND_H

#include <tonewright/model.h>

/// The steps by which the NAM trainer judges an error-to-signal ratio (ESR). Each holds below its value.
#define ESR_HARD_TO_HEAR 0.01
#define ESR_CLOSE 0.035
#define ESR_SIMILAR 0.1
#define ESR_RECOGNISABLE 0.3

typedef struct sound_difference {
    double esr;            ///< The energy of the difference over that of `a`'s output.
    double gain;           ///< By which `b` is louder; negative if it is inverted.
    double esr_after_gain; ///< Without DC, and with `b` brought to the level and polarity that fit best.
} sound_difference;

/// Plays a fixed test signal through both models at `quality`. Different channel counts give TW_ERR_UNSUPPORTED, and
/// any failure leaves NaN.
tw_status compare_sound(const tw_model *a, const tw_model *b, double quality, sound_difference *found, tw_error *error);

#endif
