// TONE3000's .namb files, and the weights-only ones of pedals.
#include "base/numbers.h"
#include "fuzz/model_repair.h"
#include "fuzz/mutants.h"

enum { AT_CONFIG_SIZE = HEADER_SIZE + 2 };

/// Mostly it changes the model block, and the sizes and offsets follow.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    rng random = {seed};
    const tw_bytes original = {data, size};
    const size_t model_size = tw_bytes_u32(original, AT_MODEL_SIZE);
    if (model_size == 0 || size < HEADER_SIZE + model_size || rng_chance(&random, 0.3)) {
        return LLVMFuzzerMutate(data, size, most);
    }
    if (rng_chance(&random, 0.5)) {
        data[HEADER_SIZE + rng_between(&random, 0, model_size - 1)] = (uint8_t)rng_between(&random, 0, 11);
        return size;
    }
    written file = copy_of(original);
    const written model = mutate_bytes(tw_bytes_slice(original, HEADER_SIZE, model_size));
    splice(&file, HEADER_SIZE, model_size, bytes_of(model));
    free(model.data);
    static const size_t moved[] = {AT_TOTAL_SIZE, AT_WEIGHTS_OFFSET, AT_MODEL_SIZE, AT_CONFIG_SIZE};
    for (size_t i = 0; i < TW_COUNT_OF(moved); i++) {
        put_u32(file, moved[i], tw_bytes_u32(bytes_of(file), moved[i]) + model.size - model_size);
    }
    return deliver_mutant(file, data, size, most);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_model_input(data, size);
    return 0;
}
