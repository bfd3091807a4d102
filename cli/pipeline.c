#include "pipeline.h"

#include "messages.h"
#include "sound.h"
#include "threads.h"

#include <float.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef enum step { READING, AMP, WRITING, STEPS } step;

/// Buffers for a warm-up and a piece, one for each channel.
typedef struct buffers {
    float *samples;
    size_t channels, capacity;
} buffers;

typedef struct piece {
    size_t number;
    size_t frames; ///< They start after the room for the warm-up.
    buffers in, out;
} piece;

typedef struct pipeline {
    pipeline_setup setup;
    float *memory;
    atomic_size_t started_threads, started_pieces;
    atomic_bool failed, overflowed;

    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    size_t turns[STEPS]; ///< The piece that may take each step next.

    // For the thread whose turn it is to read.
    buffers history; ///< The next piece's warm-up.
    size_t silence_left;
    bool input_ended, input_is_finite;

    // For the thread whose turn it is to write.
    size_t latency_left;
    uint64_t frames_played;
} pipeline;

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/// Fills `channels` with the address of `frame` in each buffer.
static float *const *point_at(buffers all, size_t frame, float **channels)
{
    for (size_t i = 0; i < all.channels; i++) {
        channels[i] = all.samples + i * all.capacity + frame;
    }
    return channels;
}

static void copy_frames(buffers from, size_t start, buffers to, size_t frames)
{
    for (size_t i = 0; i < from.channels; i++) {
        memcpy(to.samples + i * to.capacity, from.samples + i * from.capacity + start, frames * sizeof(float));
    }
}

static void wait_for_turn(pipeline *line, step which, const piece *own)
{
    pthread_mutex_lock(&line->lock);
    while (line->turns[which] != own->number) {
        pthread_cond_wait(&line->turn_passed, &line->lock);
    }
    pthread_mutex_unlock(&line->lock);
}

static void pass_turn(pipeline *line, step which)
{
    pthread_mutex_lock(&line->lock);
    line->turns[which]++;
    pthread_cond_broadcast(&line->turn_passed);
    pthread_mutex_unlock(&line->lock);
}

static bool all_finite(const float *samples, size_t count)
{
    int faults = 0;
    for (size_t i = 0; i < count; i++) {
        faults |= !(fabsf(samples[i]) <= FLT_MAX);
    }
    return faults == 0;
}

/// After the recording comes silence, which pushes out the latency and the tail.
static void read_piece(pipeline *line, piece *own)
{
    const piece_plan *plan = &line->setup.plan;
    float *channels[MOST_CHANNELS];
    point_at(own->in, plan->warm_up, channels);
    const size_t recorded = line->input_ended ? 0 : audio_input_read(line->setup.in, channels, plan->length);
    line->input_ended = recorded < plan->length;
    const size_t silent = smaller(plan->length - recorded, line->silence_left);
    line->silence_left -= silent;
    own->frames = recorded + silent;
    for (size_t i = 0; i < own->in.channels; i++) {
        line->input_is_finite = line->input_is_finite && all_finite(channels[i], recorded);
        memset(channels[i] + recorded, 0, silent * sizeof(float));
    }
    copy_frames(line->history, 0, own->in, plan->warm_up);
    copy_frames(own->in, own->frames, line->history, plan->warm_up);
}

typedef bool rig_half(tw_rig *rig, const float *const *in, float *const *amped, size_t frames);

/// Plays from frame `start` of the buffers to the end of the piece.
static void play(pipeline *line, rig_half *half, tw_rig *rig, const piece *own, size_t start)
{
    float *in[MOST_CHANNELS];
    float *out[MOST_CHANNELS];
    const size_t end = line->setup.plan.warm_up + own->frames;
    for (size_t frame = start; frame < end && own->frames > 0 && !line->failed; frame += line->setup.block) {
        if (!half(rig, (const float *const *)point_at(own->in, frame, in), point_at(own->out, frame, out),
                  smaller(end - frame, line->setup.block))) {
            line->overflowed = true;
            line->failed = true;
        }
    }
}

static void play_amp(pipeline *line, const piece *own, size_t thread)
{
    const size_t warm_up = line->setup.plan.warm_up;
    if (warm_up > 0) {
        tw_rig_reset(line->setup.amps[thread]);
        play(line, tw_rig_process_amp, line->setup.amps[thread], own, own->number > 0 ? 0 : warm_up);
    } else {
        wait_for_turn(line, AMP, own);
        play(line, tw_rig_process_amp, line->setup.amps[0], own, 0);
        pass_turn(line, AMP);
    }
}

static void write_piece(pipeline *line, const piece *own)
{
    const pipeline_setup *setup = &line->setup;
    play(line, tw_rig_process_rest, setup->rest, own, setup->plan.warm_up);
    const size_t skipped = smaller(own->frames, line->latency_left);
    line->latency_left -= skipped;
    float *channels[MOST_CHANNELS];
    point_at(own->out, setup->plan.warm_up + skipped, channels);
    if (!line->failed && !audio_output_write(setup->out, (const float *const *)channels, own->frames - skipped)) {
        line->failed = true;
    }
    line->frames_played += own->frames;
    const uint64_t rate = (uint64_t)setup->in->format.samplerate;
    const uint64_t seconds = (uint64_t)setup->in->format.frames / rate;
    if (setup->shows_progress && line->frames_played / rate < seconds) {
        show_progress((size_t)(line->frames_played / rate), (size_t)seconds);
    }
}

static size_t frames_per_thread(const pipeline_setup *setup)
{
    return setup->plan.warm_up + setup->plan.length;
}

static size_t floats_per_thread(const pipeline_setup *setup)
{
    return frames_per_thread(setup) * (setup->in->channels + setup->out->channels);
}

/// Even after a failure, a piece that has a number takes each of its turns, or those behind it would wait for ever.
static void *work(void *context)
{
    pipeline *line = context;
    const pipeline_setup *setup = &line->setup;
    const size_t thread = line->started_threads++;
    const size_t capacity = frames_per_thread(setup);
    piece own = {.in = {line->memory + thread * floats_per_thread(setup), setup->in->channels, capacity}};
    own.out = (buffers){own.in.samples + own.in.channels * capacity, setup->out->channels, capacity};
    do {
        own.number = line->started_pieces++;
        own.frames = 0;
        wait_for_turn(line, READING, &own);
        if (!line->failed) {
            read_piece(line, &own);
        }
        pass_turn(line, READING);
        play_amp(line, &own, thread);
        wait_for_turn(line, WRITING, &own);
        write_piece(line, &own);
        pass_turn(line, WRITING);
    } while (own.frames == setup->plan.length);
    return NULL;
}

bool pipeline_run(const pipeline_setup *setup)
{
    const size_t latency = tw_rig_latency(setup->rest);
    const size_t thread_floats = setup->plan.threads * floats_per_thread(setup);
    pipeline line = {.setup = *setup,
                     .memory = calloc(thread_floats + setup->plan.warm_up * setup->in->channels, sizeof(float)),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .turn_passed = PTHREAD_COND_INITIALIZER,
                     .silence_left = latency + setup->tail,
                     .input_is_finite = true,
                     .latency_left = latency};
    if (line.memory == NULL) {
        say_error(setup->in->name, "out of memory");
        return false;
    }
    line.history = (buffers){line.memory + thread_floats, setup->in->channels, setup->plan.warm_up};
    run_on_threads(setup->plan.threads, work, &line);
    free(line.memory);
    pthread_cond_destroy(&line.turn_passed);
    pthread_mutex_destroy(&line.lock);
    if (setup->shows_progress) {
        hide_progress();
    }
    if (line.overflowed) {
        say_error(setup->model_name, "the model's output overflows on %s; one of the two is far too loud",
                  setup->in->name);
    } else if (!line.input_is_finite) {
        say_warning(setup->in->name, "samples that are NaN or infinite were played as silence");
    }
    return !line.failed && audio_input_check_end(setup->in);
}
