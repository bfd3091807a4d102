#include "engine/stream.h"

#include "base/numbers.h"

#include <float.h>
#include <math.h>
#include <string.h>

struct tw_stream {
    const tw_program *program;
    float *floats;
    tw_cursor *cursors;
    tw_operand *operands; ///< Room for those of any dense step.
    tw_convolver **convolvers;
    size_t still_frames; ///< How long the input has been silent and every LSTM at rest.
};

tw_stream *tw_stream_create(tw_arena *arena, const tw_program *program)
{
    tw_stream *stream = tw_arena_take(arena, 1, sizeof *stream);
    if (stream == NULL) {
        return NULL;
    }
    stream->program = program;
    stream->cursors = tw_arena_take(arena, program->signal_count, sizeof(tw_cursor));
    stream->operands = tw_arena_take(arena, program->most_taps, sizeof(tw_operand));
    stream->convolvers = tw_arena_take(arena, program->convolver_count, sizeof(tw_convolver *));
    stream->floats = tw_arena_take(arena, program->float_count, sizeof(float));
    bool ready =
        stream->cursors != NULL && stream->operands != NULL && stream->convolvers != NULL && stream->floats != NULL;
    for (size_t i = 0; ready && i < program->step_count; i++) {
        const tw_step *step = &program->steps[i];
        if (step->kind == TW_STEP_CONVOLVE) {
            stream->convolvers[step->convolve.convolver] = tw_convolver_create(arena, step->convolve.response);
            ready = stream->convolvers[step->convolve.convolver] != NULL;
        }
    }
    return ready ? stream : NULL;
}

static inline tw_rows rows_of(const tw_stream *stream, tw_channels part)
{
    const tw_cursor *at = &stream->cursors[part.signal];
    return (tw_rows){part.count > 0 ? at->now + part.first * at->stride : NULL, at->stride};
}

static inline void run_dense(tw_stream *stream, const tw_step *step, size_t frames)
{
    for (size_t i = 0; i < step->dense.tap_count; i++) {
        const tw_tap tap = step->dense.taps[i];
        const tw_cursor *at = &stream->cursors[tap.source.signal];
        stream->operands[i] =
            (tw_operand){tw_cursor_past(at, tap.lag) + tap.source.first * at->stride, at->stride, tap.source.count};
    }
    const tw_dense_job job = {.weights = &step->dense.weights,
                              .operands = stream->operands,
                              .operand_count = step->dense.tap_count,
                              .addend = rows_of(stream, step->dense.addend),
                              .out = rows_of(stream, step->out)};
    stream->program->kernels->dense(&job, frames);
}

static inline void run_step(tw_stream *stream, const tw_step *step, size_t frames)
{
    const tw_kernels *kernels = stream->program->kernels;
    switch (step->kind) {
    case TW_STEP_LAYER:
        step->layer.run(&step->layer.plain, stream->cursors, frames);
        break;
    case TW_STEP_DENSE:
        run_dense(stream, step, frames);
        break;
    case TW_STEP_POINTWISE: {
        const tw_pointwise_job job = {.operation = step->pointwise.operation,
                                      .activation = step->pointwise.activation,
                                      .rows = step->out.count,
                                      .a = rows_of(stream, step->pointwise.a),
                                      .b = rows_of(stream, step->pointwise.b),
                                      .c = rows_of(stream, step->pointwise.c),
                                      .out = rows_of(stream, step->out)};
        kernels->pointwise(&job, frames);
        break;
    }
    case TW_STEP_LSTM:
        kernels->lstm(&step->lstm.weights, stream->floats + step->lstm.state, rows_of(stream, step->lstm.in),
                      rows_of(stream, step->out), frames);
        break;
    case TW_STEP_CONVOLVE:
        tw_convolver_process(stream->convolvers[step->convolve.convolver], rows_of(stream, step->convolve.in).data,
                             rows_of(stream, step->out).data, frames);
        break;
    }
}

static void start_lap(const tw_signal *signal, tw_cursor *at)
{
    at->last_lap = at->reach - signal->lead;
    at->reach = signal->lead;
    at->now -= at->last_lap;
    for (size_t row = 0; row < signal->channels; row++) {
        float *lead = at->now + row * signal->stride - signal->lead;
        // Pieces of a constant size are copied inline.
        for (size_t i = 0; i < signal->lead; i += TW_MAX_LANES) {
            memcpy(lead + i, lead + at->last_lap + i, TW_MAX_LANES * sizeof(float));
        }
    }
}

static void advance(tw_stream *stream, size_t frames)
{
    const tw_program *program = stream->program;
    for (size_t i = 0; i < program->signal_count; i++) {
        const tw_signal *signal = &program->signals[i];
        tw_cursor *at = &stream->cursors[i];
        if (signal->lookback > 0) {
            at->now += frames;
            at->reach += frames;
            if (at->reach >= signal->lead + signal->lap) {
                start_lap(signal, at);
            }
        }
    }
}

static void run_steps(tw_stream *stream, size_t frames)
{
    const tw_program *program = stream->program;
    const tw_step *end = program->steps + program->step_count;
    for (const tw_step *step = program->steps; step != end; step++) {
        // The commonest step is spared the set-up that the others need.
        if (step->kind == TW_STEP_LAYER) {
            step->layer.run(&step->layer.plain, stream->cursors, frames);
        } else {
            run_step(stream, step, frames);
        }
    }
}

/// Returns whether it is all silence.
static inline bool take_channel(const float *in, size_t stride, float *row, size_t frames)
{
    unsigned heard = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        // One NaN would stay in an LSTM for ever. Subnormals and -0 become 0 too, so all silence is alike.
        const float sample = in[frame * stride];
        const float size = fabsf(sample);
        const unsigned sounds = (unsigned)(size >= FLT_MIN) & (unsigned)(size <= FLT_MAX);
        row[frame] = sounds ? sample : 0;
        heard |= sounds;
    }
    return heard == 0;
}

/// Returns whether it is all silence.
static bool take_input(tw_stream *stream, const float *in, size_t frames)
{
    const tw_rows rows = rows_of(stream, stream->program->input);
    const size_t inputs = stream->program->input.count;
    if (inputs == 1) {
        return take_channel(in, 1, rows.data, frames); // A constant stride makes it vector code.
    }
    bool silent = true;
    for (size_t channel = 0; channel < inputs; channel++) {
        silent &= take_channel(in + channel, inputs, rows.data + channel * rows.stride, frames);
    }
    return silent;
}

static void give_output(const tw_stream *stream, float *out, size_t frames)
{
    const tw_rows rows = rows_of(stream, stream->program->output);
    const size_t outputs = stream->program->output.count;
    if (outputs == 1) {
        memcpy(out, rows.data, frames * sizeof(float));
        return;
    }
    for (size_t channel = 0; channel < outputs; channel++) {
        for (size_t frame = 0; frame < frames; frame++) {
            out[frame * outputs + channel] = rows.data[channel * rows.stride + frame];
        }
    }
}

/// Every past is constant, so the cursors can stay where they are, and the output repeats its last value.
static void rest(tw_stream *stream, float *out, size_t frames)
{
    const tw_program *program = stream->program;
    const tw_rows rows = rows_of(stream, program->output);
    for (size_t channel = 0; channel < program->output.count; channel++) {
        const float level = rows.data[channel * rows.stride];
        for (size_t frame = 0; frame < frames; frame++) {
            out[frame * program->output.count + channel] = level;
        }
    }
    for (size_t i = 0; i < program->convolver_count; i++) {
        tw_convolver_idle(stream->convolvers[i], frames);
    }
}

/// Whether the block that was just played changed an LSTM's state, which is then noted for the next one.
static bool lstm_moved(const tw_lstm_weights *weights, float *state, size_t frames)
{
    const size_t row = weights->padded;
    bool moved = false;
    for (size_t layer = 0; layer < weights->layer_count; layer++, state += TW_LSTM_STATE_ROWS * row) {
        void *noted = state + TW_LSTM_SPARE_ROWS * row;
        const void *cell_and_hidden = state;
        const void *trace = state + TW_LSTM_HIDDEN_ROW * row;
        const void *later_trace = state + (TW_LSTM_HIDDEN_ROW + 1) * row;
        moved |= memcmp(noted, cell_and_hidden, 2 * row * sizeof(float)) != 0 ||
                 memcmp(trace, later_trace, frames * row * sizeof(float)) != 0;
        memcpy(noted, cell_and_hidden, 2 * row * sizeof(float));
    }
    return moved;
}

static bool any_lstm_moved(tw_stream *stream, size_t frames)
{
    const tw_program *program = stream->program;
    bool moved = false;
    for (size_t i = 0; program->recurrent && i < program->step_count; i++) {
        const tw_step *step = &program->steps[i];
        if (step->kind == TW_STEP_LSTM) {
            moved |= lstm_moved(&step->lstm.weights, stream->floats + step->lstm.state, frames);
        }
    }
    return moved;
}

void tw_stream_play(tw_stream *stream, const float *in, float *out, size_t frames)
{
    const bool silent = take_input(stream, in, frames);
    // One block more, and the whole of the output's row has its resting value.
    if (silent && stream->still_frames > stream->program->frames_to_rest + TW_BLOCK) {
        rest(stream, out, frames);
        return;
    }
    run_steps(stream, frames);
    give_output(stream, out, frames);
    advance(stream, frames);
    stream->still_frames = silent && !any_lstm_moved(stream, frames) ? stream->still_frames + frames : 0;
}

static void rewind_to_start(tw_stream *stream)
{
    const tw_program *program = stream->program;
    for (size_t i = 0; i < program->signal_count; i++) {
        const tw_signal *signal = &program->signals[i];
        stream->cursors[i] = (tw_cursor){stream->floats + signal->offset, signal->stride, signal->lead, signal->lap};
    }
    for (size_t i = 0; i < program->convolver_count; i++) {
        tw_convolver_reset(stream->convolvers[i]);
    }
    stream->still_frames = 0;
}

/// Makes the whole past of `part` equal to its current frame.
static void hold(tw_stream *stream, tw_channels part)
{
    const tw_signal *signal = &stream->program->signals[part.signal];
    const tw_rows rows = rows_of(stream, part);
    for (size_t row = 0; row < part.count; row++) {
        float *start = rows.data + row * rows.stride - signal->lead;
        const float value = start[signal->lead];
        for (size_t i = 0; i < signal->stride; i++) {
            start[i] = value;
        }
    }
}

static void silence_input(tw_stream *stream)
{
    const tw_rows input = rows_of(stream, stream->program->input);
    for (size_t channel = 0; channel < stream->program->input.count; channel++) {
        memset(input.data + channel * input.stride, 0, TW_BLOCK * sizeof(float));
    }
}

/// In silence, every signal of a network with a finite memory ends up constant. So each step needs to run only once,
/// after the past of its inputs is set to their present.
static void settle_in_one_pass(tw_stream *stream)
{
    const tw_program *program = stream->program;
    silence_input(stream);
    for (size_t i = 0; i < program->step_count; i++) {
        const tw_step *step = &program->steps[i];
        if (step->kind == TW_STEP_DENSE && step->dense.tap_count > 0 && step->dense.taps[0].lag > 0) {
            hold(stream, step->dense.taps[0].source);
        } else if (step->kind == TW_STEP_LAYER && step->layer.plain.lookback > 0) {
            hold(stream, (tw_channels){step->layer.plain.source, 0, step->layer.plain.inputs});
        }
        run_step(stream, step, 1);
    }
    stream->still_frames = SIZE_MAX / 4; // For ever, with room to count on.
}

static void settle_by_playing(tw_stream *stream)
{
    const tw_program *program = stream->program;
    for (size_t i = 0; i < program->step_count; i++) {
        const tw_step *step = &program->steps[i];
        for (size_t layer = 0; step->kind == TW_STEP_LSTM && layer < step->lstm.weights.layer_count; layer++) {
            const size_t padded = step->lstm.weights.padded;
            memcpy(stream->floats + step->lstm.state + layer * TW_LSTM_STATE_ROWS * padded,
                   step->lstm.initial + layer * 2 * padded, 2 * padded * sizeof(float));
        }
    }
    enum { REFERENCE_BLOCK = 64 };
    for (size_t left = tw_round_up(program->prewarm_frames, REFERENCE_BLOCK); left > 0;) {
        const size_t frames = tw_min(left, TW_BLOCK);
        run_steps(stream, frames); // A new stream's input is already silent.
        advance(stream, frames);
        left -= frames;
    }
}

void tw_stream_settle(tw_stream *stream)
{
    rewind_to_start(stream);
    if (stream->program->recurrent) {
        settle_by_playing(stream);
    } else {
        settle_in_one_pass(stream);
    }
}

void tw_stream_copy_settled(tw_stream *stream, const tw_stream *settled)
{
    rewind_to_start(stream);
    memcpy(stream->floats, settled->floats, stream->program->float_count * sizeof(float));
    for (size_t i = 0; i < stream->program->signal_count; i++) {
        stream->cursors[i] = settled->cursors[i];
        stream->cursors[i].now = stream->floats + (settled->cursors[i].now - settled->floats);
    }
}
