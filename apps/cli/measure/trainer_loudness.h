// The loudness that a model's metadata states, by which players normalise it.
#ifndef TW_CLI_MEASURE_TRAINER_LOUDNESS_H
#define TW_CLI_MEASURE_TRAINER_LOUDNESS_H

#include "base/error.h"

#include <tonewright/model.h>

/// As the NAM trainer defines it: the RMS in dB of the output, DC and all, for 48000 samples of pink noise at -15 dB.
/// The trainer has a recording of such noise, and this makes its own. Silence and overflow are errors.
tw_status measure_trainer_loudness(const tw_model *model, double quality, double *loudness, tw_error *error);

#endif
