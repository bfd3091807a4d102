// The gear that convolves each channel with an impulse response.
#ifndef TW_RIG_CABINET_H
#define TW_RIG_CABINET_H

#include "rig/gear.h"

tw_status tw_cabinet_create(const tw_rig_format *format, const tw_cabinet_options *options, tw_gear **gear,
                            tw_error *error);

#endif
