// The stock shapes of the NAM trainer.
#ifndef TW_MODEL_PRESETS_H
#define TW_MODEL_PRESETS_H

#include "base/arena.h"
#include "model/network.h"

enum { TW_A2_LITE_CHANNELS = 3 };

/// Returns a name such as "A1 standard", or NULL. It goes by shape, so any activation will do.
const char *tw_preset_name(const tw_network *network);

/// Whether it is A2 full or A2 lite, with the trainer's activation.
bool tw_is_stock_a2(const tw_network *network);

/// Fills `network` with all of A2 lite but a rate and weights. Returns false if memory ran out.
bool tw_describe_a2_lite(tw_arena *arena, tw_network *network);

#endif
