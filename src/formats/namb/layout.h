// The orders in which a .namb file may store its weights. `config` is the JSON that goes with the network.
// A layout that is meant for another architecture is the original order.
#ifndef TW_FORMATS_NAMB_LAYOUT_H
#define TW_FORMATS_NAMB_LAYOUT_H

#include "formats/binary/weights.h"

#include <json.h>

/// How many floats the network's own weights take in a file, with the layout's padding.
uint64_t tw_layout_stored_count(tw_layout layout, const json_object *config, const tw_network *network);

/// Sets the network's own weights, in their original order, from all of `block`.
tw_status tw_layout_read(const tw_reader *reader, tw_weight_block block, tw_layout layout, const json_object *config,
                         tw_network *network);

/// Adds the network's own weights. The layout must be safe for it.
void tw_layout_write(tw_buffer *file, tw_layout layout, const json_object *config, const tw_network *network);

/// Reports a span for each of the network's own tensors. Returns false if the layout has cut them apart.
bool tw_layout_report_tensors(tw_spans *spans, tw_weight_block block, tw_layout layout, const json_object *config,
                              const tw_network *network);

#endif
