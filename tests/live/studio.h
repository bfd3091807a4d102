// A JACK server of the test's own, with two clients around the one that is tested:
//
//     source:out, source:midi > tonewright > sink:in
//
// The server is synchronous, so it waits for a slow client and loses no period. Each function fails the test if it
// cannot.
#ifndef TESTS_LIVE_STUDIO_H
#define TESTS_LIVE_STUDIO_H

#include <jack/jack.h>
#include <stdbool.h>
#include <stddef.h>

/// Points this process and its children at a server name that nothing else has. Call it before all else.
void studio_isolate(void);

void studio_open(int rate);

/// Closes the clients and stops the server. It may be called again.
void studio_close(void);

/// Closes the clients and suspends the server, which then answers nobody. Only studio_close() may follow.
void studio_freeze(void);

void studio_set_period(jack_nframes_t frames);

/// Waits for a few periods, after which new connections are in use.
void studio_let_pass(void);

/// The ports that `port` is connected to, each followed by a space. The text is valid until the next call.
const char *studio_connections(const char *port);

/// The capture latency of a port, in frames.
jack_nframes_t studio_latency(const char *port);

/// Starts to play `in`, and to record the same frames into `out`. Both must last until the studio closes.
void studio_begin_take(const float *in, float *out, size_t frames);

/// Waits until that many frames of the take are recorded.
void studio_await_frames(size_t frames);

/// What the source plays outside a take.
void studio_hold(float level);

/// Waits until the sink gets `level`, and returns the largest step between two samples since the last call.
float studio_await_level(float level);

/// Sends a MIDI message of two bytes, and waits until it has been heard.
void studio_send_midi(unsigned char status, unsigned char data);

/// The same for a controller on the first channel.
void studio_move_controller(unsigned char controller, unsigned char position);

#endif
