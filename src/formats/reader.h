// What every format's reader is given.
#ifndef TW_FORMATS_READER_H
#define TW_FORMATS_READER_H

#include "base/arena.h"
#include "base/error.h"

#include <stdbool.h>

typedef struct tw_reader {
    tw_arena *arena; ///< The model's, for all that outlives the reading.
    tw_warnings warnings;
    bool strict;
    tw_error *error;
} tw_reader;

#endif
