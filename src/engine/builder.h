// Puts a program together, step by step, packing the weights for the kernels.
//
// The first failure is kept and makes every later call do nothing, so the code that describes a network reads as its
// signal flow and checks once, in tw_builder_finish().
#ifndef TW_ENGINE_BUILDER_H
#define TW_ENGINE_BUILDER_H

#include "engine/program.h"

typedef struct tw_builder {
    tw_program program;
    tw_arena *arena;  ///< The plan's.
    tw_arena scratch; ///< Freed by tw_builder_finish().
    bool compact;     ///< Histories are as small as they can be, and not as fast.
    bool without_fft; ///< Every response is applied tap by tap.
    size_t step_capacity, signal_capacity;
    uint64_t bytes; ///< What the plan and one stream will take.
    tw_status status;
} tw_builder;

/// A convolution as the model stores it: `[outputs][inputs / groups][taps]`, oldest tap first.
typedef struct tw_conv {
    const float *weights; ///< NULL if the network has no such convolution.
    const float *bias;    ///< NULL for none.
    size_t inputs, outputs, taps, dilation, groups;
} tw_conv;

/// out = activation(conv(in) + mixin(condition) + addend). All but `conv`, `in` and `out` may be left
/// zero. `addend` may be `out`, and `in` and `condition` may not.
typedef struct tw_conv_step {
    tw_conv conv;
    tw_channels in;
    tw_conv mixin;
    tw_channels condition;
    tw_channels addend;
    const tw_activation *activation;
    tw_channels out;
} tw_conv_step;

/// A layer that tw_builder_can_fuse(): `mix`, then sum += mix.out, then out = base + residual(mix.out).
/// All are whole signals. Nothing else may read `mix.out`. Without weights in `residual`, `out` is left zero.
typedef struct tw_layer_step {
    tw_conv_step mix;
    tw_conv residual;
    tw_channels sum, base, out;
} tw_layer_step;

/// Returns a new signal. Steps may reuse it within a block, until one of them reads its past.
tw_channels tw_builder_signal(tw_builder *builder, size_t channels);

/// Returns zeroed memory that lives as long as the plan, or NULL after a failure.
void *tw_builder_take(tw_builder *builder, size_t count, size_t item_size);

/// Returns zeroed memory that lives until tw_builder_finish(), or NULL after a failure.
void *tw_builder_take_scratch(tw_builder *builder, size_t count, size_t item_size);

/// Counts memory that is taken elsewhere against the limit. Returns false after a failure.
bool tw_builder_charge(tw_builder *builder, uint64_t floats);

/// Records that memory ran out if `allocated` is NULL. Returns false after a failure.
bool tw_builder_require(tw_builder *builder, const void *allocated);

/// Whether the kernels can apply `activation` to that many channels as part of a convolution.
bool tw_builder_can_fuse(const tw_activation *activation, size_t channels);

void tw_builder_append(tw_builder *builder, tw_step step);
void tw_builder_conv(tw_builder *builder, tw_conv_step step);
void tw_builder_clear(tw_builder *builder, tw_channels out);
void tw_builder_activate(tw_builder *builder, const tw_activation *activation, tw_channels in, tw_channels out);

/// Describes the layer in `*place`, which is the plan's memory. Layers in neighbouring places can become one step.
void tw_builder_layer(tw_builder *builder, const tw_layer_step *step, tw_plain_layer *place);

/// Any operation but TW_POINTWISE_ACTIVATE. `c` may be none if the operation does not use it.
void tw_builder_combine(tw_builder *builder, tw_pointwise operation, tw_channels a, tw_channels b, tw_channels c,
                        tw_channels out);

/// Lays out the signals and leaves the result in `builder->program`, or reports the first failure.
tw_status tw_builder_finish(tw_builder *builder, tw_error *error);

#endif
