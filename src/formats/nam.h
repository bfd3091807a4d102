// The .nam format: one JSON object that describes a network and lists its weights.
#ifndef TW_FORMATS_NAM_H
#define TW_FORMATS_NAM_H

#include "base/bytes.h"
#include "formats/reader.h"
#include "model/network.h"

#include <json.h>

/// Reads and validates a whole file.
tw_status tw_nam_read(const tw_reader *reader, tw_bytes file, tw_network *network);

/// Reads all of `root` but its own weights, which a .namb keeps elsewhere. Nested networks are read whole.
tw_status tw_nam_read_description(const tw_reader *reader, const json_object *root, tw_network *network);

#endif
