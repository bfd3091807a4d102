#include "engine/builder.h"

#include "base/numbers.h"
#include "model/limits.h"

#include <string.h>

enum {
    LINE_FLOATS = TW_CACHE_LINE / sizeof(float),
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
    *capacity = tw_max(16, 2 * *capacity);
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

static void lay_out(tw_builder *builder, tw_signal *signal, bool small_past)
{
    const size_t block = builder->program.block;
    const size_t lanes = builder->program.kernels->lanes;
    signal->stride = lanes > 1 ? TW_BLOCK : block; // Vector kernels count on that for a signal without a past.
    if (signal->lookback > 0) {
        signal->lead = tw_round_up(tw_min(signal->lookback, block), tw_frame_multiple(lanes));
        // Where a tap reaches beyond the lead, the lap before must survive until a whole block of this one is written.
        signal->lap = signal->lookback > signal->lead ? signal->lookback + block : signal->lead;
        signal->stride = tw_round_up(signal->lead + signal->lap + block, lanes > 1 ? LINE_FLOATS : 1);
    }
    if (signal->lookback > 0 && !builder->compact) {
        const size_t roomy_lap = tw_max(2 * block, small_past ? ROOMY_LAP_FLOATS / signal->channels : 0);
        signal->lap = tw_round_up(tw_max(signal->lap, roomy_lap), block);
        // An odd number of cache lines keeps the rows from competing for the same cache sets.
        signal->stride = ((signal->lead + signal->lap + block) / LINE_FLOATS | 1U) * LINE_FLOATS;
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
        lay_out(builder, &program->signals[i], past_floats < LARGE_PAST_FLOATS);
    }
    program->steps =
        copy_to(builder, builder->arena, program->steps, program->step_count, program->step_count, sizeof(tw_step));
    program->signals = copy_to(builder, builder->arena, program->signals, program->signal_count, program->signal_count,
                               sizeof(tw_signal));
    tw_arena_free(builder->scratch);
    if (builder->status == TW_ERR_LIMIT) {
        return TW_FAIL(error, TW_ERR_LIMIT, "playing this model would take more memory than the limit of %d MiB",
                       TW_MAX_PLAYING_BYTES >> 20);
    }
    return builder->status == TW_OK ? TW_OK : TW_FAIL_MEMORY(error);
}
