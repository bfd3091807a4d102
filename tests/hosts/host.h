// A small host. clap_host.c and vst3_host.c each implement it, so that the same tests play both formats.
// Values are those of apps/plugin/common/host_parameters.h. Each function fails the test if it cannot.
#ifndef TESTS_HOSTS_HOST_H
#define TESTS_HOSTS_HOST_H

#include "player/player.h"
#include "support/test.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <tonewright/parameters.h>

typedef struct host host;

/// What a format's binary exports, in order, one on each line.
extern const char ENTRY_POINTS[];

/// The plugin is not yet active.
host *host_create(size_t inputs, size_t outputs);
void host_free(host *self);

/// The plugin's own, for doing what its window does without a display.
player *host_player(host *self);

/// It deactivates the plugin first. Returns false if the plugin refuses the rate.
bool host_activate(host *self, double rate);
void host_set_offline(host *self, bool offline);
size_t host_latency(host *self);
size_t host_tail(host *self);

typedef struct change {
    size_t frame;
    uint32_t id;
    double value;
} change;

enum { MOST_CHANGES = 16 };

/// `changes` are in the order of time. With no frames, they are passed as a host does while it is stopped.
/// It neither allocates nor asserts, so it may run on any thread.
void host_process(host *self, float **in, float **out, size_t frames, const change *changes, size_t count);

/// One turn of the main thread's loop: it runs the plugin's timers and callbacks.
void host_idle(host *self);

/// What the plugin has told the host.
typedef struct notices {
    atomic_uint latency;       ///< Requests to restart, or to read the latency again.
    atomic_uint values, dirty; ///< Requests to read every value again, and to save the project.
    atomic_uint begun, ended;  ///< Gestures.
    atomic_uint edits, strays; ///< Values sent within a gesture, and outside one.
    atomic_uint edited;        ///< The id of the last of those.
    _Atomic double value;      ///< And its value.
    atomic_uint width, height; ///< The size that the window last asked for.
    atomic_uint timers;        ///< How many are registered.
} notices;

notices *host_notices(host *self);

typedef struct listed_parameter {
    uint32_t id;
    char name[128];
    tw_range range;
    bool stepped, bypass;
} listed_parameter;

/// Returns false past the last.
bool host_list_parameter(host *self, size_t index, listed_parameter *listed);
double host_get(host *self, uint32_t id);

void host_text_of(host *self, uint32_t id, double value, char text[128]);
bool host_value_of(host *self, uint32_t id, const char *text, double *value);

/// A host's stream. Zero is an empty one that never fails.
typedef struct stream {
    char *bytes;
    size_t size, position;
    size_t fails_at; ///< The position at which it gives an error, unless this is 0.
} stream;

/// Each moves at most seven bytes, and returns how many, or -1.
int32_t stream_read(stream *from, void *bytes, size_t size);
int32_t stream_write(stream *to, const void *bytes, size_t size);

bool host_save(host *self, stream *to);
bool host_load(host *self, stream *from);

/// Returns false if the plugin cannot show its window. Otherwise the notices hold its size.
bool host_open_window(host *self, uintptr_t parent, double scale);
void host_scale_window(host *self, double scale);
void host_close_window(host *self);

#endif
