// JACK's library, opened at run time so that the other commands work where it is absent.
#ifndef TW_CLI_LIVE_JACK_H
#define TW_CLI_LIVE_JACK_H

#include <jack/jack.h>
#include <jack/midiport.h>
#include <stdbool.h>

// clang-format off
#define EACH_JACK_FUNCTION(X) \
    X(activate) X(client_close) X(client_open) X(connect) X(cpu_load) X(free) X(get_buffer_size) X(get_ports) \
    X(get_sample_rate) X(midi_event_get) X(midi_get_event_count) X(on_shutdown) X(port_by_name) X(port_get_buffer) \
    X(port_get_latency_range) X(port_is_mine) X(port_name) X(port_register) X(port_set_latency_range) \
    X(recompute_total_latencies) X(set_error_function) X(set_info_function) X(set_latency_callback) \
    X(set_process_callback) X(set_xrun_callback)
// clang-format on

/// `jack.activate` is jack_activate(), and so on.
typedef struct jack_functions {
#define DECLARE(name) __typeof__(jack_##name) *(name);
    EACH_JACK_FUNCTION(DECLARE)
#undef DECLARE
} jack_functions;

extern jack_functions jack;

/// Fills `jack`, or prints what to install.
bool live_jack_load(void);

#endif
