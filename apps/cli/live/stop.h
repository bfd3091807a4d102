// Stopping at the user's wish. JACK's calls wait for ever on a frozen server, so a stop has a deadline.
#ifndef TW_CLI_LIVE_STOP_H
#define TW_CLI_LIVE_STOP_H

#include "cli/live/display.h"
#include "cli/live/keys.h"

/// From now on, Ctrl-C and the other ending signals request a stop. At the deadline `keys` is closed and `status`
/// hidden, so both must last until the process ends.
void stop_catch_signals(keyboard *keys, const display *status);

/// The process has one second from the first call to end by itself, and is then ended with status 0.
void stop_request(void);

bool stop_is_requested(void);

#endif
