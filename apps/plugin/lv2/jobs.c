#include "plugin/lv2/jobs.h"

#include <string.h>

_Static_assert(ATOMIC_BOOL_LOCK_FREE == 2, "the audio thread must not lock");

void jobs_init(jobs *self, gear *target, const LV2_Worker_Schedule *schedule)
{
    self->target = target;
    self->schedule = schedule;
    self->next.settings = amp_settings_default();
}

void jobs_resume(jobs *self)
{
    self->worker_called = false;
}

static void forget_choices(job *next)
{
    for (role kind = 0; kind < ROLE_COUNT; kind++) {
        next->files[kind].count = 0;
    }
}

void jobs_begin(jobs *self, amp_settings settings)
{
    job *next = &self->next;
    const unsigned restores = self->target->restores;
    if (restores != next->restores) {
        forget_choices(next);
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
    choices *files = &self->next.files[kind];
    if (files->count == MOST_CHOICES) {
        files->count--;
        memmove(files->paths, files->paths + 1, files->count * sizeof files->paths[0]);
    }
    copy_host_path(files->paths[files->count++], path, size);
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
        forget_choices(&self->next);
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
        const choices *files = &given->files[kind];
        bool loaded = false;
        for (size_t left = files->count; left > 0 && !loaded; left--) {
            loaded = gear_choose(self->target, kind, files->paths[left - 1], given->restores);
        }
    }
    if (given->adjusts) {
        gear_adjust(self->target, given->settings, given->restores);
    }
    self->is_out = false;
}
