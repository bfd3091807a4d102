// Rig files. One that loads must be written and read back as it was. The files that it names are never opened.
#include "fuzz/contracts.h"

static void check_same(const tw_rig_file *a, const tw_rig_file *b)
{
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        REQUIRE(tw_rig_file_get(a, tw_parameter_at(i)) == tw_rig_file_get(b, tw_parameter_at(i)));
    }
    for (size_t controller = 0; controller < TW_MIDI_CONTROLLERS; controller++) {
        const tw_midi_mapping first = tw_rig_file_get_midi(a, controller);
        const tw_midi_mapping second = tw_rig_file_get_midi(b, controller);
        REQUIRE(first.parameter == second.parameter && first.from == second.from && first.to == second.to);
    }
    for (tw_file_slot slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        const tw_slot_contents *first = tw_rig_file_slot(a, slot);
        const tw_slot_contents *second = tw_rig_file_slot(b, slot);
        REQUIRE((first == NULL) == (second == NULL));
        REQUIRE(first == NULL || (first->channel == second->channel && first->embedded == second->embedded &&
                                  first->cabinet.frames == second->cabinet.frames));
    }
}

static void check_writing(const tw_rig_file *file)
{
    tw_rig_write_options options = TW_RIG_WRITE_OPTIONS_INIT;
    options.folder = rng_between(&dice, 0, 1) == 0 ? "." : NULL;
    written text = {0};
    tw_error error;
    const tw_status status = tw_rig_file_write(file, &options, collect_bytes, &text, &error);
    if (status != TW_OK) {
        check_refusal(status, &error);
        return;
    }
    json_object_put(require_json(bytes_of(text)));
    tw_rig_file *back = NULL;
    require_ok(tw_rig_file_load_memory(text.data, text.size, NULL, &back, &error), &error);
    check_same(file, back);
    tw_rig_file_free(back);
    free(text.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const written input = begin_input(data, size);
    uint8_t *bytes = present_file(bytes_of(input));
    tw_rig_file *file = NULL;
    tw_error error;
    const tw_status status = tw_rig_file_load_memory(size > 0 ? bytes : input.data, size, NULL, &file, &error);
    if (status == TW_OK) {
        check_writing(file);
    } else {
        check_refusal(status, &error);
    }
    tw_rig_file_free(file);
    free(bytes);
    free(input.data);
    return 0;
}
