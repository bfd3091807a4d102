// The gear that plays the models: up to two in series, each at its own rate and level.
#ifndef TW_RIG_AMP_H
#define TW_RIG_AMP_H

#include "rig/gear.h"

/// No amp has a longer latency than this: three changes of rate, each at top quality and to or from the lowest rate.
enum { TW_LONGEST_LATENCY_MS = 52 };

tw_status tw_amp_create(const tw_rig_format *format, const tw_amp_options *options, tw_gear **gear, tw_error *error);

/// The gain that the controls put in front of the first model.
double tw_amp_input_gain(const tw_gear *gear);

/// For an amp that has just been made or reset, and has its controls: starts its resamplers on what the models give in
/// silence, and puts its own output in silence in `level`, which is one frame. A model behind a pedal has to be played
/// to settle it on the pedal's output, which takes longer than a block, and is done only if `may_play`.
void tw_amp_settle(tw_gear *gear, bool may_play, tw_audio level);

#endif
