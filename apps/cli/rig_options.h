// The options that every command with a rig takes: their flags, their files, and the rig that they describe.
// Each function that can fail prints why.
#ifndef TW_CLI_RIG_OPTIONS_H
#define TW_CLI_RIG_OPTIONS_H

#include "cli/arguments.h"
#include "cli/model/bare_model.h"
#include "cli/model/models.h"
#include "common/impulse.h"

#include <math.h>

enum { MOST_CHANNELS = 1024, PARAMETER_COUNT = TW_PARAMETER_DC_BLOCKER + 1 };

/// As they were given. NaN, 0 for a channel and NULL mean that they were not.
typedef struct rig_options {
    double values[PARAMETER_COUNT]; ///< By tw_parameter_index.
    const char *pedal, *ir, *kernels;
    size_t ir_channel;
    bool plugin_defaults;
    loading loading;
} rig_options;

extern const flag STAGE_FLAGS[];
extern const flag MODEL_FLAGS[];

// clang-format off
/// The groups of flags that fill a member of the type rig_options.
#define RIG_FLAG_GROUPS(type, member) \
    {"Rig options; each stage is off until its flag is given", STAGE_FLAGS, offsetof(type, member)}, \
    {"Model options", MODEL_FLAGS, offsetof(type, member)}
// clang-format on

/// The options with their files loaded. It never changes once open, so any number of threads may make rigs from it.
typedef struct rig_setup {
    rig_options options;
    tw_controls controls;
    tw_amp_options amp; ///< Without its models.
    tw_model *pedal;
    impulse ir;
} rig_setup;

/// No option given.
rig_options rig_options_none(void);

/// Checks the options of the command `called`, and loads the pedal and the impulse response. Returns an exit status.
/// End it with rig_setup_close() whatever that is.
int rig_setup_open(rig_setup *opened, const char *called, const rig_options *options);

void rig_setup_close(rig_setup *opened);

/// Loads a model, and warns if it lacks a level that the options ask for. The caller frees it, if it is not NULL.
tw_model *rig_setup_load_model(const rig_setup *wanted, const char *name);

/// Makes a rig with the controls set and no gear yet, for the audio of `source`, which may be NULL. The kernels of
/// `format` are not used. The caller frees it, if it is not NULL.
tw_rig *rig_setup_create_rig(const rig_setup *wanted, tw_rig_options format, const char *source);

// A failure of either of these leaves the rig's sound as it was, and they may be called while it plays.

/// Gives the rig `model`, from the file `name`, with the pedal. The model may be freed afterwards.
bool rig_setup_set_amp(const rig_setup *wanted, tw_rig *rig, const tw_model *model, const char *name);

bool rig_setup_set_cabinet(const rig_setup *wanted, tw_rig *rig);

#endif
