// Range checks on each of a network's numbers. A reader makes them before computing anything from those numbers.
// Error paths name the keys of the .nam format.
#ifndef TW_MODEL_RANGES_H
#define TW_MODEL_RANGES_H

#include "base/error.h"
#include "model/network.h"

/// Refuses a version of the .nam format that cannot be read, and warns of one that may hold more than is understood.
tw_status tw_check_version(const unsigned version[3], const tw_warnings *warnings, tw_error *error);

/// Also makes a negative rate 0, since the reference engine gives an unknown one as -1.
tw_status tw_check_sample_rate(double *rate, tw_error *error);

/// Checks all the numbers of a network that came from binary fields, and of its condition models.
tw_status tw_check_ranges(tw_network *network, const tw_warnings *warnings, tw_error *error);

#endif
