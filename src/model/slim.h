// Choosing by quality among a container's submodels, or a slimmable WaveNet's widths.
#ifndef TW_MODEL_SLIM_H
#define TW_MODEL_SLIM_H

#include "base/arena.h"
#include "base/error.h"
#include "model/network.h"

/// The network that plays at full size: never a container.
const tw_network *tw_network_at_full_size(const tw_network *network);

/// Finds the network that plays at `quality`, from 0 to 1: never a container. What has to be built goes in `arena`
/// and borrows from `network`. A Sequential hands the quality to its children; all other nested networks play at full
/// size.
tw_status tw_network_at_quality(const tw_network *network, double quality, tw_arena *arena, const tw_network **chosen,
                                tw_error *error);

size_t tw_submodel_at(const tw_container *container, double quality);

/// The levels of the submodel that plays at `quality`. Each that it lacks comes from its container.
tw_levels tw_levels_at_quality(const tw_network *network, double quality);

/// The lowest quality that selects a larger submodel or width than `quality` does, or HUGE_VAL if none does.
double tw_next_size_quality(const tw_network *network, double quality);

#endif
