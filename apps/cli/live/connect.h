// Connecting the client's ports.
#ifndef TW_CLI_LIVE_CONNECT_H
#define TW_CLI_LIVE_CONNECT_H

#include "cli/live/client.h"

/// Connects the ports that `options` name, and the hardware's first for the rest: MIDI only if `wants_midi`.
/// It prints each connection. If a named port cannot be connected it prints those that could be, and returns false.
bool live_connect(const live_client *client, const live_options *options, bool wants_midi);

#endif
