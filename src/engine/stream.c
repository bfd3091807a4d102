#include "engine/stream.h"

size_t tw_stream_footprint(const tw_program *program)
{
    size_t room = tw_arena_footprint(sizeof(tw_stream)) +
                  tw_arena_footprint(program->signal_count * sizeof(tw_cursor)) +
                  tw_arena_footprint(program->most_taps * sizeof(tw_operand)) +
                  tw_arena_footprint(program->convolver_count * sizeof(tw_convolver *)) +
                  tw_arena_footprint(program->float_count * sizeof(float));
    for (const tw_step *step = program->steps; step != program->steps + program->step_count; step++) {
        room += step->kind == TW_STEP_CONVOLVE ? tw_convolver_footprint(step->convolve.response) : 0;
    }
    return room;
}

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
                              .addend = tw_stream_rows(stream, step->dense.addend),
                              .out = tw_stream_rows(stream, step->out)};
    tw_run_dense(stream->program->kernels, &job, frames);
}

void tw_stream_run_step(tw_stream *stream, const tw_step *step, size_t frames)
{
    const tw_kernels *kernels = stream->program->kernels;
    switch (step->kind) {
    case TW_STEP_LAYERS:
        tw_kernels_for_block(kernels, frames)->layers(&step->stack, stream->cursors, frames);
        break;
    case TW_STEP_DENSE:
        run_dense(stream, step, frames);
        break;
    case TW_STEP_POINTWISE: {
        const tw_pointwise_job job = {.operation = step->pointwise.operation,
                                      .activation = step->pointwise.activation,
                                      .rows = step->out.count,
                                      .a = tw_stream_rows(stream, step->pointwise.a),
                                      .b = tw_stream_rows(stream, step->pointwise.b),
                                      .c = tw_stream_rows(stream, step->pointwise.c),
                                      .out = tw_stream_rows(stream, step->out)};
        tw_kernels_for_block(kernels, frames)->pointwise(&job, frames);
        break;
    }
    case TW_STEP_LSTM:
        tw_run_lstm(kernels, &step->lstm.weights, stream->floats + step->lstm.state,
                    tw_stream_rows(stream, step->lstm.in), tw_stream_rows(stream, step->out), frames);
        break;
    case TW_STEP_CONVOLVE:
        tw_convolver_process(stream->convolvers[step->convolve.convolver],
                             tw_stream_rows(stream, step->convolve.in).data, tw_stream_rows(stream, step->out).data,
                             frames);
        break;
    }
}

void tw_stream_advance(tw_stream *stream, size_t frames)
{
    const tw_program *program = stream->program;
    const tw_signal *end = program->signals + program->signal_count;
    tw_cursor *at = stream->cursors;
    for (const tw_signal *signal = program->signals; signal != end; signal++, at++) {
        if (signal->lookback == 0) {
            continue;
        }
        at->now += frames;
        at->reach += frames;
        if (at->reach >= signal->lead + signal->lap) {
            at->last_lap = at->reach - signal->lead;
            at->reach = signal->lead;
            at->now -= at->last_lap;
            tw_kernels_for_block(program->kernels, frames)
                ->copy_back((tw_rows){at->now - signal->lead, at->stride}, signal->channels, signal->lead,
                            at->last_lap);
        }
    }
}

void tw_stream_run(tw_stream *stream, size_t frames)
{
    const tw_program *program = stream->program;
    const tw_step *end = program->steps + program->step_count;
    for (const tw_step *step = program->steps; step != end; step++) {
        tw_stream_run_step(stream, step, frames);
    }
}
