// The public engine handle: it cuts calls into blocks for a stream, in the right floating-point mode.
#include "base/float_mode.h"
#include "base/numbers.h"
#include "engine/plan.h"
#include "engine/silence.h"

#include <float.h>
#include <math.h>
#include <string.h>

struct tw_engine {
    tw_arena arena; ///< Holds the engine itself too.
    const tw_plan *plan;
    tw_stream *stream;
};

static size_t footprint(const tw_plan *plan)
{
    return tw_arena_footprint(sizeof(tw_engine)) + tw_stream_footprint(&plan->program);
}

size_t tw_engine_size(const tw_plan *plan)
{
    return tw_arena_chunk_size(footprint(plan));
}

static tw_status create(const tw_plan *plan, tw_engine **result, tw_error *error)
{
    if (plan == NULL || result == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the plan and the place for the engine must not be NULL");
    }
    tw_arena arena = {.allocator = plan->arena.allocator};
    if (!tw_arena_reserve(&arena, footprint(plan))) {
        return TW_FAIL_MEMORY(error);
    }
    tw_engine *engine = tw_arena_take(&arena, 1, sizeof *engine);
    tw_stream *stream = tw_stream_create(&arena, &plan->program);
    if (engine == NULL || stream == NULL) {
        tw_arena_free(arena);
        return TW_FAIL_MEMORY(error);
    }
    *engine = (tw_engine){arena, plan, stream};
    tw_engine_reset(engine);
    *result = engine;
    return TW_OK;
}

tw_status tw_engine_create(const tw_plan *plan, tw_engine **engine, tw_error *error)
{
    if (engine != NULL) {
        *engine = NULL;
    }
    tw_error found;
    return tw_error_deliver(create(plan, engine, &found), &found, error);
}

void tw_engine_free(tw_engine *engine)
{
    if (engine != NULL) {
        tw_arena_free(engine->arena);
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
    const tw_rows rows = tw_stream_rows(stream, stream->program->input);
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
    const tw_rows rows = tw_stream_rows(stream, stream->program->output);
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

/// All of `in` is read before `out` is written. Returns how many of the frames it played.
static size_t play_block(tw_stream *stream, const float *in, float *out, size_t frames)
{
    bool silent = take_input(stream, in, frames);
    if (stream->program->recurrent) {
        frames = tw_stream_cut_block(stream, frames, &silent);
    }
    if (silent && tw_stream_is_at_rest(stream)) {
        tw_stream_rest(stream, frames);
        give_output(stream, out, frames);
        return frames;
    }
    tw_stream_run(stream, frames);
    give_output(stream, out, frames);
    tw_stream_note_block(stream, silent, frames);
    tw_stream_advance(stream, frames);
    return frames;
}

void tw_engine_process(tw_engine *engine, const float *in, float *out, size_t frames)
{
    const size_t inputs = engine->plan->program.input.count;
    const size_t outputs = engine->plan->program.output.count;
    const size_t block = engine->plan->program.block;
    if (in == out && outputs > inputs && frames > 0) {
        // The output grows faster than the input is used up. From the far end of the buffer, the input stays ahead.
        in = memmove(out + frames * (outputs - inputs), in, frames * inputs * sizeof(float));
    }
    const tw_float_mode callers_mode = tw_float_mode_enter();
    for (size_t done = 0; done < frames;) {
        done += play_block(engine->stream, in + done * inputs, out + done * outputs, tw_min(frames - done, block));
    }
    tw_float_mode_set(callers_mode);
}

void tw_engine_reset(tw_engine *engine)
{
    if (engine->plan->settled != NULL) {
        tw_stream_copy_settled(engine->stream, engine->plan->settled);
        return;
    }
    const tw_float_mode callers_mode = tw_float_mode_enter();
    tw_stream_settle(engine->stream);
    tw_float_mode_set(callers_mode);
}
