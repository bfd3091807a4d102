// Mutating JSON by its values, since a change to its bytes nearly always breaks the syntax.
#ifndef TESTS_FUZZ_JSON_MUTATOR_H
#define TESTS_FUZZ_JSON_MUTATOR_H

#include "fuzz/mutants.h"

/// Replaces, adds, repeats, wraps or removes a value, or now and then changes the bytes. The caller frees the result.
written mutate_json(tw_bytes text, rng *random);

#endif
