// What a tw_rig_file holds, and what its reader and writer share.
#ifndef TW_RIG_FILE_RIG_FILE_H
#define TW_RIG_FILE_RIG_FILE_H

#include "base/error.h"

#include <stdatomic.h>
#include <tonewright/rig_file.h>

enum {
    TW_RIG_FILE_VERSION = 1,
    TW_FILE_SLOTS = TW_SLOT_B_CABINET + 1,
    TW_MAX_CABINET_CHANNEL = 1024,
};

/// A slot's contents. They never change, so copies of a rig file share them.
typedef struct tw_shared_slot {
    tw_slot_contents contents;
    atomic_size_t users;
    tw_model *model;
    float *samples;
    char path[];
} tw_shared_slot;

struct tw_rig_file {
    tw_shared_slot *slots[TW_FILE_SLOTS];
    tw_midi_mapping midi[TW_MIDI_CONTROLLERS];
    tw_controls controls;
    tw_amp_options amp; ///< Without models.
};

static inline bool tw_slot_is_cabinet(size_t slot)
{
    return slot == TW_SLOT_CABINET || slot == TW_SLOT_B_CABINET;
}

static inline bool tw_slot_is_read(const tw_slot_contents *contents)
{
    return contents->model != NULL || contents->cabinet.left != NULL;
}

/// Fills a slot with copies of the path and the samples in `contents`. It takes over `model`, even on failure.
tw_status tw_rig_file_fill_slot(tw_rig_file *file, tw_file_slot slot, tw_slot_contents contents, tw_model *model,
                                tw_error *error);

void tw_rig_file_empty_slot(tw_rig_file *file, tw_file_slot slot);

/// Fails, with the slot in the error's path, if it has only a path so far.
tw_status tw_rig_file_check_read(const tw_rig_file *file, tw_file_slot slot, tw_error *error);

/// Fails, saying what the parameter takes, unless it takes `value` as it is.
tw_status tw_parameter_check(const tw_parameter *parameter, double value, tw_error *error);

#endif
