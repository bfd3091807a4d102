// What the files of the model generator share. Tests include "support/random_model.h" instead.
//
// C leaves the order of arguments and initialisers open, so each draws random numbers in at most one of them.
// Otherwise a seed would give different models with different compilers.
#ifndef TESTS_SUPPORT_RANDOM_PARTS_H
#define TESTS_SUPPORT_RANDOM_PARTS_H

#include "support/random_model.h"
#include "support/rng.h"

enum { RANDOM_MAX_WIDTH = 24, RANDOM_MAX_DEPTH = 2 };

/// What a model must be like to fit where it is used.
typedef struct random_slot {
    size_t inputs;
    size_t outputs;
    double sample_rate; ///< 0 for none.
    size_t depth;       ///< How many models enclose it.
} random_slot;

/// A model under construction.
typedef struct random_draft {
    rng *random;
    random_slot slot;
    json_object *config;
    json_object *weights;
} random_draft;

/// Returns a model of any kind that fits `slot`.
json_object *random_nested_model(rng *random, random_slot slot);

/// Each fills in the config and the weights.
void random_wavenet(const random_draft *draft, random_kind kind);
void random_lstm(const random_draft *draft);
void random_convnet(const random_draft *draft);
void random_linear(const random_draft *draft);

/// Each adds a new, empty value to `object` and returns it.
json_object *random_put_object(json_object *object, const char *key);
json_object *random_put_list(json_object *object, const char *key);

void random_put_size(json_object *object, const char *key, size_t value);
void random_put_number(json_object *object, const char *key, double value);
void random_put_flag(json_object *object, const char *key, bool value);
void random_put_text(json_object *object, const char *key, const char *value);
void random_append_size(json_object *list, size_t value);

/// Each leaves the key out, half of the time, if `value` is the default.
void random_put_optional_size(rng *random, json_object *object, const char *key, size_t value, size_t fallback);
void random_put_optional_flag(rng *random, json_object *object, const char *key, bool value, bool fallback);
/// Spells "none" as null half of the time, and otherwise by leaving the key out.
void random_put_nothing(rng *random, json_object *object, const char *key);
/// Writes `in_channels` and `out_channels`.
void random_put_channels(const random_draft *draft);

void random_weights(const random_draft *draft, size_t count, double low, double high);
/// Appends a matrix that multiplies the level of noise by about `gain`.
void random_matrix(const random_draft *draft, size_t rows, size_t columns, double gain);

size_t random_common_divisor(rng *random, size_t a, size_t b);
size_t random_dilation(rng *random);

json_object *random_activation_name(rng *random);
/// Returns a name or an object, for a signal of `channels` channels.
json_object *random_activation(rng *random, size_t channels);

#endif
