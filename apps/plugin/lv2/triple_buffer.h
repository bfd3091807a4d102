// Tells the audio thread which files are loaded. It is a triple buffer, so neither side ever waits.
#ifndef TW_PLUGIN_LV2_TRIPLE_BUFFER_H
#define TW_PLUGIN_LV2_TRIPLE_BUFFER_H

#include "plugin/lv2/asset.h"

#include <stdatomic.h>

/// The counts only grow, so a reader that misses an update still sees what has happened since its last.
typedef struct change_counts {
    unsigned attempts[ROLE_COUNT]; ///< At loading each file, whether or not they succeeded.
    unsigned edits;                ///< Changes that make the host's saved state out of date.
} change_counts;

typedef struct loaded_files {
    change_counts counts;
    char paths[ROLE_COUNT][PATH_CAPACITY];
} loaded_files;

typedef struct triple_buffer {
    loaded_files slots[3];
    unsigned writing, reading;
    atomic_uint spare;
} triple_buffer;

/// `buffer` must be zeroed.
void triple_buffer_init(triple_buffer *buffer);

/// For one writer at a time.
void triple_buffer_write(triple_buffer *buffer, const asset assets[ROLE_COUNT], change_counts counts);

/// Returns the latest state, which is valid until the next call. For the audio thread.
const loaded_files *triple_buffer_read(triple_buffer *buffer);

#endif
