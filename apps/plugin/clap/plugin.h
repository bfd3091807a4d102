// One instance of the CLAP, as its files share it.
#ifndef TW_PLUGIN_CLAP_PLUGIN_H
#define TW_PLUGIN_CLAP_PLUGIN_H

#include "os/desktop.h"
#include "player/player.h"
#include "plugin/clap/api.h"

#include <stdatomic.h>

/// Each mask has one bit for each parameter.
typedef struct clap_instance {
    clap_plugin_t plugin;
    player *player;
    player_format format;

    // The host, and its extensions, each of which may be NULL.
    const clap_host_t *host;
    const clap_host_latency_t *host_latency;
    const clap_host_params_t *host_params;
    const clap_host_state_t *host_state;
    const clap_host_tail_t *host_tail;
    const clap_host_timer_support_t *host_timer;

    // These change only while the audio thread is not running.
    bool active;
    size_t latency; ///< As the host knows it. CLAP allows it to change only on activation.

    // From the audio thread to the main thread.
    atomic_bool state_changed, restart_wanted;

    // From the window to the audio thread.
    _Atomic uint64_t held, edited;

    // The audio thread's own.
    uint64_t open_gestures, unsent_changes;
    size_t tail; ///< As the host knows it.

    // The main thread's own.
    bool restart_requested;
    struct window *window;
    double scale;
    clap_id timer;
    tw_event_timer own_timer; ///< For a host that has none.
} clap_instance;

static inline clap_instance *instance_of(const clap_plugin_t *plugin)
{
    return plugin->plugin_data;
}

static inline uint64_t parameter_bit(size_t parameter)
{
    return UINT64_C(1) << parameter;
}

/// Returns NULL if memory runs out.
const clap_plugin_t *create_instance(const clap_host_t *host, const clap_plugin_descriptor_t *descriptor, size_t inputs,
                                     size_t outputs);

/// Tells the host what the player has changed by itself.
/// [main thread]
void report_changes(clap_instance *self);

/// Sends the window's gestures, and then takes the host's events, playing up to each.
/// [audio thread, or the main thread while inactive]
void exchange_events(clap_instance *self, const clap_input_events_t *in, const clap_output_events_t *out);

/// Sends the value of each parameter in `mask`, which a rig or a MIDI controller has set.
/// [audio thread]
void send_own_changes(clap_instance *self, uint64_t mask, const clap_output_events_t *out);

extern const clap_plugin_audio_ports_t AUDIO_PORTS;
extern const clap_plugin_note_ports_t NOTE_PORTS;
extern const clap_plugin_params_t PARAMETERS;
extern const clap_plugin_gui_t GUI;
extern const clap_plugin_timer_support_t TIMER;

#endif
