// What every format's reader is given.
#ifndef TW_FORMATS_BINARY_READER_H
#define TW_FORMATS_BINARY_READER_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/spans.h"
#include "model/model.h"

typedef struct tw_reader {
    tw_arena *arena; ///< The model's, for all that outlives the reading.
    tw_warnings warnings;
    tw_spans *spans;
    bool strict;
    bool weights_apart;  ///< No network, however nested, has its weights in the JSON.
    size_t *layer_count; ///< How many have been read. The .nam reader provides it.
    tw_error *error;
} tw_reader;

#endif
