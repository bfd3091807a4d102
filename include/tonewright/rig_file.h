/// A whole sound as data: a value for each parameter, the files that play, and a MIDI map. It is read from and written
/// as a `.rig` file, which is JSON, and it is played by applying it to a tw_rig.
///
///     tw_rig_file_load_file("lead.rig", NULL, &file, &error);
///     tw_rig_file_read_slots(file, NULL, &error);
///     tw_rig_file_apply(file, rig, &error);
///
/// Any number of threads may read a tw_rig_file at once, while none changes it. A copy is independent of its original,
/// on any thread. No function here is for the audio thread unless it says so. Every `error` and `options` may be NULL.
/// No pointer is kept unless that is stated, and a call that fails changes nothing unless that is stated.
#ifndef TONEWRIGHT_RIG_FILE_H
#define TONEWRIGHT_RIG_FILE_H

#include <tonewright/parameters.h>

#ifdef __cplusplus
extern "C" {
#endif

/// In the place of a model's path: the overdrive that the library has inside.
#define TW_BUILT_IN_AMP "built-in"

/// In the place of a cabinet's channel: its first two, as left and right. A mono file stays mono.
#define TW_BOTH_CHANNELS 0

#define TW_MIDI_CONTROLLERS 120

typedef struct tw_rig_file tw_rig_file;

/// The places that a file can fill. Later versions may add more at the end.
typedef enum tw_file_slot {
    TW_SLOT_MODEL = 0,
    TW_SLOT_PEDAL = 1,
    TW_SLOT_CABINET = 2,
    TW_SLOT_B_MODEL = 3,
    TW_SLOT_B_PEDAL = 4,
    TW_SLOT_B_CABINET = 5
} tw_file_slot;

/// A cabinet's impulse response.
typedef struct tw_impulse_response {
    const float *left;  ///< The only channel of a mono one.
    const float *right; ///< NULL if it is mono.
    size_t frames;
    double sample_rate;
} tw_impulse_response;

/// What fills a slot. Only the library makes these, and later versions may add members.
typedef struct tw_slot_contents {
    const char *path;      ///< Ready to be opened, or TW_BUILT_IN_AMP. It is "" if the contents came from no file.
    size_t channel;        ///< Of a cabinet's file: from 1, or TW_BOTH_CHANNELS.
    bool embedded;         ///< The contents did not come from `path`, which only says where they once were.
    const tw_model *model; ///< NULL in a cabinet's slot, and until the file has been read.
    tw_impulse_response cabinet; ///< Zero in a model's slot, and until the file has been read.
} tw_slot_contents;

/// What a MIDI controller does.
typedef struct tw_midi_mapping {
    const tw_parameter *parameter; ///< NULL for nothing.
    double from, to;               ///< Its values when the controller is at 0 and at 127.
} tw_midi_mapping;

/// Reads `channel` of the audio file at `path`, and passes it to tw_rig_file_set_cabinet() with the other arguments.
/// On failure it fills `*error`, which is never NULL.
typedef tw_status (*tw_read_cabinet_fn)(void *context, tw_rig_file *file, tw_file_slot slot, const char *path,
                                        size_t channel, tw_error *error);

typedef struct tw_rig_read_options {
    size_t size;
    tw_read_cabinet_fn read_cabinet; ///< The library reads no audio files, so without this only embedded cabinets play.
    tw_warning_fn on_warning;        ///< NULL drops the warnings.
    void *context;                   ///< Passed to both.
    bool strict;                     ///< As in tw_load_options.
} tw_rig_read_options;

typedef struct tw_rig_write_options {
    size_t size;
    /// The existing folder that the rig will be saved in, so that its files are named from there. NULL gives absolute
    /// paths, as for a plugin's state.
    const char *folder;
    /// Holds every file inside. What is already embedded always stays so, and a file that was read and has since gone
    /// is always embedded.
    bool embed;
} tw_rig_write_options;

// clang-format off
#define TW_RIG_READ_OPTIONS_INIT {sizeof(tw_rig_read_options), NULL, NULL, NULL, false}
#define TW_RIG_WRITE_OPTIONS_INIT {sizeof(tw_rig_write_options), NULL, false}
// clang-format on

// On success of these four the caller owns `*file`; on failure it is NULL and `*error` says why.

/// Makes one with no files, no MIDI map, and every parameter at the default of its `range`.
TW_API tw_status tw_rig_file_create(tw_rig_file **file, tw_error *error);

/// It is cheap: the models and cabinets are shared.
TW_API tw_status tw_rig_file_copy(const tw_rig_file *original, tw_rig_file **file, tw_error *error);

/// Loads a `.rig` and what it embeds, but opens none of the files that it names: tw_rig_file_read_slots() does that.
/// A model, or any other kind of file, gives TW_ERR_UNKNOWN_FORMAT, and a newer version gives TW_ERR_UNSUPPORTED.
TW_API tw_status tw_rig_file_load_file(const char *path, const tw_rig_read_options *options, tw_rig_file **file,
                                       tw_error *error);

/// The same from `size` bytes. Relative paths in them start from the working folder.
TW_API tw_status tw_rig_file_load_memory(const void *data, size_t size, const tw_rig_read_options *options,
                                         tw_rig_file **file, tw_error *error);

/// NULL is allowed. Rigs that it was applied to play on.
TW_API void tw_rig_file_free(tw_rig_file *file);

/// Reads the file of each slot that has only a path so far. It stops at the first that fails, and names it in the
/// error's path and message; those before it stay read.
TW_API tw_status tw_rig_file_read_slots(tw_rig_file *file, const tw_rig_read_options *options, tw_error *error);

/// Passes the JSON to `write`, with `destination` as its context. Nothing is written unless the encoding succeeds.
/// To be embedded, a slot must have been read.
TW_API tw_status tw_rig_file_write(const tw_rig_file *file, const tw_rig_write_options *options, tw_write_fn write,
                                   void *destination, tw_error *error);

/// Gives `rig` all the gear and controls as one crossfaded swap. Every slot must have been read. After a failure the
/// sound goes on as it was, and the error's path names the slot, such as "files.b.cabinet".
/// [the rig's worker]
TW_API tw_status tw_rig_file_apply(const tw_rig_file *file, tw_rig *rig, tw_error *error);

/// The same, for a rig that was last given `previous`: gear that the two share is neither prepared again nor
/// interrupted. With a NULL `previous` it is tw_rig_file_apply().
/// [the rig's worker]
TW_API tw_status tw_rig_file_update(const tw_rig_file *file, const tw_rig_file *previous, tw_rig *rig, tw_error *error);

/// Like tw_rig_wanted_outputs(), for the slots that have been read.
/// [the audio thread too]
TW_API size_t tw_rig_file_wanted_outputs(const tw_rig_file *file, size_t channels);

/// Like tw_parameter_get() and tw_parameter_set().
/// [the audio thread too]
TW_API double tw_rig_file_get(const tw_rig_file *file, const tw_parameter *parameter);
TW_API void tw_rig_file_set(tw_rig_file *file, const tw_parameter *parameter, double value);

/// Returns a slot's id, such as "b.cabinet", or NULL once `slot` is past the last. The string is static.
/// [the audio thread too]
TW_API const char *tw_file_slot_id(size_t slot);

/// Finds the slot with this id, or returns false. "a.model" is another name for "model", and so on.
/// [the audio thread too]
TW_API bool tw_file_slot_find(const char *id, tw_file_slot *slot);

/// Returns NULL if the slot is empty. The result is valid until the slot changes or `file` is freed.
/// [the audio thread too]
TW_API const tw_slot_contents *tw_rig_file_slot(const tw_rig_file *file, tw_file_slot slot);

/// Names a slot's file, for tw_rig_file_read_slots() to read. A NULL `path` empties the slot. Only a cabinet has a
/// `channel`.
TW_API tw_status tw_rig_file_set_path(tw_rig_file *file, tw_file_slot slot, const char *path, size_t channel,
                                      tw_error *error);

/// Fills a slot with the model that was read from `path`, or from no file if that is NULL. It takes over `model`, and
/// frees it even on failure.
TW_API tw_status tw_rig_file_set_model(tw_rig_file *file, tw_file_slot slot, const char *path, tw_model *model,
                                       tw_error *error);

/// Fills a slot with a copy of the response that was read from `channel` of `path`, or from no file if that is NULL.
TW_API tw_status tw_rig_file_set_cabinet(tw_rig_file *file, tw_file_slot slot, const char *path, size_t channel,
                                         const tw_impulse_response *cabinet, tw_error *error);

/// Makes a slot of `file` share the contents of the same slot of `from`, or be as empty.
TW_API void tw_rig_file_copy_slot(tw_rig_file *file, tw_file_slot slot, const tw_rig_file *from);

/// Returns what a controller does, which is nothing from TW_MIDI_CONTROLLERS up.
/// [the audio thread too]
TW_API tw_midi_mapping tw_rig_file_get_midi(const tw_rig_file *file, size_t controller);

/// Controllers 0 and 32 select banks, and cannot be mapped. `from` and `to` must be values that the parameter takes.
TW_API tw_status tw_rig_file_set_midi(tw_rig_file *file, size_t controller, tw_midi_mapping mapping, tw_error *error);

#ifdef __cplusplus
}
#endif

#endif
