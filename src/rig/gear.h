// Gear is what a worker must prepare before the audio thread can play it: each path's amp and cabinet.
#ifndef TW_RIG_GEAR_H
#define TW_RIG_GEAR_H

#include "rig/amp.h"
#include "rig/cabinet.h"

enum { TW_PATH_A, TW_PATH_B, TW_PATHS };

typedef struct tw_path_gear {
    tw_amp *amp;         ///< Path a always has one, if only with no model. NULL on path b shares that one.
    tw_cabinet *cabinet; ///< NULL for none.
    /// The matched mode's gains. The first brings the amp alone to the target, and the second undoes what the cabinet
    /// adds. So the level is right with the cabinet off too, and while old and new gear are mixed in a crossfade.
    double amp_match_db, cabinet_match_db;
} tw_path_gear;

/// All the gear of a rig. Every change makes a new one, which shares the amps and cabinets that stay.
typedef struct tw_gear {
    tw_path_gear paths[TW_PATHS];
    bool measured;           ///< Whether the matched mode's gains are known.
    tw_controls controls;    ///< The last that came with a change.
    size_t controls_version; ///< How many changes have brought controls.
} tw_gear;

static inline bool tw_gear_has_path(const tw_gear *gear, size_t path)
{
    return gear->paths[path].amp != NULL || gear->paths[path].cabinet != NULL;
}

/// The path whose amp this path hears.
static inline const tw_path_gear *tw_gear_source(const tw_gear *gear, size_t path)
{
    return &gear->paths[gear->paths[path].amp != NULL ? path : TW_PATH_A];
}

/// Each copy of a tw_gear holds its amps and cabinets, and the last to release one frees it.
void tw_gear_hold(const tw_gear *gear);
void tw_gear_release(const tw_gear *gear);

size_t tw_gear_latency(const tw_gear *gear);

/// Leaves `amp_channels` as 0. The tail includes the delays in `controls`.
tw_rig_extent tw_gear_extent(const tw_gear *gear, const tw_controls *controls, size_t rate);

#endif
