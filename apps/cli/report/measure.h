// Measuring a model by playing steady sines through it. Nothing here knows how the results are drawn.
// Levels and NaN are as in test_bench.h.
#ifndef TW_CLI_REPORT_MEASURE_H
#define TW_CLI_REPORT_MEASURE_H

#include "cli/measure/key_figures.h"

enum { MEASURE_MOST_POINTS = 161, MEASURE_HARMONICS = 12, MEASURE_BREAKUP_PERCENT = 5 };

typedef struct curve {
    size_t count;
    double x[MEASURE_MOST_POINTS], y[MEASURE_MOST_POINTS];
} curve;

/// Every input channel gets the same sine, and the first output channel is measured.
typedef struct measurements {
    double rate;                     ///< The model's, or the assumed one if it has none.
    double note_hz;                  ///< The nearest to MEASURE_NOTE_HZ that fills a transform with whole cycles.
    curve response[MEASURE_TOUCHES]; ///< Hz, and the gain in dB of the sine's own frequency.
    curve matched[MEASURE_TOUCHES];  ///< The same, each moved so that its mean power from 100 Hz to 5 kHz is 0 dB.
    double drive, brightness;        ///< See key_figures.h.

    // The remaining members are measured at the note's frequency.
    curve output;      ///< Input level, and the level of the whole output without its DC.
    curve compression; ///< The same, moved so that it is 0 dB at the hard touch.
    curve distortion;  ///< Input level, and the RMS of the harmonics up to 20 kHz in percent of the fundamental's.
    curve harmonics;   ///< At the hard touch: a harmonic's number from 1, and its level in dB from the fundamental's.
    curve clean;       ///< At the soft touch: two cycles of the input from 0 to 2, and the output scaled to peak at 1.
    curve driven;      ///< The same at the hard touch.
    double clean_gain; ///< In dB, at the soft touch.
    double driven_distortion; ///< In percent, at the hard touch.
    double breakup;           ///< The last input level at which the distortion rises through MEASURE_BREAKUP_PERCENT.
    bool breaks_up_at_once;   ///< It is above that at every level, and `breakup` is the lowest that is played.
} measurements;

/// Plays fewer tones if all would take more than `most_work` multiply-adds, and warns of that and of whatever else
/// makes the results incomplete. A model that cannot be played at `quality`, or that is still too costly, is an error.
tw_status measure_model(const tw_model *model, double quality, double most_work, const tw_warnings *warnings,
                        measurements *result, tw_error *error);

#endif
