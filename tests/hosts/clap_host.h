// The inside of the CLAP host, for tests of what only that format has.
#ifndef TESTS_HOSTS_CLAP_HOST_H
#define TESTS_HOSTS_CLAP_HOST_H

#include "hosts/host.h"
#include "plugin/clap/api.h"

struct host {
    clap_host_t clap;
    void *library;
    const clap_plugin_entry_t *entry;
    const clap_plugin_t *plugin;
    const clap_plugin_params_t *parameters;
    size_t inputs, outputs;
    bool active;
    size_t latency; ///< Read only when the plugin says that it has changed.
    bool latency_changed;
    atomic_bool wants_callback;
    atomic_uint tail_changes, unrecorded;
    notices heard;

    const clap_event_header_t *events[MOST_CHANGES];
    size_t event_count;
    bool takes_one_event; ///< Its queue for the plugin's events is full after one in each block.
    size_t events_taken;
};

/// As host_process(), with any events.
void host_process_events(host *self, float **in, float **out, size_t frames, const clap_event_header_t *const *events,
                         size_t count);

#endif
