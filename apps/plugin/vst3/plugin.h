// One instance of the VST3, as its files share it. The component, the audio processor and the edit controller are one
// object, so that the window reaches the player directly.
#ifndef TW_PLUGIN_VST3_PLUGIN_H
#define TW_PLUGIN_VST3_PLUGIN_H

#include "os/thread.h"
#include "plugin/common/host_parameters.h"
#include "plugin/vst3/object.h"

typedef struct vst3_instance {
    vst3_object object;
    player *player;
    player_format wanted; ///< What the host has set up, for the next activation.
    player_format format; ///< What the player has.
    atomic_bool active, processing;

    /// What the controller shows, from 0 to 1. Hosts send it automation late, so it must not steer the sound.
    double shown[PLAYER_MOST_PARAMETERS];

    // For telling the host of changes.
    struct v3_component_handler **handler; ///< May be NULL.
    struct v3_run_loop **run_loop;         ///< May be NULL.
    void *timer;                           ///< This object's v3_timer_handler.
    atomic_size_t latency;                 ///< As the host last heard.
    atomic_bool restored; ///< A state was loaded, and the host has yet to hear of its values and MIDI map.
    atomic_uint timers;   ///< How many of the host's timers call report_changes().
    atomic_bool watching; ///< `watcher` runs.
    tw_thread watcher;
} vst3_instance;

/// Returns its component, with one reference, or NULL if it fails. The host may go on to ask for other channels.
void *create_instance(size_t inputs, size_t outputs);

// The component and the controller each have these two, and a host may call either or both.
v3_result V3_API initialize(void *self, struct v3_funknown **context);
v3_result V3_API terminate(void *self);

/// Between host values, and the 0 to 1 in which VST3 passes them.
double normalize(const tw_parameter *parameter, double host_value);
double denormalize(const tw_parameter *parameter, double normalized);

/// Has the controller show all of the player's values. A host that reads them again sends back any that seem new to it,
/// so none may be left behind its automation.
void show_player_values(vst3_instance *self);

/// Each keeps a reference to the host's object, or lets go of the old one if it is given NULL.
/// [main thread]
void set_handler(vst3_instance *self, struct v3_component_handler **handler);
void set_host_context(vst3_instance *self, struct v3_funknown **context);

/// Returns a reference to the run loop that `host_object` offers, or on Windows to one of ours. It may be NULL.
struct v3_run_loop **find_run_loop(void *host_object);

/// Tells the host what the player has changed by itself.
/// [main thread]
void report_changes(vst3_instance *self);

/// Returns a view with one reference, or NULL if memory runs out.
struct v3_plugin_view **create_view(vst3_instance *plugin);

extern const struct v3_audio_processor PROCESSOR;
extern const struct v3_process_context_requirements CONTEXT_REQUIREMENTS;
extern const struct v3_edit_controller CONTROLLER;
extern const struct v3_midi_mapping MIDI_MAPPING;
extern const struct v3_midi_learn MIDI_LEARNING;
extern const struct v3_timer_handler TIMER;

#endif
