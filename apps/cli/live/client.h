// The JACK client: its ports, and the callbacks that play a rig. Each function that can fail prints why.
#ifndef TW_CLI_LIVE_CLIENT_H
#define TW_CLI_LIVE_CLIENT_H

#include "cli/live/jack.h"
#include "cli/live/session.h"

#include <stdatomic.h>

enum { NO_PROGRAM = -1 };

typedef struct live_client {
    jack_client_t *handle;
    jack_port_t *in, *out, *midi;
    size_t midi_channel;
    tw_controls controls; ///< The audio thread's, once it runs.

    // For the audio thread to read.
    _Atomic(tw_rig *) rig;
    atomic_bool bypass;
    atomic_uint latency;

    // For the main thread to read.
    atomic_bool is_playing; ///< While the audio thread may hold `rig`.
    atomic_bool server_gone, overflowed;
    atomic_int program; ///< The last MIDI program change, or NO_PROGRAM.
    atomic_uint xruns;
    _Atomic float input_peak, output_peak; ///< Since the main thread last zeroed them.
} live_client;

/// Takes ownership of `rig`. End it with live_client_close() whatever fails.
void live_client_init(live_client *client, const tw_controls *controls, tw_rig *rig);

/// Joins the server.
bool live_client_open(live_client *client, const live_options *options);

/// Takes ownership of `rig`, and frees the one before.
void live_client_give_rig(live_client *client, tw_rig *rig);

/// Starts playing. It must have a rig.
bool live_client_start(live_client *client);

/// Frees old gear, and tells the server of a new latency. Call it often.
void live_client_tend(live_client *client);

void live_client_close(live_client *client);

#endif
