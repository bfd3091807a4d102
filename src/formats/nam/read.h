// The JSON of a .nam, which the binary formats are read through too.
#ifndef TW_FORMATS_NAM_READ_H
#define TW_FORMATS_NAM_READ_H

#include "formats/reader.h"

/// Like tw_json_parse(), but the `weights` of each model go straight into floats, for tw_json_floats() to read.
tw_status tw_nam_parse(tw_bytes text, size_t file_offset, json_object **root, tw_error *error);

/// Reads all of `root` but its own weights. Nested networks are read whole, unless the reader says `weights_apart`.
tw_status tw_nam_read_description(const tw_reader *reader, const json_object *root, tw_network *network);

#endif
