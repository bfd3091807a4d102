// Mending a mutant's checksum and its number of weights, either of which would stop nearly all of them.
#ifndef TESTS_FUZZ_MODEL_REPAIR_H
#define TESTS_FUZZ_MODEL_REPAIR_H

#include "fuzz/fuzz.h"

enum { HEADER_SIZE = 80, AT_TOTAL_SIZE = 8, AT_WEIGHTS_OFFSET = 12, AT_WEIGHT_COUNT = 16, AT_MODEL_SIZE = 20 };

/// Sets the CRC of either kind of .namb, and leaves any other file as it is.
void seal_model(written file);

/// Gives the file the number of weights that `error` asks for. Returns false if that is not what it asks.
bool fit_weights(written *file, const tw_error *error);

/// The text between a NAMB file's header and its weights.
tw_bytes json_of_namb(tw_bytes file);
void replace_json_of_namb(written *file, tw_bytes json);

/// Runs check_model_file() on the input, and again after each repair.
void check_model_input(const uint8_t *data, size_t size);

#endif
