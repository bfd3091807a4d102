// Tells the audio thread which files are loaded. It is a triple buffer, so neither side ever waits.
#ifndef TW_PLUGIN_LV2_TRIPLE_BUFFER_H
#define TW_PLUGIN_LV2_TRIPLE_BUFFER_H

#include "plugin/lv2/asset.h"

#include <stdatomic.h>

/// The counts only grow, so a reader that misses a notice still sees what has happened since its last.
typedef struct news {
    unsigned attempts[ROLE_COUNT]; ///< At loading each file, whether or not they succeeded.
    unsigned edits;                ///< Changes since which the host's saved state is out of date.
} news;

typedef struct notice {
    news counts;
    char paths[ROLE_COUNT][PATH_CAPACITY];
} notice;

typedef struct noticeboard {
    notice notices[3];
    unsigned writing, reading;
    atomic_uint spare;
} noticeboard;

/// `board` must be zeroed.
void noticeboard_init(noticeboard *board);

/// For one writer at a time.
void noticeboard_post(noticeboard *board, const asset assets[ROLE_COUNT], news counts);

/// Returns the latest notice, which is valid until the next call. For the audio thread.
const notice *noticeboard_read(noticeboard *board);

#endif
