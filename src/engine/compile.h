// Turns a network into steps. Each architecture's function reads `in` and returns the signal that holds its output.
#ifndef TW_ENGINE_COMPILE_H
#define TW_ENGINE_COMPILE_H

#include "engine/builder.h"
#include "model/tensors.h"

/// A network's tensors, taken in the order of the model's walk.
typedef struct tw_tensor_queue {
    const tw_tensor *next, *end;
    const float *weights;
} tw_tensor_queue;

/// Takes the next tensor's values.
const float *tw_take_values(tw_tensor_queue *queue);

/// Takes the next convolution with its bias if it has `role`. If not, the result has no weights.
tw_conv tw_take_conv(tw_tensor_queue *queue, tw_role role);

/// Returns a copy of `conv` whose output `i` is multiplied by `factors[i * factor_stride]`.
tw_conv tw_scale_conv(tw_builder *builder, tw_conv conv, const float *factors, size_t factor_stride);

/// Returns the convolution of one input that equals `conv`, which has no groups, when its input `i` is `spread[i]`
/// times that one.
tw_conv tw_fold_spread(tw_builder *builder, tw_conv conv, const float *spread);

/// `network` is valid, and no container.
tw_channels tw_compile(tw_builder *builder, const tw_network *network, tw_channels in);

tw_channels tw_compile_wavenet(tw_builder *builder, const tw_network *network, tw_tensor_queue *queue, tw_channels in);
tw_channels tw_compile_lstm(tw_builder *builder, const tw_network *network, tw_tensor_queue *queue, tw_channels in);

#endif
