// Writing JSON values, and the random choices that several architectures make.
#include "support/random_parts.h"

#include <math.h>

json_object *random_put_object(json_object *object, const char *key)
{
    json_object *value = json_object_new_object();
    json_object_object_add(object, key, value);
    return value;
}

json_object *random_put_list(json_object *object, const char *key)
{
    json_object *value = json_object_new_array();
    json_object_object_add(object, key, value);
    return value;
}

void random_put_size(json_object *object, const char *key, size_t value)
{
    json_object_object_add(object, key, json_object_new_int64((int64_t)value));
}

void random_put_number(json_object *object, const char *key, double value)
{
    json_object_object_add(object, key, json_object_new_double(value));
}

void random_put_flag(json_object *object, const char *key, bool value)
{
    json_object_object_add(object, key, json_object_new_boolean(value));
}

void random_put_text(json_object *object, const char *key, const char *value)
{
    json_object_object_add(object, key, json_object_new_string(value));
}

void random_append_size(json_object *list, size_t value)
{
    json_object_array_add(list, json_object_new_int64((int64_t)value));
}

void random_put_optional_size(rng *random, json_object *object, const char *key, size_t value, size_t fallback)
{
    if (value != fallback || rng_chance(random, 0.5)) {
        random_put_size(object, key, value);
    }
}

void random_put_optional_flag(rng *random, json_object *object, const char *key, bool value, bool fallback)
{
    if (value != fallback || rng_chance(random, 0.5)) {
        random_put_flag(object, key, value);
    }
}

void random_put_nothing(rng *random, json_object *object, const char *key)
{
    if (rng_chance(random, 0.5)) {
        json_object_object_add(object, key, NULL);
    }
}

void random_put_channels(const random_draft *draft)
{
    random_put_optional_size(draft->random, draft->config, "in_channels", draft->slot.inputs, 1);
    random_put_optional_size(draft->random, draft->config, "out_channels", draft->slot.outputs, 1);
}

void random_weights(const random_draft *draft, size_t count, double low, double high)
{
    for (size_t i = 0; i < count; i++) {
        json_object_array_add(draft->weights, json_object_new_double(rng_uniform(draft->random, low, high)));
    }
}

void random_matrix(const random_draft *draft, size_t rows, size_t columns, double gain)
{
    double peak = gain * sqrt(3 / (double)columns);
    random_weights(draft, rows * columns, -peak, peak);
}

size_t random_common_divisor(rng *random, size_t a, size_t b)
{
    size_t divisor = rng_between(random, 1, a < b ? a : b);
    while (a % divisor != 0 || b % divisor != 0) {
        divisor--;
    }
    return divisor;
}

size_t random_dilation(rng *random)
{
    // Lookbacks inside a block of 64 frames, at its edge, and several blocks long.
    static const size_t edges[] = {16, 31, 32, 33, 63, 64, 65, 128};
    if (rng_chance(random, 0.7)) {
        return rng_between(random, 1, 9);
    }
    return rng_chance(random, 0.6) ? edges[rng_between(random, 0, sizeof edges / sizeof edges[0] - 1)]
                                   : rng_between(random, 10, 260);
}
