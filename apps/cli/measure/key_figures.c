#include "cli/measure/key_figures.h"

#include <math.h>

const double measure_touch_levels[MEASURE_TOUCHES] = {-50, -30, -10};

/// Distortion levels off near a square wave's, but compression goes on growing with an amp's gain knob.
double measure_drive(test_bench *bench)
{
    const tone note = tone_near(MEASURE_NOTE_HZ, bench->rate);
    const double hard = measure_touch_levels[MEASURE_HARD];
    test_bench_listen(bench, note, MEASURE_LOWEST_LEVEL);
    const double faint_gain = test_bench_level(bench, note) - MEASURE_LOWEST_LEVEL;
    test_bench_listen(bench, note, hard);
    const double squashed = faint_gain - (test_bench_level(bench, note) - hard);
    return squashed < 0 ? 0 : squashed;
}

/// A sine would say nothing of a clean amp's treble, so this plays a sawtooth, which is close to a plucked string.
double measure_brightness(test_bench *bench)
{
    enum { LOW_A_HZ = 110, HIGHEST_HEARD_HZ = 10000 };
    tone played = tone_near(LOW_A_HZ, bench->rate);
    const double hz = tone_hz(played, bench->rate);
    played.partials = (size_t)(fmin(GUITAR_HIGHEST_HZ, 0.45 * bench->rate) / hz);
    test_bench_listen(bench, played, measure_touch_levels[MEASURE_MEDIUM]);
    double total = 0;
    double moment = 0;
    for (size_t number = 1; (double)number * hz <= fmin(HIGHEST_HEARD_HZ, 0.499 * bench->rate); number++) {
        total += test_bench_harmonic(bench, played, number);
        moment += test_bench_harmonic(bench, played, number) * (double)number * hz;
    }
    return total > 0 ? moment / total : (double)NAN;
}
