// .nam files.
#include "formats/weights_checks.h"
#include "fuzz/json_mutator.h"
#include "fuzz/model_repair.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    return deliver_mutant(mutate_json((tw_bytes){data, size}, &(rng){seed}), data, size, most);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const tw_bytes text = {data, size};
    for (size_t i = 0; i < size; i++) {
        if (data[i] == '[' || data[i] == ',' || data[i] == ' ') {
            REQUIRE(reads_like_strtod(tw_bytes_from(text, i + 1)));
        }
    }
    REQUIRE(parses_like_json_c(text));
    check_model_input(data, size);
    return 0;
}
