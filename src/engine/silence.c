#include "engine/silence.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

// Rounding keeps the last bits of many an LSTM flickering for ever. Stopping one changes later samples, so it must stop
// and start at the same frames however the stream is cut: blocks are cut at checkpoints, which are counted from the
// start of the silence, and at the first sample after it.
//
// Flicker keeps between bounds, while a drift, however slow, keeps passing them. So a stream is paused once every value
// has long kept within the bounds that it set earlier, and those are close together.
enum { CHECKPOINT_FRAMES = TW_BLOCK, BOUNDED_FRAMES_TO_PAUSE = 2048 };

/// For values up to 1, and in step with larger ones. A cell adds up its rounding errors, so it flickers more.
static const float WIDEST_HIDDEN_FLICKER = 0x1p-16F;
static const float WIDEST_CELL_FLICKER = 0x1p-14F;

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
    stream->silent_frames = 0;
    stream->paused = false;
}

/// Makes the whole past of `part` equal to its current frame.
static void hold(tw_stream *stream, tw_channels part)
{
    const tw_signal *signal = &stream->program->signals[part.signal];
    const tw_rows rows = tw_stream_rows(stream, part);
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
    const tw_rows input = tw_stream_rows(stream, stream->program->input);
    for (size_t channel = 0; channel < stream->program->input.count; channel++) {
        memset(input.data + channel * input.stride, 0, stream->program->block * sizeof(float));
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
        tw_stream_run_step(stream, step, 1);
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
        const size_t frames = tw_min(left, program->block);
        tw_stream_run(stream, frames); // A new stream's input is already silent.
        tw_stream_advance(stream, frames);
        left -= frames;
    }
}

void tw_stream_settle(tw_stream *stream)
{
    rewind_to_start(stream);
    if (stream->program->settles_by_playing) {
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
    for (size_t i = 0; i < stream->program->convolver_count; i++) {
        tw_convolver_copy(stream->convolvers[i], settled->convolvers[i]);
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

static bool is_silent_at(const tw_stream *stream, size_t frame)
{
    const tw_rows rows = tw_stream_rows(stream, stream->program->input);
    bool silent = true;
    for (size_t channel = 0; channel < stream->program->input.count; channel++) {
        silent &= rows.data[channel * rows.stride + frame] == 0;
    }
    return silent;
}

size_t tw_stream_cut_block(const tw_stream *stream, size_t frames, bool *silent)
{
    if (stream->silent_frames == 0 || (*silent && tw_stream_is_at_rest(stream))) {
        return frames;
    }
    if (!stream->paused) {
        frames = tw_min(frames, CHECKPOINT_FRAMES - (size_t)(stream->silent_frames % CHECKPOINT_FRAMES));
    }
    size_t leading = *silent ? frames : 0;
    while (leading < frames && is_silent_at(stream, leading)) {
        leading++;
    }
    *silent = leading > 0 && (stream->paused || leading == frames);
    return *silent ? leading : frames;
}

/// `bounds` is a row of lows, then a row of highs. Returns whether any had to widen to take in `values`.
static bool widen(float *restrict bounds, const float *restrict values, size_t count)
{
    unsigned widened = 0;
    for (size_t i = 0; i < count; i++) {
        const float low = bounds[i];
        const float high = bounds[count + i];
        widened |= (unsigned)(values[i] < low) | (unsigned)(values[i] > high);
        bounds[i] = values[i] < low ? values[i] : low;
        bounds[count + i] = values[i] > high ? values[i] : high;
    }
    return widened != 0;
}

static bool is_narrow(const float *bounds, size_t count, float widest)
{
    unsigned narrow = 1;
    for (size_t i = 0; i < count; i++) {
        const float size = fabsf(bounds[i]);
        narrow &= (unsigned)(bounds[count + i] - bounds[i] <= widest * (size > 1 ? size : 1));
    }
    return narrow != 0;
}

/// Returns whether a layer kept within narrow bounds in the block that was just played.
static bool layer_is_bounded(const float *state, float *bounds, size_t row, uint64_t silent_frames, size_t frames)
{
    const float *cell = state + TW_LSTM_CELL_ROW * row;
    const float *hidden = state + TW_LSTM_HIDDEN_ROW * row;
    float *hidden_bounds = bounds + 2 * row;
    // The bounds start afresh whenever the silence has doubled, to forget how the sound died away.
    if (silent_frames >= CHECKPOINT_FRAMES && (silent_frames & (silent_frames - 1)) == 0) {
        for (size_t i = 0; i < row; i++) {
            bounds[i] = bounds[row + i] = cell[i];
            hidden_bounds[i] = hidden_bounds[row + i] = hidden[i];
        }
        return false;
    }
    // Bounds that are already too wide need no more work until then.
    if (silent_frames < CHECKPOINT_FRAMES || !is_narrow(bounds, row, WIDEST_CELL_FLICKER) ||
        !is_narrow(hidden_bounds, row, WIDEST_HIDDEN_FLICKER)) {
        return false;
    }
    // The kernel leaves the hidden vector of every frame, but the cell of the last only.
    bool widened = silent_frames % CHECKPOINT_FRAMES == 0 && widen(bounds, cell, row);
    for (size_t frame = 1; frame <= frames; frame++) {
        widened |= widen(hidden_bounds, hidden + frame * row, row);
    }
    return !widened;
}

static bool lstms_are_bounded(tw_stream *stream, size_t frames)
{
    const tw_program *program = stream->program;
    bool bounded = true;
    for (const tw_step *step = program->steps; step != program->steps + program->step_count; step++) {
        for (size_t layer = 0; step->kind == TW_STEP_LSTM && layer < step->lstm.weights.layer_count; layer++) {
            const size_t row = step->lstm.weights.padded;
            bounded &= layer_is_bounded(stream->floats + step->lstm.state + layer * TW_LSTM_STATE_ROWS * row,
                                        stream->floats + step->lstm.bounds + layer * TW_LSTM_BOUND_ROWS * row, row,
                                        stream->silent_frames, frames);
        }
    }
    return bounded;
}

/// A stream at rest repeats the first frame of its output's rows, so the block's last frame goes there.
static void pause_after(tw_stream *stream, size_t frames)
{
    const tw_rows rows = tw_stream_rows(stream, stream->program->output);
    for (size_t channel = 0; channel < stream->program->output.count; channel++) {
        rows.data[channel * rows.stride] = rows.data[channel * rows.stride + frames - 1];
    }
    stream->paused = true;
}

static void watch_for_flicker(tw_stream *stream, bool silent, size_t frames)
{
    if (!silent) {
        size_t trailing = 0;
        while (is_silent_at(stream, frames - 1 - trailing)) {
            trailing++;
        }
        stream->silent_frames = trailing;
        stream->paused = false;
        return;
    }
    stream->silent_frames += frames;
    stream->left_bounds |= !lstms_are_bounded(stream, frames);
    if (stream->silent_frames % CHECKPOINT_FRAMES == 0) {
        stream->bounded_frames = stream->left_bounds ? 0 : stream->bounded_frames + CHECKPOINT_FRAMES;
        stream->left_bounds = false;
        if (stream->bounded_frames >= stream->program->frames_to_rest + BOUNDED_FRAMES_TO_PAUSE) {
            pause_after(stream, frames);
        }
    }
}

void tw_stream_note_block(tw_stream *stream, bool silent, size_t frames)
{
    stream->still_frames = silent && !any_lstm_moved(stream, frames) ? stream->still_frames + frames : 0;
    if (stream->program->recurrent) {
        watch_for_flicker(stream, silent, frames);
    }
}

void tw_stream_rest(tw_stream *stream, size_t frames)
{
    // Every past is constant, so the cursors can stay where they are.
    const tw_program *program = stream->program;
    const tw_rows rows = tw_stream_rows(stream, program->output);
    for (size_t channel = 0; channel < program->output.count; channel++) {
        float *row = rows.data + channel * rows.stride;
        const float level = row[0];
        for (size_t frame = 0; frame < frames; frame++) {
            row[frame] = level;
        }
    }
    for (size_t i = 0; i < program->convolver_count; i++) {
        tw_convolver_idle(stream->convolvers[i], frames);
    }
}
