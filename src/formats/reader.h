// The readers of the formats that hold JSON.
#ifndef TW_FORMATS_READER_H
#define TW_FORMATS_READER_H

#include "formats/binary/reader.h"

#include <json.h>

/// Fills the model's network, and its format in the info. Sets `*root` to the model's JSON, which the caller releases
/// even after a failure. The network is not yet validated.
typedef tw_status tw_read_fn(const tw_reader *reader, tw_bytes file, tw_model *model, json_object **root);

tw_read_fn tw_nam_read;
tw_read_fn tw_namb_read;

#endif
