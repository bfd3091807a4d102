// Telling the host what the player has changed by itself.
//
// VST3 wants that on the main thread, which a plugin reaches only through the host's timer. Some hosts, such as
// Ardour 7, offer a timer only to an open window. Automation can change the latency while it is closed, so for those
// hosts a thread of ours reports the latency, and nothing else.
#include "os/clock.h"
#include "plugin/common/hosted_player.h"
#include "plugin/vst3/plugin.h"

static void report_latency(vst3_instance *self)
{
    const size_t latency = player_latency(self->player);
    if (self->active && atomic_exchange(&self->latency, latency) != latency) {
        (*self->handler)->restart_component(self->handler, V3_RESTART_LATENCY_CHANGED);
    }
}

void report_changes(vst3_instance *self)
{
    const player_changes changes = player_take_changes(self->player);
    const bool restored = atomic_exchange(&self->restored, false);
    const bool has_new_values = restored || changes.parameters != 0;
    if (has_new_values) {
        show_player_values(self);
    }
    if (self->handler == NULL) {
        return;
    }
    const int32_t outdated = (has_new_values ? V3_RESTART_PARAM_VALUES_CHANGED : 0) |
                             (restored || changes.state ? V3_RESTART_MIDI_CC_ASSIGNMENT_CHANGED : 0);
    if (outdated != 0) {
        (*self->handler)->restart_component(self->handler, outdated);
    }
    struct v3_component_handler2 **project =
        changes.state ? query_host(self->handler, v3_component_handler2_iid) : NULL;
    if (project != NULL) {
        (*project)->set_dirty(project, true);
        release_host(project);
    }
    report_latency(self);
}

static void *watch_latency(void *context)
{
    vst3_instance *self = context;
    while (self->watching) {
        if (self->timers == 0) {
            report_latency(self);
        }
        tw_sleep(TIMER_MS);
    }
    return NULL;
}

void set_handler(vst3_instance *self, struct v3_component_handler **handler)
{
    if (atomic_exchange(&self->watching, false)) {
        tw_thread_join(&self->watcher);
    }
    if (handler != NULL) {
        (*handler)->ref(handler);
    }
    release_host(self->handler);
    self->handler = handler;
    if (handler != NULL && self->run_loop == NULL) {
        self->watching = true;
        self->watching = tw_thread_start(&self->watcher, watch_latency, self);
    }
}

void set_host_context(vst3_instance *self, struct v3_funknown **context)
{
    if (self->run_loop != NULL) {
        (*self->run_loop)->unregister_timer(self->run_loop, self->timer);
        release_host(self->run_loop);
        self->run_loop = NULL;
        self->timers--;
    }
    struct v3_run_loop **run_loop = context != NULL ? find_run_loop(context) : NULL;
    if (run_loop != NULL && (*run_loop)->register_timer(run_loop, self->timer, TIMER_MS) == V3_OK) {
        self->run_loop = run_loop;
        self->timers++;
    } else {
        release_host(run_loop);
    }
}

static void V3_API on_timer(void *self)
{
    report_changes(object_of(self));
}

const struct v3_timer_handler TIMER = {OBJECT_FUNCTIONS, .on_timer = on_timer};
