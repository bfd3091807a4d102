// NAMB files, versions 1 and 2.
#include "fuzz/json_mutator.h"
#include "fuzz/model_repair.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    rng random = {seed};
    if (size < HEADER_SIZE || rng_chance(&random, 0.2)) {
        return LLVMFuzzerMutate(data, size, most);
    }
    if (rng_chance(&random, 0.25)) {
        LLVMFuzzerMutate(data, HEADER_SIZE, HEADER_SIZE);
        return size;
    }
    written file = copy_of((tw_bytes){data, size});
    const written json = mutate_json(json_of_namb(bytes_of(file)), &random);
    replace_json_of_namb(&file, bytes_of(json));
    free(json.data);
    return deliver_mutant(file, data, size, most);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_model_input(data, size);
    return 0;
}
