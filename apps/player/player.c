// Starting and ending, and the worker.
#include "player/internal.h"

#include "base/numbers.h"
#include "common/listener.h"
#include "os/clock.h"

#include <stdlib.h>

_Static_assert(ATOMIC_BOOL_LOCK_FREE == 2 && ATOMIC_LLONG_LOCK_FREE == 2, "the audio thread must not lock");

/// Waking a thread is a call to the system, which the audio thread must not make. So the worker looks this often.
enum { POLL_MS = 10 };

bool player_needs_work(const player *self)
{
    return self->amp_changed || self->rig_needs_collecting || self->learned != PLAYER_NONE ||
           tuner_needs_analysis(&self->tuner) || requests_are_waiting(&self->requests);
}

void player_request_file(player *self, player_slot slot, const char *path)
{
    if ((size_t)slot < PLAYER_SLOT_COUNT) {
        requests_add(&self->requests, slot, path);
        self->revision++;
    }
}

static void load_files(player *self)
{
    self->loading = true;
    request asked;
    // That many include all that waited at the start. Requests that keep coming must not hold up a save for ever.
    for (size_t left = TW_COUNT_OF(self->requests.cells);
         left > 0 && !self->stopping && requests_take(&self->requests, &asked); left--) {
        load_request(self, &asked);
    }
    // Settings that the old files refused may suit the new ones.
    for (size_t i = 0, count = parameter_count(); i < count; i++) {
        const tw_parameter *parameter = tw_parameter_at(i);
        if (parameter->reloads_amp && tw_rig_file_get(self->sound, parameter) != self->values[i]) {
            self->amp_changed = true;
        }
    }
    self->loading = false;
    self->revision++;
}

void player_work(player *self)
{
    tw_mutex_lock(&self->work_lock);
    if (requests_are_waiting(&self->requests)) {
        load_files(self);
    }
    if (self->amp_changed) {
        adjust_amp(self);
    }
    self->rig_needs_collecting = false;
    tw_rig_collect(self->rig);
    finish_learning(self);
    if (tuner_needs_analysis(&self->tuner)) {
        tuner_analyse(&self->tuner);
    }
    tw_mutex_unlock(&self->work_lock);
}

static void *keep_working(void *context)
{
    player *self = context;
    while (!self->stopping) {
        if (player_needs_work(self)) {
            player_work(self);
        }
        tw_sleep(POLL_MS);
    }
    return NULL;
}

static bool is_playable(player *self, player_format format, const char *subject)
{
    return (format.inputs >= 1 && format.inputs <= format.outputs && format.outputs <= MOST_PLAYER_CHANNELS) ||
           tell((listener){report_on, &(topic){self, subject}}, TW_ERR_ARGUMENT,
                "%zu inputs and %zu outputs do not suit", format.inputs, format.outputs);
}

static bool set_format(player *self, player_format format, const char *subject)
{
    tw_mutex_lock(&self->work_lock);
    const bool changed = is_playable(self, format, subject) && rebuild_rig(self, format, subject);
    tw_mutex_unlock(&self->work_lock);
    return changed;
}

bool player_set_format(player *self, player_format format)
{
    player_work(self);
    const player_format old = self->options.format;
    if (format.sample_rate != old.sample_rate || format.inputs != old.inputs || format.outputs != old.outputs) {
        return set_format(self, format, "cannot play at this rate or with these channels");
    }
    player_reset(self);
    player_work(self);
    return true;
}

static bool start(player *self, const char *subject)
{
    self->sound = player_default_sound(self, subject);
    if (self->sound == NULL) {
        return false;
    }
    for (size_t i = 0, count = parameter_count(); i < count; i++) {
        self->values[i] = tw_rig_file_get(self->sound, tw_parameter_at(i));
    }
    if (!set_format(self, self->options.format, subject)) {
        return false;
    }
    player_take_changes(self);
    return self->options.host_works || tw_thread_start(&self->thread, keep_working, self) ||
           tell((listener){report_on, &(topic){self, subject}}, TW_ERR_NO_MEMORY,
                "the system would not start a thread");
}

static void destroy(player *self)
{
    tw_rig_free(self->rig);
    tw_rig_file_free(self->sound);
    tw_rig_file_free(self->applied);
    tw_rig_file_free(self->set_aside);
    tw_buffer_free(&self->refused);
    tw_mutex_destroy(&self->work_lock);
    tw_mutex_destroy(&self->view_lock);
    free(self);
}

player *player_create(const player_options *options)
{
    const char *subject = "cannot start";
    player *self = calloc(1, sizeof *self);
    if (self == NULL) {
        if (options->log != NULL) {
            options->log(options->context, subject,
                         &(tw_error){.status = TW_ERR_NO_MEMORY, .offset = -1, .message = "out of memory"});
        }
        return NULL;
    }
    self->options = *options;
    self->learning = PLAYER_NONE;
    self->learned = PLAYER_NONE;
    tw_mutex_init(&self->work_lock);
    tw_mutex_init(&self->view_lock);
    if (!start(self, subject)) {
        destroy(self);
        return NULL;
    }
    return self;
}

void player_free(player *self)
{
    if (self == NULL) {
        return;
    }
    self->stopping = true;
    if (!self->options.host_works) {
        tw_thread_join(&self->thread);
    }
    destroy(self);
}
