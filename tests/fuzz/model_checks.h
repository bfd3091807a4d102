// Everything that is done with a model's file, whatever its format.
#ifndef TESTS_FUZZ_MODEL_CHECKS_H
#define TESTS_FUZZ_MODEL_CHECKS_H

#include "fuzz/fuzz.h"

/// Loads the file, and describes, plays, converts, exports and draws what comes of that. `*error` is the loader's.
tw_status check_model_file(tw_bytes file, tw_error *error);

#endif
