// The orders in which a .namb file may store its weights.
#ifndef TW_FORMATS_NAMB_LAYOUT_H
#define TW_FORMATS_NAMB_LAYOUT_H

#include "base/bytes.h"
#include "formats/reader.h"
#include "model/network.h"

#include <json.h>

typedef enum tw_namb_layout { TW_NAMB_ORIGINAL, TW_NAMB_GATE_MAJOR, TW_NAMB_INTERLEAVED4 } tw_namb_layout;

/// Sets the network's weights, in their original order, from the floats of `block`. `config` is the JSON that the
/// network was read from. A layout that is meant for another architecture is read as the original order.
tw_status tw_namb_read_weights(const tw_reader *reader, tw_bytes block, tw_namb_layout layout,
                               const json_object *config, tw_network *network);

#endif
