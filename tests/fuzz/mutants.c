#include "fuzz/mutants.h"

written mutate_bytes(tw_bytes bytes)
{
    static const uint8_t room[256];
    written mutant = copy_of(bytes);
    collect_bytes(&mutant, room, sizeof room);
    mutant.size = LLVMFuzzerMutate(mutant.data, bytes.size, mutant.size);
    mutant.data[mutant.size] = 0;
    return mutant;
}

size_t deliver_mutant(written mutant, uint8_t *data, size_t size, size_t most)
{
    const bool fits = mutant.size <= most;
    memcpy(data, mutant.data, fits ? mutant.size : 0);
    free(mutant.data);
    return fits ? mutant.size : LLVMFuzzerMutate(data, size, most);
}
