// A rig that a person plays: its files, loading in the background, saved state, MIDI, meters and a tuner.
// `live` and every plugin are thin layers over this. Players share nothing, so a process may have any number.
//
// One **audio thread** plays. Calls that are allowed there never allocate, lock or call the system. A **worker** loads
// files and rebuilds the amp: either the player's own thread, or one of the host's. Calls marked [not audio] may come
// from any other threads at once, even while it plays; they may wait for a load that is under way.
// Whatever fails leaves the sound as it was, and says why in the snapshot and the log.
#ifndef TW_PLAYER_PLAYER_H
#define TW_PLAYER_PLAYER_H

#include "common/text.h"
#include "os/path.h"

#include <tonewright/rig_file.h>

typedef struct player player;

// Starting and ending

typedef struct player_format {
    double sample_rate;
    size_t inputs, outputs; ///< 1 and 1, 1 and 2, or 2 and 2.
} player_format;

/// Hears an error or a warning about `subject`, which is usually a path. It runs on any thread but the audio thread,
/// and must not call the player.
typedef void player_log_fn(void *context, const char *subject, const tw_error *report);

/// Only `format` is needed.
typedef struct player_options {
    player_format format;
    bool host_works;                ///< The player starts no thread, and the host calls player_work().
    const char *kernels;            ///< As in tw_plan_options. It must outlive the player.
    player_log_fn *log;             ///< NULL for none.
    double (*clock)(void *context); ///< In seconds, for measuring CPU use. NULL is the system's.
    void *context;                  ///< Passed to both.
} player_options;

/// Starts with each parameter at the default of its `plugin_range`, and with the built-in amp, which also comes back
/// when PLAYER_MODEL is emptied. Returns NULL if it fails, and logs why.
/// [not audio]
player *player_create(const player_options *options);

/// NULL is allowed.
/// [not audio, once no other call is using the player]
void player_free(player *self);

/// Changes the rate or the channels, and keeps the sound. It forgets all that was played. When it returns, the latency
/// and the tail are right for the current parameters, so a plugin can call it whenever it is activated.
/// [not audio, while the audio thread is not using the player]
bool player_set_format(player *self, player_format format);

// Playing

/// Plays a block of any length. Any output may be the same buffer as any input. A block of 0 frames, before any other,
/// takes up waiting gear, so that the latency is right.
/// [audio thread]
void player_process(player *self, const float *const *in, float *const *out, size_t frames);

/// The same in steps, for a block with events in it. Before each parameter change or MIDI message, play until its
/// frame; one that is already past, or beyond the block, does no harm. Ending plays the rest.
/// [audio thread]
void player_begin_block(player *self, const float *const *in, float *const *out, size_t frames);
void player_play_until(player *self, size_t frame);
void player_end_block(player *self);

/// Forgets all that was played, and takes up waiting gear at once.
/// [audio thread, or any thread while that is not using the player]
void player_reset(player *self);

/// While offline, playing first does all the work that waits, so that a bounce is the same every time. The audio
/// thread then does allocate and lock.
/// [any thread]
void player_set_offline(player *self, bool offline);

/// While it is on, a model with several sizes drops to its smallest when blocks come near their deadline, and returns
/// when there is room. The quality parameter stays as it is.
/// [any thread]
void player_set_auto_quality(player *self, bool on);

/// In frames. They change when the audio thread takes up new gear; see player_take_changes().
/// [any thread]
size_t player_latency(const player *self);
size_t player_tail(const player *self);

// Parameters, by their index in the table of tonewright/parameters.h

/// As many as player_changes has bits for.
enum { PLAYER_MOST_PARAMETERS = 64 };

typedef enum player_source {
    PLAYER_FROM_HOST, ///< Automation, or a value that the host sends again. The host knows of it already.
    PLAYER_FROM_USER  ///< A person's own change, as in a window. It lets go of a refused state.
} player_source;

/// Takes the nearest value in the parameter's `range`. An unknown index does nothing. One that needs a new amp is
/// read back at once, and heard when the worker has built that.
/// [any thread]
void player_set_parameter(player *self, size_t index, double value, player_source source);

/// The value that the parameter would take if it were set to `value`.
/// [any thread]
double player_nearest_value(const tw_parameter *parameter, double value);

/// A rig file may have put it outside the `plugin_range`. An unknown index gives 0.
/// [any thread]
double player_parameter(const player *self, size_t index);

/// What the player has changed by itself, and a host needs to hear of.
typedef struct player_changes {
    uint64_t parameters; ///< Bit N is parameter N: a rig or a state was loaded, or a MIDI controller moved.
    bool latency, tail;
    bool state; ///< A file or the MIDI map changed, so the project has something new to save.
} player_changes;

/// Returns the changes since the last call, so only one part of a front end should use it.
/// [any thread]
player_changes player_take_changes(player *self);

// Files

/// In the order of tw_file_slot.
typedef enum player_slot {
    PLAYER_MODEL,
    PLAYER_PEDAL,
    PLAYER_CABINET,
    PLAYER_B_MODEL,
    PLAYER_B_PEDAL,
    PLAYER_B_CABINET,
    PLAYER_SLOT_COUNT
} player_slot;

/// Asks the worker to load `path`, or to empty the slot if that is "". It copies the path and returns at once. A rig
/// file in PLAYER_MODEL replaces the whole sound, all but the bypass. Of several requests that wait for one slot, the
/// last good one plays. [any thread]
void player_request_file(player *self, player_slot slot, const char *path);

/// Does all the work that waits, on this thread, or waits for whichever thread is doing it.
/// [not audio]
void player_work(player *self);

/// With `host_works`, whether to have the host call player_work().
/// [any thread]
bool player_needs_work(const player *self);

/// Writes the sound as a rig file, which names its files or, with `embed`, holds them. A failure leaves any earlier
/// file as it was.
/// [not audio]
bool player_save_rig(player *self, const char *path, bool embed);

/// Brings back the last edited sound that the user replaced with a rig, if there is one.
/// [not audio]
void player_undo(player *self);

// Saved state: a rig file with its files embedded

/// Passes the state to `write`, in pieces of any size, on this thread. It first does the work that waits.
/// [not audio]
bool player_save_state(player *self, tw_write_fn write, void *context);

/// The new sound is ready when this returns, and earlier requests are dropped. A state that is damaged or too new is
/// refused. The player then keeps those bytes, and saves them in place of its own until the user changes the sound: by
/// a file, the MIDI map, or a parameter set with PLAYER_FROM_USER. No pointer is kept.
/// [not audio]
bool player_load_state(player *self, const void *bytes, size_t size);

// What a window shows

typedef struct player_file {
    bool loaded;             ///< False for the built-in amp.
    unsigned attempts;       ///< Counts the loads into this slot, whether or not they succeeded.
    char path[TW_PATH_SIZE]; ///< Where it came from, or "". The file need not exist any more.
    char name[128];          ///< The model's own name, or else the file's. The built-in amp has one too.
    char gear[128];          ///< Its make and model, or "".
    char size[64];           ///< The size that plays, such as "A2 full", or a cabinet's length, such as "85 ms".
    double sample_rate;      ///< 0 if it states none.
} player_file;

/// All text but the paths is valid UTF-8 without control characters.
typedef struct player_snapshot {
    player_file files[PLAYER_SLOT_COUNT];
    char rig_path[TW_PATH_SIZE];       ///< The rig file that was last loaded or saved, or "".
    char error[ERROR_TEXT_SIZE + 256]; ///< "NAME: what is wrong", or "" once something has loaded since.
    bool loading;
    bool edited;   ///< The user has changed the sound since that rig file, or any other, held it.
    bool can_undo; ///< See player_undo().
    bool keeps_refused_state;
} player_snapshot;

/// It does not wait for a load.
/// [not audio]
void player_get_snapshot(player *self, player_snapshot *snapshot);

/// It differs from the last whenever the snapshot or the MIDI map may.
/// [any thread]
unsigned player_revision(const player *self);

/// [not audio]
void player_clear_error(player *self);

typedef struct player_meters {
    float input_peak, output_peak; ///< Over all channels. Full scale is 1.
    bool input_clipped, output_clipped;
    float cpu;       ///< The time spent playing over the time played, in about the last half second. 1 is all there is.
    float volume_db; ///< Where the MIDI volume pedal stands: 0, or below.
    bool overflowed; ///< A stage was muted for a moment, as tw_rig_process() describes.
    bool reduced;    ///< Automatic quality is playing a smaller size than the parameter asks for.
} player_meters;

/// The peaks, clips and overflow are those since the last call, so only one part of a front end should use it.
/// [any thread]
player_meters player_take_meters(player *self);

// The tuner

typedef struct player_tuning {
    bool on;
    float frequency; ///< In Hz, or 0 while no note is heard.
    int note;        ///< The nearest, as in MIDI: 69 is the A at 440 Hz, and 40 a guitar's low E.
    float cents;     ///< Above that note, from -50 to 50.
} player_tuning;

/// While it is on, the output is muted and the worker analyses the first input. It is not part of the state.
/// [any thread]
void player_set_tuner(player *self, bool on);
player_tuning player_get_tuning(const player *self);

// MIDI

enum { PLAYER_NONE = -1 };

/// What a controller does if the rig does not map it. The volume pedal is no parameter: it turns the output down from
/// the rig's own level, stays where it is from one rig to the next, and is not saved.
enum { PLAYER_VOLUME_CONTROLLER = 7, PLAYER_BYPASS_CONTROLLER = 80, PLAYER_PEDAL_CONTROLLER = 81 };

/// Takes one message of any channel. A controller sets the parameter that the rig maps it to. For a program change it
/// returns 128 times the selected bank plus the program, and otherwise PLAYER_NONE.
/// [audio thread]
int player_midi(player *self, const uint8_t *message, size_t size);

/// Maps the next controller that moves to this parameter, in place of any other; the worker finishes that. PLAYER_NONE
/// cancels it. [any thread]
void player_learn(player *self, int parameter);

/// For a front end that hears which controller moved, and not its messages. Returns whether a parameter was waiting.
/// [any thread]
bool player_offer_controller(player *self, size_t controller);

/// What a controller sets, by the rig's map or by default; the parameter is NULL for none. Returns false for a number
/// that cannot be mapped, and for the moment in which the map is being replaced.
/// [any thread]
bool player_find_mapping(const player *self, size_t controller, tw_midi_mapping *mapping);

/// The parameter that waits for a controller, or PLAYER_NONE.
/// [any thread]
int player_learning(const player *self);

/// The lowest controller that the rig maps to the parameter, or PLAYER_NONE.
/// [any thread]
int player_controller_of(const player *self, size_t parameter);

/// Takes the parameter out of the rig's map.
/// [not audio]
void player_forget_controller(player *self, size_t parameter);

#endif
