// A saved state as one run of bytes: entries that each have a key's letter, a type's letter and a value, and end with
// STATE_SEPARATOR. With no lengths to keep right, a mutation spoils one entry at most.
#ifndef TESTS_FUZZ_STATE_INPUT_H
#define TESTS_FUZZ_STATE_INPUT_H

#define STATE_SEPARATOR "\n--\n"

/// The letters stand for the URIs in STATE_URIS, in order.
#define STATE_LETTERS "mpcMPCvrqon?#fi/123sRAxyz"
#define STATE_URIS                                                                                                   \
    "urn:tonewright:model", "urn:tonewright:pedal", "urn:tonewright:cabinet", "urn:tonewright:modelData",            \
        "urn:tonewright:pedalData", "urn:tonewright:cabinetData", "urn:tonewright:stateVersion",                     \
        "urn:tonewright:cabinetRate", "urn:tonewright:quality", "urn:tonewright:oversampling",                       \
        "urn:tonewright:pedalOn", LV2_ATOM__Bool, LV2_ATOM__Chunk, LV2_ATOM__Float, LV2_ATOM__Int, LV2_ATOM__Path,   \
        "urn:tonewright:hasModel", "urn:tonewright:hasPedal", "urn:tonewright:hasCabinet", "urn:tonewright:speaker", \
        "urn:tonewright:rig", "urn:tonewright:anchors", "urn:tonewright:modelB", "urn:tonewright:pedalB",            \
        "urn:tonewright:speakerB"

#endif
