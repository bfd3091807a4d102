// What a model costs to play. It is counted from the network and never timed, so a page is the same on every run.
#ifndef TW_CLI_MEASURE_CPU_COST_H
#define TW_CLI_MEASURE_CPU_COST_H

#include <tonewright/info.h>

/// The work for a second of sound, where 1 is an A1 standard capture at 48 kHz. `rate` is 0 if the model states none.
double cpu_cost_against_standard(const tw_size_info *size, double rate);

#endif
