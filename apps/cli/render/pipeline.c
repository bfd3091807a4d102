#include "cli/render/pipeline.h"

#include "base/numbers.h"
#include "cli/console/messages.h"
#include "cli/render/clipping.h"
#include "cli/rig_options.h"
#include "os/thread.h"

#include <float.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_AMP_CHANNELS = 2 * MOST_CHANNELS };

typedef enum step { READING, AMP, WRITING, STEPS } step;

/// Buffers for a warm-up and a piece, one for each channel.
typedef struct buffers {
    float *samples;
    size_t channels, capacity;
} buffers;

typedef struct piece {
    size_t frames; ///< They start after the room for the warm-up.
    bool is_first, is_last;
    step next; ///< Guarded by the lock.
    buffers in, out;
} piece;

typedef struct pipeline {
    pipeline_setup setup;
    piece *pieces; ///< A ring.
    atomic_size_t started_threads;
    atomic_bool failed, overflowed;

    tw_mutex lock;
    tw_condition step_ended;
    size_t begun[STEPS]; ///< How many pieces have begun each step.
    bool busy[STEPS];
    bool all_read, all_written;

    // For the thread that is reading.
    buffers history; ///< The next piece's warm-up.
    uint64_t frames_read;
    size_t silence_left;
    clip_finder clips[MOST_CHANNELS];
    bool input_ended, input_is_finite;

    // For the thread that is writing.
    bool cabinet_overflowed;
    size_t latency_left;
    uint64_t frames_played;
} pipeline;

static float *at(buffers all, size_t channel, size_t frame)
{
    return all.samples + channel * all.capacity + frame;
}

/// Fills `channels` with the address of `frame` in each buffer.
static float *const *point_at(buffers all, size_t frame, float **channels)
{
    for (size_t i = 0; i < all.channels; i++) {
        channels[i] = at(all, i, frame);
    }
    return channels;
}

static void copy_frames(buffers from, size_t start, buffers to, size_t frames)
{
    for (size_t i = 0; i < from.channels; i++) {
        memcpy(at(to, i, 0), at(from, i, start), frames * sizeof(float));
    }
}

static bool all_within(const float *samples, size_t count, float limit)
{
    int faults = 0;
    for (size_t i = 0; i < count; i++) {
        faults |= !(fabsf(samples[i]) <= limit);
    }
    return faults == 0;
}

/// After the recording comes silence, which pushes out the latency and the tail.
static void read_piece(pipeline *line, piece *own)
{
    const piece_plan *plan = &line->setup.plan;
    const size_t length = piece_length(plan, line->frames_read);
    float *channels[MOST_CHANNELS];
    point_at(own->in, plan->warm_up, channels);
    const size_t recorded = line->input_ended ? 0 : audio_input_read(line->setup.in, channels, length);
    line->input_ended = recorded < length;
    const size_t silent = tw_min(length - recorded, line->silence_left);
    line->silence_left -= silent;
    own->frames = recorded + silent;
    own->is_first = line->frames_read == 0;
    own->is_last = own->frames < length;
    line->frames_read += own->frames;
    for (size_t i = 0; i < own->in.channels; i++) {
        float *samples = at(own->in, i, plan->warm_up);
        line->input_is_finite = line->input_is_finite && all_within(samples, recorded, FLT_MAX);
        find_clips(&line->clips[i], samples, recorded);
        memset(samples + recorded, 0, silent * sizeof(float));
    }
    copy_frames(line->history, 0, own->in, plan->warm_up);
    copy_frames(own->in, own->frames, line->history, plan->warm_up);
}

typedef bool rig_half(tw_rig *rig, const float *const *in, float *const *amped, size_t frames);

/// Plays from frame `start` of the buffers to the end of the piece. Returns false if it overflowed.
static bool play(pipeline *line, rig_half *half, tw_rig *rig, const piece *own, size_t start)
{
    float *in[MOST_CHANNELS];
    float *out[MOST_AMP_CHANNELS];
    const size_t end = line->setup.plan.warm_up + own->frames;
    for (size_t frame = start; frame < end && own->frames > 0 && !line->failed; frame += line->setup.block) {
        if (!half(rig, (const float *const *)point_at(own->in, frame, in), point_at(own->out, frame, out),
                  tw_min(end - frame, line->setup.block))) {
            line->overflowed = true;
            line->failed = true;
            return false;
        }
    }
    return true;
}

static void play_amp(pipeline *line, const piece *own, size_t thread)
{
    const size_t warm_up = line->setup.plan.warm_up;
    tw_rig *amp = line->setup.amps[warm_up > 0 ? thread : 0];
    if (warm_up > 0) {
        tw_rig_reset(amp);
    }
    play(line, tw_rig_process_amp, amp, own, own->is_first ? warm_up : 0);
}

/// An overflow after the amp is a product of two levels, and the larger has the blame.
static bool amp_is_blameless(const pipeline *line, const piece *own)
{
    bool blameless = true;
    for (size_t i = 0; i < own->out.channels; i++) {
        blameless = blameless && all_within(at(own->out, i, line->setup.plan.warm_up), own->frames, sqrtf(FLT_MAX));
    }
    return blameless;
}

static void write_piece(pipeline *line, const piece *own)
{
    const pipeline_setup *setup = &line->setup;
    const bool suspects_cabinet = setup->ir_name != NULL && amp_is_blameless(line, own);
    if (!play(line, tw_rig_process_rest, setup->rest, own, setup->plan.warm_up)) {
        line->cabinet_overflowed = suspects_cabinet;
    }
    const size_t skipped = tw_min(own->frames, line->latency_left);
    line->latency_left -= skipped;
    float *channels[MOST_AMP_CHANNELS];
    point_at(own->out, setup->plan.warm_up + skipped, channels);
    if (!line->failed && !audio_output_write(setup->out, (const float *const *)channels, own->frames - skipped)) {
        line->failed = true;
    }
    line->frames_played += own->frames;
    const uint64_t rate = (uint64_t)setup->in->format.samplerate;
    const uint64_t seconds = (uint64_t)setup->in->format.frames / rate;
    if (setup->shows_progress && setup->in->format.frames < SF_COUNT_MAX && line->frames_played / rate < seconds) {
        show_progress((size_t)(line->frames_played / rate), (size_t)seconds);
    }
}

static piece *next_for(const pipeline *line, step which)
{
    return &line->pieces[line->begun[which] % line->setup.plan.held];
}

/// Returns STEPS if nothing is ready. Writing comes first, because it makes room.
static step choose_step(const pipeline *line)
{
    if (!line->busy[WRITING] && next_for(line, WRITING)->next == WRITING) {
        return WRITING;
    }
    const bool amp_is_free = line->setup.plan.warm_up > 0 || !line->busy[AMP];
    if (amp_is_free && line->begun[AMP] < line->begun[READING] && next_for(line, AMP)->next == AMP) {
        return AMP;
    }
    return !line->busy[READING] && !line->all_read && next_for(line, READING)->next == READING ? READING : STEPS;
}

/// It is called with the lock, and lets go of it for the work.
static void take_step(pipeline *line, step which, size_t thread)
{
    piece *own = next_for(line, which);
    line->begun[which]++;
    line->busy[which] = true;
    tw_mutex_unlock(&line->lock);
    if (which == READING) {
        read_piece(line, own);
    } else if (which == AMP) {
        play_amp(line, own, thread);
    } else {
        write_piece(line, own);
    }
    tw_mutex_lock(&line->lock);
    line->busy[which] = false;
    line->all_read = line->all_read || own->is_last;
    line->all_written = line->all_written || (own->is_last && which == WRITING);
    own->next = (step)((which + 1) % STEPS);
    tw_condition_broadcast(&line->step_ended);
}

static void *work(void *context)
{
    pipeline *line = context;
    const size_t thread = line->started_threads++;
    tw_mutex_lock(&line->lock);
    while (!line->all_written && !line->failed) {
        const step which = choose_step(line);
        if (which == STEPS) {
            tw_condition_wait(&line->step_ended, &line->lock);
        } else {
            take_step(line, which, thread);
        }
    }
    tw_mutex_unlock(&line->lock);
    return NULL;
}

static buffers take_buffers(float **memory, size_t channels, size_t capacity)
{
    const buffers taken = {*memory, channels, capacity};
    *memory += channels * capacity;
    return taken;
}

/// Returns the memory that the buffers are in, or NULL if there is none.
static float *make_buffers(pipeline *line)
{
    const piece_plan *plan = &line->setup.plan;
    const size_t inputs = line->setup.in->channels;
    const size_t outputs = line->setup.amp_channels;
    const size_t capacity = plan->warm_up + plan->longest;
    float *memory = calloc(plan->held * capacity * (inputs + outputs) + plan->warm_up * inputs, sizeof(float));
    if (memory != NULL) {
        float *rest = memory;
        for (size_t i = 0; i < plan->held; i++) {
            line->pieces[i] = (piece){.next = READING, .in = take_buffers(&rest, inputs, capacity)};
            line->pieces[i].out = take_buffers(&rest, outputs, capacity);
        }
        line->history = take_buffers(&rest, inputs, plan->warm_up);
    }
    return memory;
}

static void say_overflow(const pipeline *line)
{
    const pipeline_setup *setup = &line->setup;
    if (line->cabinet_overflowed) {
        say_error(setup->ir_name, "the cabinet's output overflows; its impulse response is far too loud");
    } else if (setup->pedal_name != NULL) {
        say_error(setup->model_name,
                  "the model's output overflows on %s behind the pedal %s; one of the three is far too loud",
                  setup->in_name, setup->pedal_name);
    } else {
        say_error(setup->model_name, "the model's output overflows on %s; one of the two is far too loud",
                  setup->in_name);
    }
}

static void warn_if_clipped(const pipeline *line)
{
    uint64_t clips = 0;
    uint64_t first = UINT64_MAX;
    for (const clip_finder *found = line->clips; found != line->clips + line->setup.in->channels; found++) {
        clips += found->clips;
        first = found->clips > 0 ? TW_MIN(first, found->first_clip) : first;
    }
    if (clips > 0) {
        say_warning(line->setup.in_name,
                    "the recording is clipped at %" PRIu64
                    " peak%s, from %.2f s on; an amp makes that harsher, so record "
                    "it again with less gain",
                    clips, clips == 1 ? "" : "s", (double)first / line->setup.in->format.samplerate);
    }
}

bool pipeline_run(const pipeline_setup *setup)
{
    const size_t latency = tw_rig_latency(setup->rest);
    piece pieces[TW_MAX_THREADS + SPARE_PIECES];
    pipeline line = {.setup = *setup,
                     .pieces = pieces,
                     .silence_left = latency + setup->tail,
                     .input_is_finite = true,
                     .latency_left = latency};
    float *memory = make_buffers(&line);
    if (memory == NULL) {
        say_error(setup->in_name, "out of memory");
        return false;
    }
    tw_mutex_init(&line.lock);
    tw_condition_init(&line.step_ended);
    tw_run_on_threads(setup->plan.threads, work, &line);
    free(memory);
    tw_condition_destroy(&line.step_ended);
    tw_mutex_destroy(&line.lock);
    if (setup->shows_progress) {
        hide_progress();
    }
    if (line.overflowed) {
        say_overflow(&line);
    } else if (!line.input_is_finite) {
        say_warning(setup->in_name, "samples that are NaN or infinite were played as silence");
    }
    if (!line.failed) {
        warn_if_clipped(&line);
    }
    return !line.failed && audio_input_check_end(setup->in);
}
