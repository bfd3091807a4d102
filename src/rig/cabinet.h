// The gear that convolves each channel with an impulse response.
#ifndef TW_RIG_CABINET_H
#define TW_RIG_CABINET_H

#include "rig/gear.h"

tw_status tw_cabinet_create(const tw_rig_format *format, const tw_cabinet_options *options, tw_gear **gear,
                            tw_error *error);

/// For a cabinet that has just been made or reset: it starts as if it had always heard `level`, which is one frame, and
/// becomes its output.
void tw_cabinet_settle(tw_gear *gear, tw_audio level);

#endif
