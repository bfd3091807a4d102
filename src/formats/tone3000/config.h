// The packed fields of a TONE3000 config. They go into a network unchecked.
#ifndef TW_FORMATS_TONE3000_CONFIG_H
#define TW_FORMATS_TONE3000_CONFIG_H

#include "formats/tone3000/tone3000.h"
#include "model/limits.h"

typedef struct tw_tone3000_parser {
    tw_bytes file;
    size_t at, end; ///< Of the block being read.
    /// The first converter had one kernel size for each array, where later ones have the head's and then a list.
    bool first_revision;
    tw_arena *arena;
    tw_spans *spans;
    size_t parent;
    size_t stated_weights[TW_MAX_NESTING + 1]; ///< By the depth of each condition model.
    tw_error *error;
} tw_tone3000_parser;

/// Reads the model at `in->at`, which is `depth` condition models deep, and reports its spans.
tw_status tw_tone3000_take_model(tw_tone3000_parser *in, size_t depth, tw_network *network);

/// Reads the version, the rate and the levels from the metadata block that `block` starts with.
void tw_tone3000_take_metadata(tw_bytes block, tw_network *network);

void tw_tone3000_report_metadata(tw_spans *spans, size_t parent, size_t offset);

#endif
