// The flags that every command with a rig takes, as they were given. rig_setup.h makes rig files from them.
#ifndef TW_CLI_RIG_OPTIONS_H
#define TW_CLI_RIG_OPTIONS_H

#include "cli/arguments.h"
#include "cli/model/bare_model.h"
#include "cli/model/models.h"

#include <math.h>

enum { MOST_CHANNELS = 1024, MOST_PARAMETERS = 64, FILE_SLOTS = TW_SLOT_B_CABINET + 1 };

/// NaN, NULL, 0 and false mean that the flag was not given.
typedef struct rig_options {
    double values[MOST_PARAMETERS];        ///< By tw_parameter_index.
    double gate;                           ///< The threshold from --gate, which also turns the gate on.
    const char *paths[FILE_SLOTS];         ///< "" empties the slot.
    size_t channels[FILE_SLOTS];           ///< Of the cabinets' files, from 1.
    bool stereo[FILE_SLOTS];               ///< Both channels of the cabinets' files.
    const char *midi[TW_MIDI_CONTROLLERS]; ///< A parameter's id, or "" for none.
    const char *kernels;
    bool plugin_defaults;
    loading loading;
    const char *save_rig; ///< Only for a command that has SAVE_RIG_FLAGS.
    bool embed;
} rig_options;

extern const flag STAGE_FLAGS[];
extern const flag MODEL_FLAGS[];

// clang-format off
/// The groups of flags that fill a member of the type rig_options.
#define STAGE_FLAG_GROUP(type, member) \
    {"Rig options; each stage is off until its flag is given, and a flag overrides a rig file", STAGE_FLAGS, \
     offsetof(type, member)}
#define RIG_FLAG_GROUPS(type, member) \
    STAGE_FLAG_GROUP(type, member), {"Model options", MODEL_FLAGS, offsetof(type, member)}

/// Two rows for the flags of a command that calls rig_setup_save(), and whose rig_options are its member `rig`.
#define SAVE_RIG_FLAGS(type) \
    {"save-rig", "FILE", "save the sound as a rig file, which names its files by relative path", \
     INTO(type, rig.save_rig), .is_file = true}, \
    {"embed", NULL, "hold the models and cabinets inside the saved rig", INTO(type, rig.embed)}
// clang-format on

/// No option given.
rig_options rig_options_none(void);

static inline bool is_cabinet_slot(size_t slot)
{
    return slot == TW_SLOT_CABINET || slot == TW_SLOT_B_CABINET;
}

#endif
