// The inside of the VST3 host, for tests of what only that format has.
#ifndef TESTS_HOSTS_VST3_HOST_H
#define TESTS_HOSTS_VST3_HOST_H

#include "hosts/host.h"
#include "plugin/vst3/api.h"

#include <pthread.h>

/// One of the host's interfaces.
typedef struct host_part {
    const void *functions;
    host *owner;
} host_part;

struct host {
    host_part context, handler, project, frame, run_loop;
    atomic_int references; ///< That the plugin holds to any of those.
    bool context_has_run_loop;
    struct v3_timer_handler **timers[2];
    pthread_t main_thread;
    atomic_uint calls_from_other_threads, midi_map_changes;

    void *library;
    struct v3_component **component;
    struct v3_audio_processor **processor;
    struct v3_edit_controller **controller;
    struct v3_plugin_view **view;
    size_t inputs, outputs;
    bool active, offline, is_loading;
    notices heard;
};

/// Returns a new reference.
void *interface_of(void *object, const v3_tuid id);

/// Without a run loop in its context, a host offers one only to a window, as Ardour 7 does.
host *host_create_with(size_t inputs, size_t outputs, bool context_has_run_loop);

#endif
