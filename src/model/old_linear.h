// Linear models in the layout of NeuralAmpModelerCore 0.5, where one response served any counts of channels.
// Nothing marks such a file but the number of its weights.
#ifndef TW_MODEL_OLD_LINEAR_H
#define TW_MODEL_OLD_LINEAR_H

#include "model/network.h"

#include <stdint.h>

/// Switches every Linear model in `network` to the old layout, if that makes the total weights equal `weight_count`.
void tw_detect_old_linear(tw_network *network, uint64_t weight_count);

bool tw_is_old_linear(const tw_network *network);

/// Whether it is a Linear model that the old layout would read differently.
bool tw_is_multi_response_linear(const tw_network *network);

#endif
