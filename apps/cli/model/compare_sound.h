// Comparing two models by playing them.
#ifndef TW_CLI_MODEL_COMPARE_SOUND_H
#define TW_CLI_MODEL_COMPARE_SOUND_H

#include <tonewright/model.h>

/// Plays a fixed test signal through both models at `quality`, and sets `*esr` to the error-to-signal ratio: the energy
/// of the difference over that of `a`'s output. Different channel counts give TW_ERR_UNSUPPORTED.
tw_status compare_sound(const tw_model *a, const tw_model *b, double quality, double *esr, tw_error *error);

#endif
