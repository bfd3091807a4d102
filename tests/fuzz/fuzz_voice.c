// An editor's voice files.
#include "fuzz/bank_checks.h"
#include "fuzz/contracts.h"
#include "fuzz/json_mutator.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    return deliver_mutant(mutate_json((tw_bytes){data, size}, &(rng){seed}), data, size, most);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const written file = begin_input(data, size);
    uint8_t *exact = present_file(bytes_of(file));
    tw_voice *voice = NULL;
    tw_error error;
    const tw_status status = tw_voice_load_memory(exact, size, &voice, &error);
    free(exact); // A voice keeps none of it.
    REQUIRE((status == TW_OK) == (voice != NULL));
    if (status == TW_OK) {
        REQUIRE(tw_voice_array_at(voice, 0) != NULL);
        check_edit(usual_bank(), voice);
    } else {
        check_refusal(status, &error);
        REQUIRE(error.offset <= (int64_t)size);
    }
    tw_voice_free(voice);
    free(file.data);
    return 0;
}
