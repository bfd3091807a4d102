// The JACK client: its ports, and its callbacks. Each function that can fail prints why.
#ifndef TW_CLI_LIVE_CLIENT_H
#define TW_CLI_LIVE_CLIENT_H

#include "cli/live/jack.h"
#include "cli/live/loop.h"
#include "cli/live/session.h"
#include "player/player.h"

#include <stdatomic.h>

/// Start it with `player` and `program`, and end it with live_client_close() whatever fails.
typedef struct live_client {
    player *player;
    loop take;
    jack_client_t *handle;
    jack_port_t *in, *outs[2], *midi;
    size_t outputs, midi_channel;

    // For the audio thread to read.
    atomic_bool paused; ///< It plays silence, and leaves the player and the take alone.
    atomic_uint latency;

    // For the main thread to read.
    atomic_bool is_playing; ///< While the audio thread may be using them.
    atomic_bool server_gone;
    atomic_int program; ///< The last MIDI program change, or PLAYER_NONE.
    atomic_uint xruns;
} live_client;

/// Joins the server, with 1 or 2 outputs.
bool live_client_open(live_client *client, const live_options *options, size_t outputs);

/// Keeps the sound. It may be called while the client plays.
bool live_client_set_rate(live_client *client, unsigned rate);

/// Starts playing. It must have a rate.
bool live_client_start(live_client *client);

/// Does the player's work, and tells the server of a new latency. Call it often.
void live_client_tend(live_client *client);

/// Frees the player and the take too.
void live_client_close(live_client *client);

#endif
