// Random ConvNet models.
#include "support/random_parts.h"

static void append_batchnorm(const random_draft *draft, size_t channels)
{
    random_weights(draft, channels, -0.2, 0.2); // mean
    random_weights(draft, channels, 0.4, 1.6);  // variance
    random_weights(draft, channels, 0.6, 1.4);  // gamma
    random_weights(draft, channels, -0.2, 0.2); // beta
    random_weights(draft, 1, 0.01, 0.2);        // epsilon, large enough to be missed
}

void random_convnet(const random_draft *draft)
{
    rng *random = draft->random;
    size_t groups = random_common_divisor(random, draft->slot.inputs, draft->slot.inputs);
    size_t channels = groups * rng_between(random, 1, RANDOM_MAX_WIDTH / groups);
    bool batchnorm = rng_chance(random, 0.5);
    random_put_size(draft->config, "channels", channels);
    random_put_flag(draft->config, "batchnorm", batchnorm);
    random_put_optional_size(random, draft->config, "groups", groups, 1);
    random_put_channels(draft);
    json_object_object_add(draft->config, "activation", random_activation(random, channels));

    json_object *dilations = random_put_list(draft->config, "dilations");
    size_t blocks = rng_between(random, 1, 5);
    for (size_t block = 0; block < blocks; block++) {
        random_append_size(dilations, random_dilation(random));
        random_matrix(draft, channels, (block == 0 ? draft->slot.inputs : channels) / groups * 2, 1.5);
        if (batchnorm) {
            append_batchnorm(draft, channels);
        } else {
            random_weights(draft, channels, -0.2, 0.2);
        }
    }
    random_matrix(draft, draft->slot.outputs, channels, 0.8);
    random_weights(draft, draft->slot.outputs, -0.1, 0.1);
}
