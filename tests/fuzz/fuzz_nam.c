// .nam files.
#include "fuzz/json_mutator.h"
#include "fuzz/model_repair.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    return deliver_mutant(mutate_json((tw_bytes){data, size}, &(rng){seed}), data, size, most);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_model_input(data, size);
    return 0;
}
