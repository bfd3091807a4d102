// The parts of the .nam reader. Each reads one `config` object, or a piece of one.
#ifndef TW_FORMATS_NAM_READ_CONFIG_H
#define TW_FORMATS_NAM_READ_CONFIG_H

#include "formats/reader.h"
#include "model/network.h"
#include "json/read.h"

/// Adds to the count of the whole file's layers, and checks its limit.
tw_status tw_nam_count_layers(const tw_reader *reader, size_t count);

/// Reads a name, or an object with a `type` and parameters.
tw_status tw_nam_read_activation(const tw_reader *reader, json_object *value, tw_activation *activation);

/// Reads all but `condition_dsp`, which is a model of its own.
tw_status tw_nam_read_wavenet(const tw_reader *reader, const json_object *config, tw_network *network);

#endif
