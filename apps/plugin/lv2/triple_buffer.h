// Tells the audio thread which files are loaded. It is a triple buffer, so the audio thread never waits.
#ifndef TW_PLUGIN_LV2_TRIPLE_BUFFER_H
#define TW_PLUGIN_LV2_TRIPLE_BUFFER_H

#include "os/thread.h"
#include "player/player.h"

#include <stdatomic.h>

typedef struct triple_buffer {
    player_snapshot slots[3];
    unsigned reading;
    atomic_uint spare;
    tw_mutex lock; ///< Among writers. It guards the rest.
    unsigned writing, revision;
} triple_buffer;

/// `buffer` must be zeroed.
void triple_buffer_init(triple_buffer *buffer);
void triple_buffer_destroy(triple_buffer *buffer);

/// Takes the player's snapshot, if that may have changed.
/// [not audio]
void triple_buffer_write(triple_buffer *buffer, player *source);

/// Returns the latest snapshot, which is valid until the next call.
/// [audio thread]
const player_snapshot *triple_buffer_read(triple_buffer *buffer);

#endif
