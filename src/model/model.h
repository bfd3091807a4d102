// The public model handle: a checked network and the memory that it lives in.
#ifndef TW_MODEL_MODEL_H
#define TW_MODEL_MODEL_H

#include "base/arena.h"
#include "base/error.h"
#include "model/network.h"

#include <tonewright/info.h>

struct tw_model {
    tw_arena arena; ///< Holds the model itself too.
    tw_network network;
    /// The file's JSON with its weights left out. It keeps what the network has no place for (metadata, unknown keys,
    /// and how each value was written), for the writers. The core library has none.
    const char *document;
    tw_model_info info;
};

/// Makes an empty model for a reader to fill. `allocator` is NULL for the heap.
tw_status tw_model_new(const tw_allocator *allocator, tw_model **model, tw_error *error);

/// Fills the model's info with all that its network knows. Returns false if memory ran out.
bool tw_model_describe(tw_model *model);

#endif
