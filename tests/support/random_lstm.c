// Random LSTM models.
#include "support/random_parts.h"

static void append_layer(const random_draft *draft, size_t inputs, size_t hidden)
{
    // Weak feedback keeps the network from chaos, where rounding errors would grow.
    for (size_t row = 0; row < 4 * hidden; row++) {
        random_matrix(draft, 1, inputs, 1.8);
        random_matrix(draft, 1, hidden, 0.4);
    }
    // The leading cells forget slowly, so that the initial state and the length of the prewarm show in the output.
    size_t slow = rng_between(draft->random, 0, (hidden + 2) / 3);
    random_weights(draft, slow, -3.5, -2.5); // input gate
    random_weights(draft, hidden - slow, -0.5, 1);
    random_weights(draft, slow, 3, 4.5); // forget gate
    random_weights(draft, hidden - slow, -1, 1);
    random_weights(draft, hidden, -0.3, 0.3); // candidate
    random_weights(draft, hidden, -0.5, 1.5); // output gate
    random_weights(draft, hidden, -0.8, 0.8); // initial h
    random_weights(draft, hidden, -1.5, 1.5); // initial c
}

void random_lstm(const random_draft *draft)
{
    // At an audio rate the prewarm is tens of thousands of frames, so those networks are small.
    bool long_prewarm = draft->slot.sample_rate > 8000;
    size_t layers = rng_chance(draft->random, 0.1) ? 0 : rng_between(draft->random, 1, long_prewarm ? 2 : 3);
    size_t hidden = rng_between(draft->random, 1, long_prewarm ? 5 : 40);
    random_put_size(draft->config, "num_layers", layers);
    random_put_size(draft->config, "input_size", draft->slot.inputs);
    random_put_size(draft->config, "hidden_size", hidden);
    random_put_channels(draft);
    for (size_t layer = 0; layer < layers; layer++) {
        append_layer(draft, layer == 0 ? draft->slot.inputs : hidden, hidden);
    }
    random_matrix(draft, draft->slot.outputs, hidden, 1.5);
    random_weights(draft, draft->slot.outputs, -0.1, 0.1);
}
