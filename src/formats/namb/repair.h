// NeuralAmpModeler-rs's encoder drops a WaveNet's newer keys, such as `head` and a list of activations, but keeps its
// weights. For a stock A1 or A2 model, what was dropped is known.
#ifndef TW_FORMATS_NAMB_REPAIR_H
#define TW_FORMATS_NAMB_REPAIR_H

#include "formats/reader.h"

typedef struct tw_namb_repair {
    bool assumed_activation;
} tw_namb_repair;

bool tw_namb_lost_keys(const json_object *root);

/// Puts in what is missing: A2's head and activation for one array, and A1's heads for more.
tw_status tw_namb_guess_lost_keys(json_object *root, tw_namb_repair *repair, tw_error *error);

/// Warns if `network`, read after the guess, is a stock model, and otherwise fails. It is NULL if it could not be read.
tw_status tw_namb_confirm_repair(const tw_reader *reader, const tw_namb_repair *repair, const tw_network *network);

#endif
