/// A whole guitar sound at any sample rate: a model with levels, a noise gate, a tone stack and a cabinet around it.
///
///     input gain > path a, and path b if it has any gear > their sum > cuts > DC blocker > output gain
///     each path: gate's detector > pedal > amp > gate > tone stack > cabinet > delay > level, pan and invert
///
/// **Gear** is what has to be prepared before it can play: each path's amp (its pedal and model) and cabinet. A path b
/// with only a cabinet shares the amp of path a. Whatever does not name a path belongs to path a, or to both.
///
/// One **audio thread** plays and sets the controls. Those calls never allocate, lock or call the system. A **worker**,
/// which is any other thread, changes the gear and frees old gear, even while the rig plays.
///
/// Controls glide and new gear is crossfaded in, except in a rig that has played nothing since it was created or reset:
/// there, both take effect at once, and every stage starts settled, as if the rig had always heard silence.
#ifndef TONEWRIGHT_RIG_H
#define TONEWRIGHT_RIG_H

#include <tonewright/model.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TW_LOWEST_RATE 8000
#define TW_HIGHEST_RATE 384000
#define TW_LONGEST_CABINET_SECONDS 20

typedef struct tw_rig tw_rig;

typedef struct tw_rig_options {
    size_t size;
    double sample_rate; ///< Of the audio, from TW_LOWEST_RATE to TW_HIGHEST_RATE. 48000 by default.
    size_t channels;    ///< From 1, the default, to 1024. Each is played separately, with the same gear and controls.
    /// 0, the default, is as many as `channels`. With one or two of each, the gear's channels are mixed down or spread
    /// to fit. tw_rig_wanted_outputs() gives the number that loses nothing.
    size_t output_channels;
    bool offline;        ///< Resample at top quality, with about three times the latency.
    const char *kernels; ///< As in tw_plan_options.
} tw_rig_options;

/// The models that play. A model that states no rate is taken to be made for 48000 Hz.
typedef struct tw_amp_options {
    size_t size;
    const tw_model *model; ///< NULL for none.
    const tw_model *pedal; ///< Plays into `model`. NULL for none.
    double quality;        ///< As in tw_plan_options, for both.
    size_t oversampling;   ///< 1 (the default), 2 or 4. It multiplies the work, and lessens aliasing.
    bool pedal_off;        ///< Play as if `pedal` were NULL.
} tw_amp_options;

/// An impulse response. Its level and tone do not depend on its rate, on the rig's, or on silence at its end.
typedef struct tw_cabinet_options {
    size_t size;
    const float *samples; ///< The only channel, or the left one. NULL for no cabinet.
    size_t frames;        ///< At most TW_LONGEST_CABINET_SECONDS long.
    double sample_rate;   ///< From TW_LOWEST_RATE to TW_HIGHEST_RATE. 48000 by default.
    const float *right;   ///< NULL unless it is stereo. A rig that has not two outputs plays the mean of both channels.
} tw_cabinet_options;

/// A model that lacks the level which a mode needs plays raw.
typedef enum tw_output_mode {
    TW_OUTPUT_RAW = 0,
    TW_OUTPUT_NORMALIZED = 1, ///< Brings the model's stated loudness to -18 dB.
    TW_OUTPUT_CALIBRATED = 2, ///< Gives the real amp's level, through an interface of `interface_dbu`.
    /// A fixed gain brings a built-in guitar, played through the gear with the default controls, to -18 LUFS. Gear that
    /// is prepared in this mode is measured then. Other gear plays normalized until tw_rig_collect() has measured it.
    TW_OUTPUT_MATCHED = 3
} tw_output_mode;

/// The defaults give the bare model. The official plugin starts with `gate`, TW_OUTPUT_NORMALIZED and `dc_blocker`.
/// A number out of range is taken as the nearest in range, and NaN as the default. parameters.h gives the ranges and
/// defaults.
typedef struct tw_controls {
    size_t size;
    tw_output_mode output_mode;
    bool calibrate_input; ///< Drive each model as hard as its real gear would be, given `interface_dbu`.
    bool gate;
    bool cabinet; ///< On by default.
    bool dc_blocker;
    bool bypass; ///< Fade to the input, delayed by the latency, and then do no other work.
    double input_db;
    double pedal_db;             ///< Between the pedal and the amp, if there are both.
    double output_db;            ///< After everything.
    double cabinet_db;           ///< It applies only while a cabinet plays.
    double interface_dbu;        ///< The audio interface's level at 0 dBFS.
    double gate_threshold_db;    ///< It applies only while `gate` is on.
    double bass, middle, treble; ///< The defaults are flat.
    double low_cut_hz;           ///< 0, the default, is off.
    double high_cut_hz;          ///< 20000, the default, is off.
    double gate_hold_ms, gate_release_ms;
    double a_level_db, b_level_db;
    double a_pan, b_pan; ///< From -1, left, to 1. Only a rig with two outputs pans.
    double a_delay_ms, b_delay_ms;
    bool a_invert, b_invert;
    bool b_cabinet; ///< These three are to path b what `cabinet`, `cabinet_db` and `pedal_db` are to path a.
    double b_cabinet_db, b_pedal_db;
} tw_controls;

/// What tw_rig_change() changes. A NULL member stays as it is. To remove gear, give options that hold none, such as
/// TW_AMP_OPTIONS_INIT. The parameters in tw_amp_options are meant for both paths, so give both the same values.
typedef struct tw_rig_changes {
    size_t size;
    const tw_amp_options *amp, *b_amp;
    const tw_cabinet_options *cabinet, *b_cabinet;
    const tw_controls *controls;
} tw_rig_changes;

/// How far the gear reaches in time, in frames.
typedef struct tw_rig_extent {
    size_t size;
    size_t tail; ///< How long the models, delays and cabinets ring on, besides the latency. An LSTM counts as 0.
    /// After a reset, tw_rig_process_amp() can join a stream at any multiple of `amp_period`. From `amp_memory` frames
    /// later, its output is the same to the bit as if it had played from the start. Both are 0 if there is an LSTM.
    size_t amp_period, amp_memory;
    /// The buffers that tw_rig_process_amp() fills: one for each output, and as many again if path b has its own amp.
    size_t amp_channels;
} tw_rig_extent;

// clang-format off
#define TW_RIG_OPTIONS_INIT {sizeof(tw_rig_options), 48000.0, 1, 0, false, NULL}
#define TW_AMP_OPTIONS_INIT {sizeof(tw_amp_options), NULL, NULL, 1.0, 1, false}
#define TW_CABINET_OPTIONS_INIT {sizeof(tw_cabinet_options), NULL, 0, 48000.0, NULL}
#define TW_CONTROLS_INIT {sizeof(tw_controls), TW_OUTPUT_RAW, false, false, true, false, false, \
                          0.0, 0.0, 0.0, -18.0, 12.0, -80.0, 5.0, 5.0, 5.0, 0.0, 20000.0, 0.0, 50.0, \
                          0.0, 0.0, 0.0, 0.0, 0.0, 0.0, false, false, true, -18.0, 0.0}
#define TW_RIG_CHANGES_INIT {sizeof(tw_rig_changes), NULL, NULL, NULL, NULL, NULL}
#define TW_RIG_EXTENT_INIT {sizeof(tw_rig_extent), 0, 0, 0, 0}
// clang-format on

/// Creates a rig with no gear and the default controls, which passes audio unchanged. It keeps no pointer to `options`.
/// On success the caller owns `*rig`; on failure it is NULL and `*error` says why. `options` and `error` may be NULL.
/// [any thread but the audio thread]
TW_API tw_status tw_rig_create(const tw_rig_options *options, tw_rig **rig, tw_error *error);

/// Frees a rig and all its gear; NULL is allowed.
/// [any thread but the audio thread, once no other call is using the rig]
TW_API void tw_rig_free(tw_rig *rig);

/// Prepares path a's amp, or its cabinet, and leaves it for the audio thread. That takes it up when it next plays, or
/// once a crossfade under way has ended; of several that were left meanwhile, only the last plays. After a failure the
/// sound goes on as it was. No pointer is kept, so the models and samples may be freed at once. NULL options remove
/// the gear, and `error` may be NULL. A model whose channels do not suit the rig's gives TW_ERR_UNSUPPORTED,
/// as does resampling with a fixed-point build of speexdsp. Gear that would take too much memory on all channels gives
/// TW_ERR_LIMIT. Both also free the gear that has stopped playing.
/// [worker]
TW_API tw_status tw_rig_set_amp(tw_rig *rig, const tw_amp_options *options, tw_error *error);
TW_API tw_status tw_rig_set_cabinet(tw_rig *rig, const tw_cabinet_options *options, tw_error *error);

/// Changes any of the gear, and the controls, in one crossfade; the rest is neither prepared again nor interrupted.
/// It is otherwise like tw_rig_set_amp(). After a failure nothing has changed, and the error's path names the member
/// at fault, such as "b_cabinet". Controls that tw_rig_set_controls() gives after this call replace these, but also
/// wait for the new gear. NULL changes nothing. Workers that change one rig take turns, by spinning, so it is best
/// left to one.
/// [worker]
TW_API tw_status tw_rig_change(tw_rig *rig, const tw_rig_changes *changes, tw_error *error);

/// Returns the `output_channels` that a rig with these `channels` wants for this gear and these controls: what the
/// models give, and at least 2 if a path is panned or has a stereo cabinet. NULL members count as no gear, and as the
/// default controls. No pointer is kept.
/// [any thread, the audio thread included]
TW_API size_t tw_rig_wanted_outputs(const tw_rig_changes *changes, size_t channels);

/// Sets `*lufs` to the loudness that TW_OUTPUT_MATCHED finds for `amp` with no cabinet, in a rig with these `options`:
/// that of its output for a built-in guitar at -20 LUFS. Silence gives minus infinity. It fails where tw_rig_create()
/// or tw_rig_set_amp() would. No pointer is kept, and all but `lufs` may be NULL.
/// [any thread but the audio thread]
TW_API tw_status tw_rig_measure_loudness(const tw_rig_options *options, const tw_amp_options *amp, double *lufs,
                                         tw_error *error);

/// Whether tw_rig_collect() has work: gear has stopped playing, or TW_OUTPUT_MATCHED waits for a measurement. The rig
/// plays on even if that call never comes.
/// [any thread, the audio thread included]
TW_API bool tw_rig_needs_collecting(const tw_rig *rig);

/// Frees the gear that has stopped playing, and measures the rest if TW_OUTPUT_MATCHED has been turned on since it
/// came. [worker]
TW_API void tw_rig_collect(tw_rig *rig);

/// Copies the controls. NULL gives the defaults, and so does a struct without its size: start it from TW_CONTROLS_INIT.
/// It is cheap enough to call before every block.
/// [audio thread]
TW_API void tw_rig_set_controls(tw_rig *rig, const tw_controls *controls);

/// Plays any number of frames. `in` and `out` hold a buffer for each channel, and any output may be the same buffer as
/// any input. None is kept. While gear and controls stay as they are, the output is the same to the bit however the
/// stream is cut into calls. It flushes denormals, and restores the caller's mode.
///
/// Input that is NaN or infinite is played as silence. The output is always finite: if a stage overflows, it is muted
/// for a moment and starts afresh, and the call returns false.
/// [audio thread]
TW_API bool tw_rig_process(tw_rig *rig, const float *const *in, float *const *out, size_t frames);

/// Forgets all that was played, and takes up any waiting gear at once.
/// [audio thread, or any thread while that is not using the rig]
TW_API void tw_rig_reset(tw_rig *rig);

/// Returns the delay from input to output, which is a whole number of frames: 0 unless an amp is resampled. It changes
/// when a new amp is taken up, by tw_rig_process() or tw_rig_reset(), and never with the controls.
/// [any thread, the audio thread included]
TW_API size_t tw_rig_latency(const tw_rig *rig);

/// Describes the gear that has been taken up. It fails only on a struct without its size. `error` may be NULL.
/// [as for tw_rig_reset()]
TW_API tw_status tw_rig_get_extent(const tw_rig *rig, tw_rig_extent *extent, tw_error *error);

/// The two halves of tw_rig_process(), for rendering one recording on several threads. The first ends at the amp's
/// output, and has nearly all of the work: rigs with the same amp and controls can each play a piece (see
/// tw_rig_extent). One rig, with all the gear, then plays the second half over the pieces in order: it takes the same
/// `in` again, and changes `amped` in place. They ignore `bypass`, and are otherwise like tw_rig_process(), but
/// `amped` holds the extent's `amp_channels` buffers, of which the first become the outputs.
/// [audio thread]
TW_API bool tw_rig_process_amp(tw_rig *rig, const float *const *in, float *const *amped, size_t frames);
TW_API bool tw_rig_process_rest(tw_rig *rig, const float *const *in, float *const *amped, size_t frames);

#ifdef __cplusplus
}
#endif

#endif
