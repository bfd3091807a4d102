#include "arguments.h"
#include "audio_input.h"
#include "audio_output.h"
#include "batch.h"
#include "command.h"
#include "messages.h"
#include "player.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_BLOCK = 4096 };

typedef struct render {
    player amp;
    size_t block;
    const char *in_name, *out_name;
    audio_input in;
    size_t inputs, outputs; ///< Of one engine. The recording's channels are dealt out to the engines in order.
} render;

/// One piece of the recording at a time, so that memory does not grow with its length.
typedef struct chunk {
    size_t capacity;
    float *in, *out;
    float *engine_in, *engine_out;
} chunk;

static void copy_channels(const float *from, size_t from_stride, float *to, size_t to_stride, size_t channels,
                          size_t frames)
{
    for (size_t frame = 0; frame < frames; frame++) {
        for (size_t channel = 0; channel < channels; channel++) {
            to[frame * to_stride + channel] = from[frame * from_stride + channel];
        }
    }
}

static void play_chunk(const render *job, const chunk *buffers, size_t frames)
{
    const size_t engines = job->amp.engine_count;
    for (size_t i = 0; i < engines; i++) {
        copy_channels(buffers->in + i * job->inputs, engines * job->inputs, buffers->engine_in, job->inputs,
                      job->inputs, frames);
        player_play(&job->amp, i, buffers->engine_in, buffers->engine_out, frames, job->block);
        copy_channels(buffers->engine_out, job->outputs, buffers->out + i * job->outputs, engines * job->outputs,
                      job->outputs, frames);
    }
}

static bool all_finite(const float *samples, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= isfinite(samples[i]) != 0;
    }
    return finite;
}

static bool play_all(render *job, const chunk *buffers, audio_output *out)
{
    bool clean_input = true;
    for (size_t frames = 0; (frames = audio_input_read(&job->in, buffers->in, buffers->capacity)) > 0;) {
        clean_input = clean_input && all_finite(buffers->in, frames * (size_t)job->in.format.channels);
        play_chunk(job, buffers, frames);
        if (!all_finite(buffers->out, frames * job->amp.engine_count * job->outputs)) {
            say_error(job->amp.name, "the model's output overflows on this recording; one of the two is far too loud");
            return false;
        }
        if (!audio_output_write(out, buffers->out, frames)) {
            return false;
        }
    }
    if (!clean_input) {
        say_warning(job->in_name, "samples that are NaN or infinite were played as silence");
    }
    return audio_input_check_end(&job->in);
}

static int write_output(render *job)
{
    const size_t engines = job->amp.engine_count;
    chunk buffers = {.capacity = (DEFAULT_BLOCK + job->block - 1) / job->block * job->block};
    buffers.in = calloc(buffers.capacity, (engines + 1) * (job->inputs + job->outputs) * sizeof(float));
    if (buffers.in == NULL) {
        say_error(job->in_name, "out of memory");
        return EXIT_BAD_INPUT;
    }
    buffers.out = buffers.in + buffers.capacity * engines * job->inputs;
    buffers.engine_in = buffers.out + buffers.capacity * engines * job->outputs;
    buffers.engine_out = buffers.engine_in + buffers.capacity * job->inputs;

    audio_output out;
    const bool written = audio_output_open(&out, job->out_name, job->in.format.samplerate,
                                           (int)(engines * job->outputs), job->in.format.frames) &&
                         audio_output_close(&out, play_all(job, &buffers, &out));
    free(buffers.in);
    return written ? EXIT_OK : EXIT_BAD_INPUT;
}

static bool check_format(const render *job)
{
    const double rate = player_rate(&job->amp);
    if (fabs(rate - job->in.format.samplerate) >= 1) {
        if (tw_model_sample_rate(job->amp.model) > 0) {
            say_error(job->in_name,
                      "the audio is at %d Hz, but the model is made for %.0f Hz; resample it first, for example with: "
                      "sox IN -r %.0f OUT",
                      job->in.format.samplerate, rate, rate);
            return false;
        }
        say_warning(
            job->amp.name,
            "the model states no rate and is played at %d Hz; most are made for %.0f Hz and sound wrong at others",
            job->in.format.samplerate, rate);
    }
    if ((size_t)job->in.format.channels % job->inputs != 0) {
        say_error(job->in_name, "the model takes %zu channels, but the audio has %d", job->inputs,
                  job->in.format.channels);
        return false;
    }
    return true;
}

static int play_recording(render *job)
{
    job->inputs = tw_model_input_channels(job->amp.model);
    job->outputs = tw_model_output_channels(job->amp.model);
    if (!audio_input_open(&job->in, job->in_name)) {
        return EXIT_BAD_INPUT;
    }
    int status =
        check_format(job) ? player_start(&job->amp, (size_t)job->in.format.channels / job->inputs) : EXIT_BAD_INPUT;
    if (status == EXIT_OK) {
        status = write_output(job);
    }
    audio_input_close(&job->in);
    return status;
}

static int run(int argc, char **argv)
{
    render job = {.block = DEFAULT_BLOCK};
    player_options options = {.plan = TW_PLAN_OPTIONS_INIT};
    size_t most_threads = 1;
    const flag flags[] = {
        {"quality", .fraction = &options.plan.quality},      {"block", .count = &job.block, .most = LARGEST_BLOCK},
        {"jobs", .count = &most_threads, .most = MOST_JOBS}, {"kernels", .text = &options.plan.kernels},
        {"strict", .given = &options.loading.strict},        {0},
    };
    operands files;
    if (!parse_arguments(argc, argv, flags, &files) || !expect_operands(&render_command, files, 3, 3)) {
        return EXIT_BAD_USAGE;
    }
    const char *model_name = files.items[0];
    job.in_name = files.items[1];
    job.out_name = files.items[2];
    if (!output_differs_from(job.out_name, model_name) || !output_differs_from(job.out_name, job.in_name)) {
        return EXIT_BAD_INPUT;
    }
    if (!audio_output_accepts(argv[0], job.out_name)) {
        return EXIT_BAD_USAGE;
    }
    int status = player_open(&job.amp, model_name, NULL, &options);
    if (status == EXIT_OK) {
        status = play_recording(&job);
    } else if (format_for_name(job.in_name) >= 0) {
        say_error(NULL, "the model comes first: tonewright render MODEL IN OUT");
    }
    player_close(&job.amp);
    return status;
}

const command render_command = {
    .name = "render",
    .operands = "MODEL IN OUT",
    .summary = "Play a recording through a model, into a WAV file",
    .example = "tonewright render amp.nam guitar.wav amped.wav",
    .help = "Plays the recording IN through MODEL (.nam or .namb), with no gain, gate or filter added.\n"
            "IN is WAV, FLAC, AIFF or any other format of libsndfile, at the model's rate. Each of its\n"
            "channels gets an amp of its own. OUT is a 32-bit float WAV of the same rate and length,\n"
            "with no delay. Either may be - for a standard stream; a pipe takes WAV or AU, and gives AU.\n"
            "\nOptions:\n" QUALITY_HELP
            "  --block N       frames per call to the engine (default 4096); it never changes the sound\n"
            "  --jobs N        the most threads to use; this version uses one\n" KERNELS_HELP
            "  --strict        refuse a NAMB v1 file that has no checksum\n",
    .run = run,
};
