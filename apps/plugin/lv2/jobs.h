// Hands the audio thread's requests to the host's worker.
//
// One job is out at a time, and requests that come meanwhile merge into the next. The job stays here, and the host's
// queue carries only a call to look at it. So a small or full queue loses nothing, and a swept knob cannot flood it.
#ifndef TW_PLUGIN_LV2_JOBS_H
#define TW_PLUGIN_LV2_JOBS_H

#include "plugin/lv2/gear.h"

#include <lv2/worker/worker.h>

enum { MOST_CHOICES = 4 };

/// The latest files that were asked for, the oldest first. Each stands in if all those after it are bad.
typedef struct choices {
    size_t count;
    char paths[MOST_CHOICES][PATH_CAPACITY + 1];
} choices;

typedef struct job {
    unsigned restores; ///< The gear's, when the requests were made.
    bool adjusts;
    amp_settings settings;
    choices files[ROLE_COUNT];
} job;

typedef struct jobs {
    gear *target;
    const LV2_Worker_Schedule *schedule; ///< NULL if the host has no worker.
    job next;
    job given;          ///< The worker's while `is_out`.
    atomic_bool is_out; ///< The audio thread sets it, and the worker clears it.
    bool worker_called;
} jobs;

/// `self` must be zeroed.
void jobs_init(jobs *self, gear *target, const LV2_Worker_Schedule *schedule);

/// Calls the worker again for a job that is out, in case the host emptied its queue while the plugin was inactive.
void jobs_resume(jobs *self);

// For the audio thread, in this order in each run.

void jobs_begin(jobs *self, amp_settings settings);

/// `path` has at most `size` bytes, and needs no terminator.
void jobs_choose(jobs *self, role kind, const char *path, size_t size);

void jobs_send(jobs *self);

/// For the worker.
void jobs_work(jobs *self);

#endif
