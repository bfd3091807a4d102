// The JSON of a .nam, which the binary formats are read through too.
#ifndef TW_FORMATS_NAM_READ_H
#define TW_FORMATS_NAM_READ_H

#include "formats/reader.h"

/// Reads all of `root` but its own weights. Nested networks are read whole, unless the reader says `weights_apart`.
tw_status tw_nam_read_description(const tw_reader *reader, const json_object *root, tw_network *network);

#endif
