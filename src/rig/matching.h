// The matched output mode: finding the gains that make all gear equally loud on the reference guitar.
#ifndef TW_RIG_MATCHING_H
#define TW_RIG_MATCHING_H

#include "rig/gear.h"

/// Fills in the gains of `gear`, which may be playing meanwhile. What it shares with `before` is not measured again.
/// One worker at a time may measure a rig's gear.
tw_status tw_matching_measure(const tw_rig_format *format, tw_gear *gear, const tw_gear *before, tw_error *error);

/// The loudness of an amp alone, which those gains come from.
tw_status tw_matching_loudness(const tw_rig_format *format, tw_amp *amp, double *lufs, tw_error *error);

#endif
