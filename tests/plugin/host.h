// A small LV2 host on lilv, which knows the plugin only from its bundle. Each function fails the test if it cannot.
#ifndef TESTS_PLUGIN_HOST_H
#define TESTS_PLUGIN_HOST_H

#include <lilv/lilv.h>
#include <lv2/atom/forge.h>
#include <lv2/log/log.h>
#include <lv2/state/state.h>
#include <lv2/worker/worker.h>
#include <stdatomic.h>

#define URN(name) "urn:tonewright:" name

enum { MOST_PORTS = 64, ATOM_CAPACITY = 16384 };

typedef enum worker_mode {
    WORKER_QUEUED,    ///< It works when the test says so.
    WORKER_IMMEDIATE, ///< It works inside run(), as in an offline export.
    WORKER_FULL,      ///< It refuses every request.
    WORKER_ABSENT
} worker_mode;

typedef struct atom_buffer {
    _Alignas(8) LV2_Atom_Sequence sequence;
    uint8_t room[ATOM_CAPACITY];
} atom_buffer;

typedef struct host {
    const LilvPlugin *plugin;
    LilvInstance *instance;
    worker_mode mode;
    atomic_size_t queued, requests; ///< The second counts all that were ever accepted.
    LV2_Worker_Schedule schedule;
    LV2_Log_Log log;
    char logged[4096];
    float values[MOST_PORTS];
    uint32_t inputs[2], outputs[2];
    size_t channels;
    atom_buffer control, notify, midi;
    uint32_t notify_capacity;
    LV2_Atom_Forge forge;
    LV2_Atom_Forge_Frame control_frame;
} host;

extern LilvWorld *world;
extern LV2_URID_Map urid_map;
extern LV2_URID_Unmap urid_unmap;

void open_world(const char *bundle);
int close_world(void **state);

LV2_URID urid(const char *uri);
const LilvPlugin *find_plugin(const char *uri);

/// The plugin has its controls at their defaults, and is not yet active. `instance` is NULL if it refused to start.
host *host_create(const char *uri, double rate, worker_mode mode);

/// Connects the ports of `instance` again, with the controls at their defaults.
void host_connect(host *self);

/// An active mono plugin at 48 kHz, with a queued worker.
host *host_start(void);
void host_free(host *self);

float *host_port(host *self, const char *symbol);

// These add to what the next run is sent.

/// Sends patch:Set with `size` bytes of any type.
void host_set_value(host *self, const char *parameter, const char *type, const void *value, size_t size);

/// Sends patch:Set for a file in the current folder, or for none if `name` is "".
void host_set_file(host *self, const char *parameter, const char *name);

/// Sends patch:Get, for all the parameters if `parameter` is NULL.
void host_get(host *self, const char *parameter);

/// Sends a controller's position on the MIDI input.
void host_move_controller(host *self, size_t frame, uint8_t controller, uint8_t position);

/// One run, with a buffer for each channel. It neither allocates nor locks.
void host_run(host *self, float *const *in, float *const *out, size_t frames);

/// A run of no frames.
void host_poll(host *self);

/// Does the work that is queued.
void host_work(host *self);

/// Runs and works until the plugin asks for no more, and then reactivates it, so that it starts afresh.
void host_settle(host *self);

/// Plays one channel, `block` frames at a time, and works between blocks. The caller frees the result.
float *host_play(host *self, const float *in, size_t frames, size_t block);

/// The last run's notification of a type, and for a parameter unless that is NULL. NULL if there was none.
const LV2_Atom_Object *host_notification(const host *self, const char *type, const char *parameter);

/// The path that the last run gave for a parameter, or NULL.
const char *host_notified_path(const host *self, const char *parameter);

/// Saves the controls and the state, as `folder`/state.ttl.
void host_save(host *self, const char *folder);
void host_restore(host *self, const char *folder);

/// The state without the controls, in memory. The caller frees it.
LilvState *host_snapshot(host *self);

#endif
