// Valid `.nam` models with random shapes, spellings and weights. A kind and a seed always give the same model.
#ifndef TESTS_SUPPORT_RANDOM_MODEL_H
#define TESTS_SUPPORT_RANDOM_MODEL_H

#include <json.h>
#include <stdint.h>

typedef enum random_kind {
    RANDOM_WAVENET,       ///< Every option; some have a condition model, which may be of any kind.
    RANDOM_PLAIN_WAVENET, ///< Like A1, with the legacy keys and one channel in and out, but of any widths.
    RANDOM_SLIMMABLE_WAVENET,
    RANDOM_LSTM,
    RANDOM_CONVNET,
    RANDOM_LINEAR,
    RANDOM_CONTAINER,
    RANDOM_SEQUENTIAL,
    RANDOM_KIND_COUNT
} random_kind;

/// Returns a model whose output follows its input and stays moderate for samples within ±1. It may have several
/// channels. The caller frees it with json_object_put().
json_object *random_model(random_kind kind, uint64_t seed);

const char *random_kind_name(random_kind kind);

#endif
