// The sound options that every command with a rig takes: their flags, their files, and the rig that they describe.
// Each function that can fail prints why.
#ifndef TW_CLI_RIG_OPTIONS_H
#define TW_CLI_RIG_OPTIONS_H

#include "cli/arguments.h"
#include "cli/model/bare_model.h"
#include "cli/model/models.h"
#include "common/impulse.h"

#include <math.h>

/// As they were given. NaN, -1, 0 for a channel and NULL mean that they were not.
typedef struct sound_options {
    const char *pedal, *ir, *kernels;
    double quality;
    int oversampling, output_mode;
    size_t ir_channel;
    double input_db, pedal_db, output_db, ir_db, interface_dbu, gate_db, bass, middle, treble;
    bool calibrate_input, dc_blocker, plugin_defaults;
    loading loading;
} sound_options;

extern const char *const oversampling_names[];
extern const char *const output_mode_names[];

// clang-format off
/// The part of a table of flags that fills the sound_options `to`.
#define SOUND_FLAGS(to) \
    {"plugin-defaults", .given = &(to).plugin_defaults}, \
    {"input-gain", .number = &(to).input_db, .range = {-60, 60}}, \
    {"output-gain", .number = &(to).output_db, .range = {-60, 60}}, \
    {"output-mode", .choice = &(to).output_mode, .choices = output_mode_names}, \
    {"calibrate-input", .given = &(to).calibrate_input}, \
    {"interface-dbu", .number = &(to).interface_dbu, .range = {-60, 60}}, \
    {"gate", .number = &(to).gate_db, .range = {-100, 0}}, \
    {"bass", .number = &(to).bass, .range = {0, 10}}, \
    {"middle", .number = &(to).middle, .range = {0, 10}}, \
    {"treble", .number = &(to).treble, .range = {0, 10}}, \
    {"ir", .text = &(to).ir}, \
    {"ir-channel", .count = &(to).ir_channel, .most = MOST_CHANNELS}, \
    {"ir-gain", .number = &(to).ir_db, .range = {-60, 60}}, \
    {"dc-block", .given = &(to).dc_blocker}, \
    {"pedal", .text = &(to).pedal}, \
    {"pedal-gain", .number = &(to).pedal_db, .range = {-60, 60}}, \
    {"oversample", .choice = &(to).oversampling, .choices = oversampling_names}, \
    {"quality", .number = &(to).quality, .range = {0, 1}}, \
    {"kernels", .text = &(to).kernels}, \
    {"strict", .given = &(to).loading.strict}

#define SOUND_HELP \
    "Sound options; each stage is off until its flag is given:\n" \
    "  --plugin-defaults   what the official plugin starts with: --gate -80 --output-mode normalized --dc-block\n" \
    "  --input-gain DB     before everything, from -60 to 60\n" \
    "  --output-gain DB    after everything\n" \
    "  --output-mode MODE  raw (the default), normalized (to -18 dB) or calibrated (the real amp's level)\n" \
    "  --calibrate-input   drive the model as hard as the real amp would be\n" \
    "  --interface-dbu N   the audio interface's level at 0 dBFS, for both calibrations (default 12)\n" \
    "  --gate DB           a noise gate with this threshold, from -100 to 0\n" \
    "  --bass N, --middle N, --treble N   the tone stack, from 0 to 10; 5 is flat\n" \
    "  --ir FILE           a cabinet's impulse response, at any rate and up to 20 s long\n" \
    "  --ir-channel N      which of its channels to use (default 1)\n" \
    "  --ir-gain DB        its level (default -18, as in the official plugin)\n" \
    "  --dc-block          a high-pass filter at 5 Hz\n" \
    "  --pedal MODEL       a second model, in front\n" \
    "  --pedal-gain DB     between the pedal and the amp\n" \
    "  --oversample N      1 (the default), 2 or 4: less aliasing, for that many times the work\n" \
    "\nModel options:\n" QUALITY_HELP KERNELS_HELP \
    "  --strict        refuse a NAMB v1 file that has no checksum\n"
// clang-format on

enum { MOST_CHANNELS = 1024 };

/// What the options come to. It never changes once open, so any number of threads may make rigs from it.
typedef struct sound {
    sound_options options;
    tw_controls controls;
    tw_model *pedal;
    impulse ir;
} sound;

/// No option given.
sound_options sound_options_none(void);

/// Checks the options of the command `called`, and loads the pedal and the impulse response. Returns an exit status.
/// End it with sound_close() whatever that is.
int sound_open(sound *opened, const char *called, const sound_options *options);

void sound_close(sound *opened);

/// Loads a model, and warns if it lacks a level that the options ask for. The caller frees it, if it is not NULL.
tw_model *sound_load_model(const sound *wanted, const char *name);

/// Makes a rig with the controls set and no gear yet, for the audio of `source`, which may be NULL. The kernels of
/// `format` are not used. The caller frees it, if it is not NULL.
tw_rig *sound_create_rig(const sound *wanted, tw_rig_options format, const char *source);

// A failure of either of these leaves the rig's sound as it was, and they may be called while it plays.

/// Gives the rig `model`, from the file `name`, with the pedal. The model may be freed afterwards.
bool sound_set_amp(const sound *wanted, tw_rig *rig, const tw_model *model, const char *name);

bool sound_set_cabinet(const sound *wanted, tw_rig *rig);

#endif
