// The gains that a model's stated levels call for, in dB. Each is 0 where the model lacks the level.
#ifndef TW_RIG_LEVELS_H
#define TW_RIG_LEVELS_H

#include "model/network.h"

#include <tonewright/rig.h>

double tw_levels_input_db(const tw_levels *levels, const tw_controls *controls);

double tw_levels_output_db(const tw_levels *levels, const tw_controls *controls);

/// With calibration, the pedal's real output level meets the amp's real input level.
double tw_levels_link_db(const tw_levels *pedal, const tw_levels *amp, const tw_controls *controls);

#endif
