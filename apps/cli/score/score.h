// How close what a model played is to a recording of the real amp. An ESR (error-to-signal ratio) is the energy of the
// difference over that of the real recording.
#ifndef TW_CLI_SCORE_SCORE_H
#define TW_CLI_SCORE_SCORE_H

#include "cli/score/align.h"

enum { SCORE_BANDS = 6, SCORE_SHORTEST_FRAMES = 2048 };

/// Its figures are NaN if it is above the recordings' range, or silent.
typedef struct band_score {
    const char *name;
    double low_hz, high_hz;
    double share; ///< Of the real recording's energy.
    double esr;
    double level_db; ///< By which the model is louder.
} band_score;

typedef struct score {
    bool related; ///< Whether they are one performance. If not, the rest is only the best that chance gave.
    delay late;
    double gain; ///< By which the real recording is louder; negative if it is inverted.
    double esr;
    double esr_before_gain;  ///< With only the delay and the polarity matched.
    double esr_after_filter; ///< Roughly, what no equaliser or cabinet after the model could mend.
    band_score bands[SCORE_BANDS];
    take difference; ///< Real minus model, where both have sound to compare. The owner frees its samples.
} score;

/// Both have one rate, and at least SCORE_SHORTEST_FRAMES. They lose their DC, which a recording does not keep.
score score_takes(take *played, take *real);

#endif
