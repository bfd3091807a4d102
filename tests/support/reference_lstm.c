// LSTM, one whole layer at a time.
#include "support/reference_parts.h"

#include <stdlib.h>
#include <string.h>

static reference_signal run_layer(reference_weights *weights, size_t hidden, reference_signal in)
{
    size_t columns = in.channels + hidden;
    const double *matrix = reference_take(weights, 4 * hidden * columns);
    const double *bias = reference_take(weights, 4 * hidden);
    double *x_and_h = reference_allocate(columns);
    double *h = x_and_h + in.channels;
    double *c = reference_allocate(hidden);
    double *gates = reference_allocate(4 * hidden);
    memcpy(h, reference_take(weights, hidden), hidden * sizeof(double));
    memcpy(c, reference_take(weights, hidden), hidden * sizeof(double));

    reference_signal out = reference_silence(hidden, in.frames);
    for (size_t t = 0; t < in.frames; t++) {
        for (size_t j = 0; j < in.channels; j++) {
            x_and_h[j] = reference_channel(in, j)[t];
        }
        for (size_t row = 0; row < 4 * hidden; row++) {
            double sum = bias[row];
            for (size_t j = 0; j < columns; j++) {
                sum += matrix[row * columns + j] * x_and_h[j];
            }
            gates[row] = sum;
        }
        for (size_t j = 0; j < hidden; j++) {
            double input_gate = reference_sigmoid(gates[j]);
            double forget_gate = reference_sigmoid(gates[hidden + j]);
            double candidate = tanh(gates[2 * hidden + j]);
            double output_gate = reference_sigmoid(gates[3 * hidden + j]);
            c[j] = forget_gate * c[j] + input_gate * candidate;
            h[j] = output_gate * tanh(c[j]);
            reference_channel(out, j)[t] = h[j];
        }
    }
    free(x_and_h);
    free(c);
    free(gates);
    return out;
}

reference_signal reference_lstm(json_object *config, reference_weights *weights, reference_signal in)
{
    size_t layers = reference_size(config, "num_layers", 0);
    size_t hidden = reference_size(config, "hidden_size", 0);
    size_t outputs = reference_size(config, "out_channels", 1);
    if (layers == 0) {
        // Core stores the head but does not use it. It copies the channels that both sides have.
        reference_take(weights, outputs * (hidden + 1));
        reference_signal out = reference_silence(outputs, in.frames);
        memcpy(out.samples, in.samples, (outputs < in.channels ? outputs : in.channels) * in.frames * sizeof(double));
        return out;
    }
    reference_signal x = reference_copy(in);
    for (size_t layer = 0; layer < layers; layer++) {
        reference_replace(&x, run_layer(weights, hidden, x));
    }
    reference_replace(&x, reference_convolve(weights, (reference_conv){hidden, outputs, 1, 1, 1, true}, x, outputs));
    return x;
}
