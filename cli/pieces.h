// Choosing how to cut a recording into pieces for several threads.
#ifndef TW_CLI_PIECES_H
#define TW_CLI_PIECES_H

#include <tonewright/rig.h>

typedef struct piece_needs {
    size_t most_threads;
    uint64_t frames; ///< In the whole stream. It may be far too many, if the length is unknown.
    tw_rig_extent extent;
    size_t channels; ///< In and out together.
    size_t engines;  ///< That one amp has.
} piece_needs;

typedef struct piece_plan {
    size_t threads;
    size_t length; ///< Frames in each piece but the last.
    /// Frames before its piece that a thread's own amp plays first; at most `length`. If this is 0 the amp cannot be
    /// split, and one plays every piece in turn while the other threads read and write.
    size_t warm_up;
} piece_plan;

piece_plan plan_pieces(const piece_needs *needs);

#endif
