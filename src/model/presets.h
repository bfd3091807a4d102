// The stock shapes of the NAM trainer.
#ifndef TW_MODEL_PRESETS_H
#define TW_MODEL_PRESETS_H

#include "model/network.h"

/// Returns a name such as "A1 standard", or NULL. It goes by shape, so any activation will do.
const char *tw_preset_name(const tw_network *network);

#endif
