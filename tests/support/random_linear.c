// Random Linear models.
#include "support/random_parts.h"

static size_t choose_length(const random_draft *draft)
{
    // Lengths at which an engine may change its method or start another partition.
    static const size_t edges[] = {1, 63, 64, 65, 256, 257, 1023, 1024, 1025, 2048, 2049, 4097};
    rng *random = draft->random;
    if (draft->slot.depth > 0) {
        // The enclosing model has to play as long a signal as this one needs.
        return rng_chance(random, 0.8) ? rng_between(random, 1, 200) : rng_between(random, 1025, 1300);
    }
    if (rng_chance(random, 0.5)) {
        return edges[rng_between(random, 0, sizeof edges / sizeof edges[0] - 1)];
    }
    return rng_chance(random, 0.6) ? rng_between(random, 1, 300) : rng_between(random, 300, 6000);
}

void random_linear(const random_draft *draft)
{
    static const char *const implementations[] = {"auto", "direct",          "legacy",          "old",
                                                  "fft",  "partitioned_fft", "partitioned-fft", "FFT"};
    size_t length = choose_length(draft);
    bool bias = rng_chance(draft->random, 0.5);
    random_put_size(draft->config, "receptive_field", length);
    random_put_flag(draft->config, "bias", bias);
    random_put_channels(draft);
    if (rng_chance(draft->random, 0.7)) {
        size_t index = rng_between(draft->random, 0, sizeof implementations / sizeof implementations[0] - 1);
        random_put_text(draft->config, "implementation", implementations[index]);
    }
    // The taps do not decay, so that the last counts as much as the first.
    bool shared = draft->slot.inputs == draft->slot.outputs;
    size_t rows = shared ? 1 : draft->slot.outputs;
    random_matrix(draft, rows, shared ? length : length * draft->slot.inputs, 1);
    random_weights(draft, bias ? rows : 0, -0.3, 0.3);
}
