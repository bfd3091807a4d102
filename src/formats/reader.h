// What every format's reader is given.
#ifndef TW_FORMATS_READER_H
#define TW_FORMATS_READER_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/spans.h"
#include "model/model.h"

#include <json.h>

typedef struct tw_reader {
    tw_arena *arena; ///< The model's, for all that outlives the reading.
    tw_warnings warnings;
    tw_spans *spans;
    bool strict;
    bool weights_apart;  ///< No network, however nested, has its weights in the JSON.
    size_t *layer_count; ///< How many have been read. The .nam reader provides it.
    tw_error *error;
} tw_reader;

/// Fills the model's network, and its format in the info. Sets `*root` to the model's JSON, which the caller releases
/// even after a failure. The network is not yet validated.
typedef tw_status tw_read_fn(const tw_reader *reader, tw_bytes file, tw_model *model, json_object **root);

tw_read_fn tw_nam_read;
tw_read_fn tw_namb_read;
tw_read_fn tw_tone3000_read;
tw_read_fn tw_pedal_read;

#endif
