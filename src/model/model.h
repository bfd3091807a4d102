// The public model handle: a checked network and the memory that it lives in.
#ifndef TW_MODEL_MODEL_H
#define TW_MODEL_MODEL_H

#include "base/arena.h"
#include "model/network.h"

#include <tonewright/info.h>

struct tw_model {
    tw_arena arena;
    tw_network network;
    /// The file's JSON with its weights left out. It keeps what the network has no place for (the version, metadata,
    /// unknown keys and spellings), for the writers.
    const char *document;
    tw_model_info info;
};

/// Returns an empty model for a reader to fill, or NULL if memory ran out.
tw_model *tw_model_new(void);

#endif
