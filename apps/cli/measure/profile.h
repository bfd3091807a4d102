// The few figures that tell one model of a collection from another. Measuring them plays about 1.5 s of sound.
#ifndef TW_CLI_MEASURE_PROFILE_H
#define TW_CLI_MEASURE_PROFILE_H

#include "base/error.h"

#include <tonewright/model.h>

enum { PRINT_LEVELS = 3, PRINT_BANDS = 21 };

/// How one size of a model sounds, whatever its volume, delay and polarity.
typedef struct sound_print {
    /// In dB from their mean: each third of an octave from 80 Hz to 10 kHz, for quiet, medium and loud pink noise. So
    /// they hold both its tone and how it compresses. All are NaN if the model is silent or overflows.
    float bands[PRINT_LEVELS * PRINT_BANDS];
    float drive; ///< It hears fainter playing than the noise does. 0 if unknown.
    uint64_t weight_count;
} sound_print;

/// A figure is NaN where the model was silent or overflowed.
typedef struct model_profile {
    double loudness;          ///< In LUFS, as the rig's matched mode measures it.
    double drive, brightness; ///< See key_figures.h.
    double cpu_cost;          ///< See cpu_cost.h.
    bool has_cabinet;         ///< A guess, from how steeply the treble falls.
    sound_print print;
} model_profile;

/// A model that cannot be played at `quality`, or that would take many seconds, is an error.
tw_status measure_profile(const tw_model *model, double quality, const tw_warnings *warnings, model_profile *profile,
                          tw_error *error);
tw_status measure_print(const tw_model *model, double quality, sound_print *print, tw_error *error);

/// In dB: the RMS difference of the bands and a fifth of that in drive, added as powers. NaN if either has no sound.
/// Once it is known to be above `enough`, it may be given too low.
double print_distance(const sound_print *a, const sound_print *b, double enough);

#endif
