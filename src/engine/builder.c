#include "engine/builder.h"

#include "base/numbers.h"
#include "model/limits.h"

#include <string.h>

enum {
    LINE_FLOATS = TW_CACHE_LINE / sizeof(float),
    SHORTEST_LAP = 2 * TW_BLOCK,
    /// Longer laps mean fewer copies, but a network whose past alone is this large needs the room in the cache more.
    LARGE_PAST_FLOATS = 32768,
    ROOMY_LAP_FLOATS = 2048
};

bool tw_builder_charge(tw_builder *builder, uint64_t floats)
{
    builder->bytes += floats * sizeof(float);
    if (builder->status == TW_OK && builder->bytes > TW_MAX_PLAYING_BYTES) {
        builder->status = TW_ERR_LIMIT;
    }
    return builder->status == TW_OK;
}

bool tw_builder_require(tw_builder *builder, const void *allocated)
{
    if (builder->status == TW_OK && allocated == NULL) {
        builder->status = TW_ERR_NO_MEMORY;
    }
    return allocated != NULL && builder->status == TW_OK;
}

static void *take_from(tw_builder *builder, tw_arena *arena, size_t count, size_t item_size)
{
    if (!tw_builder_charge(builder, (uint64_t)count * item_size / sizeof(float) + LINE_FLOATS)) {
        return NULL;
    }
    void *taken = tw_arena_take(arena, count, item_size);
    tw_builder_require(builder, taken);
    return taken;
}

void *tw_builder_take(tw_builder *builder, size_t count, size_t item_size)
{
    return take_from(builder, builder->arena, count, item_size);
}

void *tw_builder_take_scratch(tw_builder *builder, size_t count, size_t item_size)
{
    return take_from(builder, &builder->scratch, count, item_size);
}

static void *copy_to(tw_builder *builder, tw_arena *arena, const void *items, size_t count, size_t capacity,
                     size_t item_size)
{
    void *copy = take_from(builder, arena, capacity, item_size);
    if (copy != NULL && count > 0) {
        memcpy(copy, items, count * item_size);
    }
    return copy;
}

/// Returns `items`, or a larger copy, with room for one more.
static void *with_room(tw_builder *builder, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (builder->status != TW_OK || count < *capacity) {
        return items;
    }
    *capacity = tw_max(64, 2 * *capacity);
    return copy_to(builder, &builder->scratch, items, count, *capacity, item_size);
}

tw_channels tw_builder_signal(tw_builder *builder, size_t channels)
{
    tw_program *program = &builder->program;
    program->signals =
        with_room(builder, program->signals, program->signal_count, &builder->signal_capacity, sizeof(tw_signal));
    const tw_channels part = {(uint32_t)program->signal_count, 0, (uint32_t)channels};
    if (builder->status == TW_OK) {
        program->signals[program->signal_count++] = (tw_signal){.channels = channels};
    }
    return part;
}

void tw_builder_append(tw_builder *builder, tw_step step)
{
    tw_program *program = &builder->program;
    program->steps = with_room(builder, program->steps, program->step_count, &builder->step_capacity, sizeof step);
    if (builder->status == TW_OK) {
        program->steps[program->step_count++] = step;
    }
}

void tw_builder_clear(tw_builder *builder, tw_channels out)
{
    const float *zeros = tw_builder_take(builder, out.count, sizeof(float));
    const tw_dense_weights weights = {.matrix = zeros, .bias = zeros, .outputs = out.count};
    if (out.count > 0) {
        tw_builder_append(builder, (tw_step){.kind = TW_STEP_DENSE, .out = out, .dense = {.weights = weights}});
    }
}

void tw_builder_activate(tw_builder *builder, const tw_activation *activation, tw_channels in, tw_channels out)
{
    tw_activation *kept = copy_to(builder, builder->arena, activation, 1, 1, sizeof *activation);
    if (kept != NULL && activation->slopes != NULL) {
        kept->slopes = copy_to(builder, builder->arena, activation->slopes, in.count, in.count, sizeof(float));
    }
    tw_builder_append(
        builder,
        (tw_step){.kind = TW_STEP_POINTWISE, .out = out, .pointwise = {TW_POINTWISE_ACTIVATE, kept, in, in, in}});
}

void tw_builder_combine(tw_builder *builder, tw_pointwise operation, tw_channels a, tw_channels b, tw_channels c,
                        tw_channels out)
{
    tw_builder_append(
        builder,
        (tw_step){.kind = TW_STEP_POINTWISE, .out = out, .pointwise = {operation, NULL, a, b, c.count > 0 ? c : a}});
}

static tw_curve curve_of(const tw_activation *activation, size_t channels)
{
    if (activation == NULL) {
        return TW_CURVE_NONE;
    }
    bool leaky = activation->kind == TW_RELU || activation->kind == TW_LEAKY_RELU || activation->kind == TW_PRELU;
    for (size_t channel = 0; leaky && channel < channels; channel++) {
        leaky = tw_activation_slope(activation, channel) <= 1;
    }
    if (leaky) {
        return TW_CURVE_LEAKY;
    }
    return activation->kind == TW_TANH ? TW_CURVE_TANH : TW_CURVE_NONE;
}

bool tw_builder_can_fuse(const tw_activation *activation, size_t channels)
{
    return curve_of(activation, channels) != TW_CURVE_NONE;
}

static void need_past(tw_builder *builder, tw_channels part, size_t frames)
{
    tw_signal *signal = &builder->program.signals[part.signal];
    signal->lookback = tw_max(signal->lookback, frames);
}

/// Writes one output's weights into its column of a `[tap][input][output]` matrix, for `inputs` from `first_input`.
static void pack_column(const tw_conv *conv, size_t output, size_t first_input, size_t inputs, float *column,
                        size_t outputs)
{
    const size_t group_inputs = conv->inputs / conv->groups;
    const size_t skipped = output / (conv->outputs / conv->groups) * group_inputs - first_input;
    const float *weights = conv->weights + output * group_inputs * conv->taps;
    for (size_t input = 0; input < group_inputs; input++) {
        for (size_t tap = 0; tap < conv->taps; tap++) {
            column[(tap * inputs + skipped + input) * outputs] = weights[input * conv->taps + tap];
        }
    }
}

/// Adds the dense step for one group of the convolution. The mixin's groups need not line up with it, so the mixin is
/// widened with zeros.
static void add_group(tw_builder *builder, const tw_conv_step *step, tw_curve curve, size_t group)
{
    const tw_conv *conv = &step->conv;
    const size_t inputs = conv->inputs / conv->groups;
    const size_t outputs = conv->outputs / conv->groups;
    const size_t first = group * outputs;
    const size_t mixin_inputs = step->mixin.weights != NULL ? step->mixin.inputs : 0;
    const size_t tap_count = conv->taps + (mixin_inputs > 0);

    tw_tap *taps = tw_builder_take(builder, tap_count, sizeof(tw_tap));
    float *bias = tw_builder_take(builder, (2 + conv->taps * inputs + mixin_inputs) * outputs, sizeof(float));
    if (taps == NULL || bias == NULL) {
        return;
    }
    float *slopes = bias + outputs;
    float *matrix = slopes + outputs;
    for (size_t tap = 0; tap < conv->taps; tap++) {
        taps[tap] = (tw_tap){tw_channels_part(step->in, group * inputs, inputs),
                             (uint32_t)((conv->taps - 1 - tap) * conv->dilation)};
    }
    for (size_t i = 0; i < outputs; i++) {
        bias[i] = conv->bias != NULL ? conv->bias[first + i] : 0;
        slopes[i] = curve == TW_CURVE_LEAKY ? tw_activation_slope(step->activation, first + i) : 0;
        pack_column(conv, first + i, group * inputs, inputs, matrix + i, outputs);
        if (mixin_inputs > 0) {
            taps[conv->taps] = (tw_tap){step->condition, 0};
            pack_column(&step->mixin, first + i, 0, mixin_inputs, matrix + conv->taps * inputs * outputs + i, outputs);
        }
    }

    need_past(builder, step->in, taps[0].lag);
    builder->program.most_taps = tw_max(builder->program.most_taps, tap_count);
    tw_builder_append(builder, (tw_step){.kind = TW_STEP_DENSE,
                                         .out = tw_channels_part(step->out, first, outputs),
                                         .dense = {.weights = {matrix, bias, slopes, outputs, curve},
                                                   .taps = taps,
                                                   .tap_count = tap_count,
                                                   .addend = tw_channels_part(step->addend, first, outputs)}});
}

void tw_builder_conv(tw_builder *builder, tw_conv_step step)
{
    const tw_curve curve = curve_of(step.activation, step.conv.outputs);
    for (size_t group = 0; group < step.conv.groups && builder->status == TW_OK; group++) {
        add_group(builder, &step, curve, group);
    }
    if (step.activation != NULL && curve == TW_CURVE_NONE) {
        tw_builder_activate(builder, step.activation, step.out, step.out);
    }
}

void tw_builder_layer(tw_builder *builder, const tw_layer_step *step)
{
    const tw_conv *conv = &step->mix.conv;
    const size_t channels = conv->outputs;
    const size_t mix_rows = 3 + conv->taps * conv->inputs;
    float *mix = tw_builder_take(builder, (mix_rows + 1 + channels) * channels, sizeof(float));
    if (mix == NULL) {
        return;
    }
    const tw_curve curve = curve_of(step->mix.activation, channels);
    float *residual = step->residual.weights != NULL ? mix + mix_rows * channels : NULL;
    for (size_t i = 0; i < channels; i++) {
        mix[i] = conv->bias[i];
        mix[channels + i] = step->mix.mixin.weights[i];
        pack_column(conv, i, 0, conv->inputs, mix + 2 * channels + i, channels);
        mix[(mix_rows - 1) * channels + i] = curve == TW_CURVE_LEAKY ? tw_activation_slope(step->mix.activation, i) : 0;
        if (residual != NULL) {
            residual[i] = step->residual.bias[i];
            pack_column(&step->residual, i, 0, channels, residual + channels + i, channels);
        }
    }
    const tw_plain_layer layer = {.mix = mix,
                                  .residual = residual,
                                  .channels = (uint32_t)channels,
                                  .inputs = (uint32_t)conv->inputs,
                                  .lookback = (uint32_t)((conv->taps - 1) * conv->dilation),
                                  .dilation = conv->taps > 1 ? (uint32_t)conv->dilation : 1,
                                  .source = step->mix.in.signal,
                                  .condition = step->mix.condition.signal,
                                  .base = step->base.signal,
                                  .activated = step->mix.out.signal,
                                  .sum = step->sum.signal,
                                  .out = step->out.signal};
    need_past(builder, step->mix.in, layer.lookback);
    tw_layer_fn *run = builder->program.kernels->layer_function(channels, curve);
    tw_builder_append(builder, (tw_step){.kind = TW_STEP_LAYER, .layer = {run, layer}});
}

static void lay_out(tw_builder *builder, tw_signal *signal, size_t fewest_lap_floats)
{
    signal->stride = TW_BLOCK;
    if (signal->lookback > 0) {
        signal->lead = tw_round_up(tw_min(signal->lookback, TW_BLOCK), LINE_FLOATS);
        // A past that outreaches the lead must survive until the new lap has written a whole block over it.
        const size_t needed = signal->lookback > signal->lead ? signal->lookback + TW_BLOCK : SHORTEST_LAP;
        signal->lap = tw_round_up(tw_max(needed, fewest_lap_floats / signal->channels), TW_BLOCK);
        // An odd number of cache lines keeps the rows from competing for the same cache sets.
        signal->stride = ((signal->lead + signal->lap + TW_BLOCK) / LINE_FLOATS | 1U) * LINE_FLOATS;
    }
    if (tw_builder_charge(builder, (uint64_t)signal->channels * signal->stride)) {
        signal->offset = builder->program.float_count + signal->lead;
        builder->program.float_count += signal->channels * signal->stride;
    }
}

tw_status tw_builder_finish(tw_builder *builder, tw_error *error)
{
    tw_program *program = &builder->program;
    program->float_count = tw_round_up(program->float_count, LINE_FLOATS);
    uint64_t past_floats = 0;
    for (size_t i = 0; i < program->signal_count && builder->status == TW_OK; i++) {
        past_floats += (uint64_t)program->signals[i].channels * program->signals[i].lookback;
        program->frames_to_rest += program->signals[i].lookback;
    }
    for (size_t i = 0; i < program->signal_count && builder->status == TW_OK; i++) {
        lay_out(builder, &program->signals[i], past_floats < LARGE_PAST_FLOATS ? ROOMY_LAP_FLOATS : 0);
    }
    program->steps =
        copy_to(builder, builder->arena, program->steps, program->step_count, program->step_count, sizeof(tw_step));
    program->signals = copy_to(builder, builder->arena, program->signals, program->signal_count, program->signal_count,
                               sizeof(tw_signal));
    tw_arena_free(builder->scratch);
    builder->scratch = (tw_arena){0};
    if (builder->status == TW_ERR_LIMIT) {
        return TW_FAIL(error, TW_ERR_LIMIT, "playing this model would take more memory than the limit of %d MiB",
                       TW_MAX_PLAYING_BYTES >> 20);
    }
    return builder->status == TW_OK ? TW_OK : TW_FAIL_MEMORY(error);
}
