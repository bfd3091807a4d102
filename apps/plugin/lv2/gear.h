// The rig and what is loaded into it. The worker, saving and restoring share this under a lock, and may all run while
// the rig plays. The audio thread uses only `rig`, `files` and `restores`, which need no lock.
// A function that fails logs why, and the sound goes on as it was.
#ifndef TW_PLUGIN_LV2_GEAR_H
#define TW_PLUGIN_LV2_GEAR_H

#include "os/thread.h"
#include "plugin/lv2/ports.h"
#include "plugin/lv2/triple_buffer.h"

typedef struct setup {
    asset assets[ROLE_COUNT];
    amp_settings settings;
} setup;

typedef struct gear {
    tw_rig *rig;
    triple_buffer files;
    atomic_uint restores; ///< A request from before the latest restore is out of date.
    LV2_Log_Logger *logger;
    tw_model *built_in;

    tw_mutex lock; ///< Guards the rest.
    setup current;
    change_counts counts;
} gear;

/// Starts with the built-in amp. `self` must be zeroed, and `logger` must outlive it. On success, end it with
/// gear_close().
bool gear_open(gear *self, double sample_rate, size_t channels, LV2_Log_Logger *logger);

void gear_close(gear *self);

// These two do nothing unless `restores` is still the gear's.

/// Loads the file `path`, or removes the part if that is "". Returns whether it did.
bool gear_choose(gear *self, role kind, const char *path, unsigned restores);

void gear_adjust(gear *self, amp_settings settings, unsigned restores);

/// Changes everything or nothing. On success it exchanges `*wanted` with what was loaded.
bool gear_restore(gear *self, setup *wanted);

/// Returns what is loaded, which stays as it is until gear_release().
const setup *gear_hold(gear *self);
void gear_release(gear *self);

void setup_free(setup *unused);

#endif
