// Playing whatever loads, within a budget, so that a model that is legal but heavy does not stall the run.
#ifndef TESTS_FUZZ_MODEL_PLAYING_H
#define TESTS_FUZZ_MODEL_PLAYING_H

#include "fuzz/fuzz.h"

/// Always true of a light model and never of a very heavy one. In between, the heavier it is, the rarer.
bool can_afford(const tw_model *model);

/// For a model that is not played. One with an LSTM is passed over, since planning it is playing it.
void check_planning(const tw_model *model, double quality, const char *kernels);

/// The output must not depend on the blocks, nor on what was played before a reset. Returns it, or no data if the model
/// is refused at that quality.
written check_engine(const tw_model *model, double quality, const char *kernels);

/// With random rates, gear and controls, the output must be finite. Returns it.
written check_rig(const tw_model *model, rng *random);

#endif
