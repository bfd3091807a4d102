// The workers' side of a rig: preparing new gear, joining it to the gear that stays, and offering the result.
#ifndef TW_RIG_LOADER_H
#define TW_RIG_LOADER_H

#include "rig/exchange.h"

/// Start it as zero, with its `format` and `exchange`.
typedef struct tw_loader {
    const tw_rig_format *format;
    tw_exchange *exchange;
    /// Set by the worker that is using `newest`. The library links no threads, so a second worker spins on it.
    atomic_bool busy;
    tw_gear newest;
    atomic_bool tried_measuring; ///< The newest gear. A failure counts, or it would be tried for ever.
} tw_loader;

/// An error's path names the member of `changes` that is at fault.
tw_status tw_loader_change(tw_loader *loader, const tw_rig_changes *changes, tw_error *error);

/// Whether the matched mode was turned on after the gear came. Any thread may ask.
bool tw_loader_owes_measurement(const tw_loader *loader);

/// Offers the newest gear again, measured, if that is owed.
void tw_loader_measure(tw_loader *loader);

#endif
