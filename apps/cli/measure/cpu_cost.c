#include "cli/measure/cpu_cost.h"

enum { STANDARD_MULTIPLY_ADDS = 13320, STANDARD_RATE = 48000 };

double cpu_cost_against_standard(const tw_size_info *size, double rate)
{
    return (double)size->work / STANDARD_MULTIPLY_ADDS * (rate > 0 ? rate : TW_ASSUMED_RATE) / STANDARD_RATE;
}
