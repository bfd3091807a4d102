#include "jobs.h"

#include <string.h>

_Static_assert(ATOMIC_BOOL_LOCK_FREE == 2, "the audio thread must not lock");

void jobs_init(jobs *self, gear *target, const LV2_Worker_Schedule *schedule)
{
    self->target = target;
    self->schedule = schedule;
    self->next.settings = DEFAULT_AMP_SETTINGS;
}

void jobs_resume(jobs *self)
{
    self->worker_called = false;
}

void jobs_begin(jobs *self, amp_settings settings)
{
    job *next = &self->next;
    const unsigned restores = self->target->restores;
    if (restores != next->restores) {
        memset(next->chooses, 0, sizeof next->chooses);
        next->restores = restores;
        next->adjusts = true; // The ports overrule the state's settings.
    }
    if (!amp_settings_equal(settings, next->settings)) {
        next->settings = settings;
        next->adjusts = true;
    }
}

void jobs_choose(jobs *self, role kind, const char *path, size_t size)
{
    const size_t length = strnlen(path, size < PATH_CAPACITY ? size : PATH_CAPACITY);
    memcpy(self->next.paths[kind], path, length);
    self->next.paths[kind][length] = '\0';
    self->next.chooses[kind] = true;
    self->next.adjusts = true; // Settings that the old file refused may suit the new one.
}

void jobs_send(jobs *self)
{
    if (self->schedule == NULL) {
        return;
    }
    if (!self->is_out && (self->next.adjusts || tw_rig_needs_collecting(self->target->rig))) {
        self->given = self->next;
        self->next.adjusts = false;
        memset(self->next.chooses, 0, sizeof self->next.chooses);
        self->worker_called = false;
        self->is_out = true;
    }
    if (self->is_out && !self->worker_called) {
        const uint32_t call = 0; // Some hosts drop an empty message.
        self->worker_called =
            self->schedule->schedule_work(self->schedule->handle, sizeof call, &call) == LV2_WORKER_SUCCESS;
    }
}

void jobs_work(jobs *self)
{
    if (!self->is_out) {
        return;
    }
    const job *given = &self->given;
    tw_rig_collect(self->target->rig);
    for (role kind = 0; kind < ROLE_COUNT; kind++) {
        if (given->chooses[kind]) {
            gear_choose(self->target, kind, given->paths[kind], given->restores);
        }
    }
    if (given->adjusts) {
        gear_adjust(self->target, given->settings, given->restores);
    }
    self->is_out = false;
}
