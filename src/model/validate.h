// The rules that make a description a playable network, whatever format it came from.
// A reader has already checked the range of each single number; see ranges.h.
#ifndef TW_MODEL_VALIDATE_H
#define TW_MODEL_VALIDATE_H

#include "base/error.h"
#include "model/network.h"

/// Checks that the widths fit together, nested networks aside. Error paths start inside the network's config.
tw_status tw_network_check_shape(const tw_network *network, tw_error *error);

/// Checks the shape, and that the weights are finite and as many as it needs; then the same of nested networks.
tw_status tw_network_validate(const tw_network *network, tw_error *error);

#endif
