// What a rig has been given to play, so that a change prepares only the parts that differ.
#ifndef TW_PLAYER_GEAR_H
#define TW_PLAYER_GEAR_H

#include <tonewright/rig_file.h>

enum { PATH_COUNT = 2 };

/// It borrows the models and samples of a tw_rig_file. Zero is a new rig's.
typedef struct gear {
    tw_amp_options amps[PATH_COUNT];
    tw_cabinet_options cabinets[PATH_COUNT];
} gear;

/// `reduced` takes the smallest size, whatever the quality of `sound`.
gear gear_of(const tw_rig_file *sound, bool reduced);

/// Takes `rig` from `current` to `wanted` in one crossfade. `controls` may be NULL.
/// [the rig's worker]
tw_status gear_change(tw_rig *rig, const gear *current, const gear *wanted, const tw_controls *controls,
                      tw_error *error);

#endif
