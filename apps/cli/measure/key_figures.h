// Drive and brightness, as a model's report and a survey both give them. Neither depends on the model's volume.
#ifndef TW_CLI_MEASURE_KEY_FIGURES_H
#define TW_CLI_MEASURE_KEY_FIGURES_H

#include "cli/measure/test_bench.h"

enum { MEASURE_SOFT, MEASURE_MEDIUM, MEASURE_HARD, MEASURE_TOUCHES };
enum { MEASURE_NOTE_HZ = 220, MEASURE_LOWEST_LEVEL = -60 };

/// Where a guitar and its speaker have nearly all of their energy.
enum { GUITAR_LOWEST_HZ = 100, GUITAR_HIGHEST_HZ = 5000 };

/// Multiply-adds for all the tones of one model: some seconds of one core.
#define MEASURE_USUAL_WORK 2e11

/// The input level of each "touch": the three strengths of playing, soft, medium and hard.
extern const double measure_touch_levels[MEASURE_TOUCHES];

/// In dB: how much less than the input the note's output rises, from the lowest level to hard.
double measure_drive(test_bench *bench);

/// In Hz: the spectral centroid that a low A's sawtooth has at the medium touch.
double measure_brightness(test_bench *bench);

#endif
