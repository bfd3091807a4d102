// Showing libsndfile a part of a file, or a length other than the real one. It reads no further than a header allows,
// and trims what a header states to the file's length, so this is how to learn what it leaves out.
#ifndef TW_COMMON_FILE_VIEW_H
#define TW_COMMON_FILE_VIEW_H

#include <sndfile.h>
#include <stdbool.h>

typedef struct file_view {
    int descriptor; ///< Borrowed. Its own position never moves.
    sf_count_t start, length;
    bool hides_end;      ///< A seek from the end fails, as in a stream.
    sf_count_t position; ///< From `start`.
} file_view;

/// Opens it for reading, or returns NULL. The view must stay where it is until sf_close().
SNDFILE *file_view_open(file_view *view, SF_INFO *format);

#endif
