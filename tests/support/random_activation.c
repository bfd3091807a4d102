// Activations, in every spelling.
#include "support/random_parts.h"

#include <string.h>

json_object *random_activation_name(rng *random)
{
    static const char *const names[] = {"Tanh",      "Hardtanh",      "Fasttanh",      "ReLU",
                                        "LeakyReLU", "PReLU",         "Sigmoid",       "SiLU",
                                        "Hardswish", "LeakyHardtanh", "LeakyHardTanh", "Softsign"};
    return json_object_new_string(names[rng_between(random, 0, sizeof names / sizeof names[0] - 1)]);
}

static void maybe_put_parameter(rng *random, json_object *activation, const char *key, double low, double high)
{
    if (rng_chance(random, 0.7)) {
        random_put_number(activation, key, rng_uniform(random, low, high));
    }
}

static void put_prelu_slopes(rng *random, json_object *activation, size_t channels)
{
    if (rng_chance(random, 0.3)) {
        maybe_put_parameter(random, activation, "negative_slope", 0.05, 0.6);
    }
    if (rng_chance(random, 0.8)) {
        json_object *slopes = random_put_list(activation, "negative_slopes");
        size_t count = rng_chance(random, 0.85) ? channels : 1;
        for (size_t i = 0; i < count; i++) {
            json_object_array_add(slopes, json_object_new_double(rng_uniform(random, -0.3, 1.2)));
        }
    }
}

json_object *random_activation(rng *random, size_t channels)
{
    // PReLU has the most spellings, so it comes up the most.
    json_object *name = rng_chance(random, 0.1) ? json_object_new_string("PReLU") : random_activation_name(random);
    if (rng_chance(random, 0.35)) {
        return name;
    }
    json_object *activation = json_object_new_object();
    json_object_object_add(activation, "type", name);
    const char *type = json_object_get_string(name);
    if (strcmp(type, "PReLU") == 0) {
        put_prelu_slopes(random, activation, channels);
    }
    if (strcmp(type, "LeakyReLU") == 0) {
        // Slopes outside 0..1 catch an engine that computes max(x, slope * x).
        maybe_put_parameter(random, activation, "negative_slope", -0.3, 1.4);
    }
    if (strstr(type, "Hard") != NULL && strcmp(type, "Hardswish") != 0) {
        maybe_put_parameter(random, activation, "min_val", -1.2, -0.1);
        maybe_put_parameter(random, activation, "max_val", 0.1, 1.2);
    }
    if (strstr(type, "LeakyHard") != NULL) {
        maybe_put_parameter(random, activation, "min_slope", -0.2, 1.2);
        maybe_put_parameter(random, activation, "max_slope", -0.2, 1.2);
    }
    return activation;
}
