// What a target needs for a mutator of its own.
#ifndef TESTS_FUZZ_MUTANTS_H
#define TESTS_FUZZ_MUTANTS_H

#include "fuzz/fuzz.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

/// libFuzzer's own mutation, which may lengthen `bytes` a little. The caller frees the result.
written mutate_bytes(tw_bytes bytes);

/// Ends a custom mutator: frees `mutant`, having copied it over the input if it fits, and returns the input's new size.
size_t deliver_mutant(written mutant, uint8_t *data, size_t size, size_t most);

#endif
