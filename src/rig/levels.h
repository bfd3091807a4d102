// The gains that a model's levels call for, in dB. Each is 0 where the model lacks the level.
#ifndef TW_RIG_LEVELS_H
#define TW_RIG_LEVELS_H

#include "model/network.h"

#include <tonewright/rig.h>

double tw_levels_input_db(const tw_levels *levels, const tw_controls *controls);

double tw_levels_output_db(const tw_levels *levels, const tw_controls *controls);

/// With calibration, the pedal's real output level meets the amp's real input level.
double tw_levels_link_db(const tw_levels *pedal, const tw_levels *amp, const tw_controls *controls);

/// The gain that the matched mode gives gear of this loudness. It is 0 for gear that is as good as silent.
double tw_levels_match_db(double lufs);

/// A path's gain on the left output (side 0) or the right. A pan only turns the far side down, so the centre is the
/// mono sound on both.
double tw_levels_pan_gain(double pan, size_t side);

/// What the matched mode adds to each of two paths with these pans, so that the louder side is as loud as one path.
double tw_levels_pair_db(double a_pan, double b_pan);

#endif
