#include "report/cpu_cost.h"

#include <math.h>
#include <string.h>

enum { STANDARD_MULTIPLY_ADDS = 13320, STANDARD_RATE = 48000 };

double cpu_cost_per_frame(const tw_size_info *size)
{
    if (strcmp(size->architecture, "Linear") != 0) {
        return (double)size->multiply_adds;
    }
    // A long filter is convolved by FFT, at a cost that grows with the root of its length. The two numbers are fitted
    // to `tonewright bench`, from 2048 to 1.2 million taps.
    const double taps = (double)size->receptive_field;
    const double filters = (double)size->multiply_adds / taps;
    return filters * fmin(taps, 800 + 7 * sqrt(taps));
}

double cpu_cost_against_standard(const tw_size_info *size, double rate)
{
    return cpu_cost_per_frame(size) / STANDARD_MULTIPLY_ADDS * (rate > 0 ? rate : TW_ASSUMED_RATE) / STANDARD_RATE;
}
