// The player's members, grouped by who may use them, and the functions that its own files share.
#ifndef TW_PLAYER_INTERNAL_H
#define TW_PLAYER_INTERNAL_H

#include "os/thread.h"
#include "player/auto_quality.h"
#include "player/midi_map.h"
#include "player/requests.h"
#include "player/sound.h"
#include "player/tuner.h"

enum { MOST_PLAYER_CHANNELS = 2 };

/// The audio thread's own.
typedef struct playing {
    const float *in[MOST_PLAYER_CHANNELS];
    float *out[MOST_PLAYER_CHANNELS];
    size_t frames, played; ///< Of the current block.
    double began;          ///< When it did.
    double muted;          ///< From 0 to 1, as the tuner fades the output.
    auto_quality quality;
    int bank_high, bank_low;
} playing;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields are grouped by the thread that owns them.
struct player {
    player_options options; ///< Only its format changes, while the audio thread is stopped and both locks are held.
    tw_rig *rig;            ///< Likewise.
    tw_thread thread;
    playing audio;

    // Any thread's.
    _Atomic double values[PLAYER_MOST_PARAMETERS];
    _Atomic double volume_db;
    atomic_bool controls_changed, amp_changed; ///< For the audio thread, and for the worker, to pass on to the rig.
    atomic_bool replacing; ///< The rig has or may have newer controls than `values`, so those must not be passed on.
    atomic_bool has_played, offline, chooses_quality, reduced, stopping, keeps_refused;
    atomic_bool edited;               ///< The user has changed the sound since a rig file last held it.
    atomic_bool loading, adjusting;   ///< The worker has taken a request, or a new setting, and is not done with it.
    atomic_bool plays_smaller;        ///< `reduced` has taken effect, on a model that has a smaller size.
    atomic_bool rig_needs_collecting; ///< A copy, since `rig` is not every thread's to read.
    atomic_size_t latency, tail;
    _Atomic uint64_t changed_parameters;
    atomic_bool latency_changed, tail_changed, state_changed;
    _Atomic float input_peak, output_peak, cpu;
    atomic_bool overflowed;
    atomic_uint revision;
    atomic_int learning, learned; ///< A parameter, and then the controller that moved. Either may be PLAYER_NONE.
    midi_map map;
    requests requests;
    tuner tuner;

    tw_mutex work_lock;     ///< Guards this group. It is held through a whole load.
    tw_rig_file *sound;     ///< Its amp settings are those that play, but its controls are behind `values`.
    tw_rig_file *applied;   ///< The same as the rig was given it, with the volume pedal and automatic quality.
    tw_rig_file *set_aside; ///< The last edited sound that the user replaced, or NULL.
    char set_aside_path[TW_PATH_SIZE]; ///< The rig file that it began as.
    tw_buffer refused;

    tw_mutex view_lock; ///< Guards this group. It is held only for a moment, and may be taken inside the other.
    player_snapshot view;
};

// values.c

size_t parameter_count(void);

/// Returns whether the value changed.
bool store_value(player *self, const tw_parameter *parameter, double value);

tw_controls current_controls(const player *self);

// audio.c

/// Notes the rig's latency and tail. For the thread that may play.
void note_extent(player *self);

// sound.c: for the holder of the work lock.

tw_rig_file *copy_sound(player *self, const char *subject);
void load_request(player *self, const request *asked);
void adjust_amp(player *self);

/// Plays the sound in a new rig.
bool rebuild_rig(player *self, player_format format, const char *subject);

/// The user has changed a file or the MIDI map.
void note_edit(player *self);

// midi.c: for the holder of the work lock.

void finish_learning(player *self);

// view.c

/// What a report is about.
typedef struct topic {
    player *self;
    const char *subject;
} topic;

/// Logs a warning, or logs and shows an error. It is a tw_warning_fn, whose context is a topic.
void report_on(void *about, const tw_error *found);

/// Reports `error` unless `status` is TW_OK, and returns whether it is.
bool succeeded_at(topic about, tw_status status, const tw_error *error);

/// Shows the files of the sound. For the holder of the work lock.
void show_files(player *self);

/// Counts an attempt on each slot from `first` to `last`.
void show_attempts(player *self, player_slot first, player_slot last);

void show_rig_path(player *self, const char *path);
void copy_rig_path(player *self, char path[TW_PATH_SIZE]);
void show_undo(player *self, bool can_undo);

#endif
