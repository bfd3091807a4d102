// Choosing how to cut a recording into pieces for several threads.
#ifndef TW_CLI_RENDER_PIECES_H
#define TW_CLI_RENDER_PIECES_H

#include <tonewright/rig.h>

enum { SPARE_PIECES = 2 }; ///< They let a fast thread run ahead of a slow one.

typedef struct piece_needs {
    size_t most_threads;
    uint64_t frames; ///< In the whole stream. It may be far too many, if the length is unknown.
    tw_rig_extent extent;
    size_t channels; ///< In and out together.
    size_t engines;  ///< That one amp has.
} piece_needs;

typedef struct piece_plan {
    size_t threads;
    size_t held;    ///< Pieces in memory at once.
    size_t longest; ///< Frames in a piece.
    /// Frames before its piece that a thread's own amp plays first. If this is 0 the amp cannot be split, and one plays
    /// every piece in turn while the other threads read and write.
    size_t warm_up;
    size_t period;
    uint64_t frames;
} piece_plan;

piece_plan plan_pieces(const piece_needs *needs);

/// The length of the piece that starts at frame `start`, which is at least the warm-up. Pieces grow shorter towards
/// the end, so that all threads finish together.
size_t piece_length(const piece_plan *plan, uint64_t start);

#endif
