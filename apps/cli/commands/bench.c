#include "cli/arguments.h"
#include "cli/commands/command.h"
#include "cli/console/fatal.h"
#include "cli/console/json_out.h"
#include "cli/console/messages.h"
#include "cli/model/bare_model.h"
#include "cli/model/models.h"
#include "common/demo/demo.h"
#include "os/clock.h"

#include <math.h>
#include <stdlib.h>

// Other programs only ever add time, so the fastest of many short trials is the steadiest figure.
enum { DEFAULT_BLOCK = 64, TRIAL_FRAMES = 8192, LEAST_TRIALS = 3 };
static const double LOADING_SECONDS = 0.1;
static const double PLAYING_SECONDS = 0.6;

typedef struct bench {
    double quality;
    const char *kernels;
    size_t block;
    bool as_json;
    const float *riff;
    size_t riff_frames;
} bench;

typedef struct timing {
    double load_ms, ns_per_sample, times_real_time;
    const char *kernels;
} timing;

/// A model's file, made ready to play.
typedef struct amp {
    const char *name;
    tw_model *model;
    player player;
} amp;

/// Returns an exit status. End it with close_amp() whatever that is.
static int open_amp(amp *opened, const bench *setup, const char *name, loading how)
{
    *opened = (amp){.name = name, .model = load_model(name, how)};
    if (opened->model == NULL) {
        return EXIT_BAD_INPUT;
    }
    tw_error error;
    return exit_status_of(player_open(&opened->player, opened->model, setup->quality, setup->kernels, &error), name,
                          &error);
}

static void close_amp(amp *opened)
{
    player_close(&opened->player);
    tw_model_free(opened->model);
}

static int time_loading(const bench *setup, const char *name, const float *in, float *out, timing *result)
{
    int status = EXIT_OK;
    const double end = tw_seconds_now() + LOADING_SECONDS;
    for (int trial = 0; status == EXIT_OK && (trial < LEAST_TRIALS || tw_seconds_now() < end); trial++) {
        amp loaded;
        const double start = tw_seconds_now();
        status = open_amp(&loaded, setup, name, (loading){.quiet = true});
        if (status == EXIT_OK) {
            tw_engine_process(loaded.player.engine, in, out, DEFAULT_BLOCK);
        }
        result->load_ms = fmin(result->load_ms, (tw_seconds_now() - start) * 1e3);
        close_amp(&loaded);
    }
    return status;
}

static int time_amp(const bench *setup, const amp *timed, timing *result)
{
    const size_t inputs = tw_model_input_channels(timed->model);
    const size_t outputs = tw_model_output_channels(timed->model);
    const size_t frames = (TRIAL_FRAMES + setup->block - 1) / setup->block * setup->block;
    float *in = calloc(frames, (inputs + outputs) * sizeof(float));
    if (in == NULL) {
        say_error(timed->name, "out of memory");
        return EXIT_BAD_INPUT;
    }
    float *out = in + frames * inputs;
    for (size_t i = 0; i < frames * inputs; i++) {
        in[i] = setup->riff[i / inputs % setup->riff_frames];
    }
    *result = (timing){.load_ms = HUGE_VAL, .ns_per_sample = HUGE_VAL, .kernels = tw_plan_kernels(timed->player.plan)};
    const double end = tw_seconds_now() + PLAYING_SECONDS;
    for (int trial = 0; trial < LEAST_TRIALS || tw_seconds_now() < end; trial++) {
        const double start = tw_seconds_now();
        for (size_t done = 0; done < frames; done += setup->block) {
            tw_engine_process(timed->player.engine, in + done * inputs, out + done * outputs, setup->block);
        }
        result->ns_per_sample = fmin(result->ns_per_sample, (tw_seconds_now() - start) * 1e9 / (double)frames);
    }
    result->times_real_time = 1e9 / (result->ns_per_sample * playing_rate(timed->model));
    const int status = time_loading(setup, timed->name, in, out, result);
    free(in);
    return status;
}

static int time_model(const bench *setup, const char *name, timing *result)
{
    amp timed;
    int status = open_amp(&timed, setup, name, (loading){0});
    if (status == EXIT_OK) {
        status = time_amp(setup, &timed, result);
    }
    close_amp(&timed);
    return status;
}

static void add_json_row(json_object *rows, const bench *setup, const char *name, const timing *result)
{
    json_object *row = push_object(rows);
    put_text(row, "file", name);
    put_text(row, "kernels", result->kernels);
    put_count(row, "block", setup->block);
    put_number(row, "quality", setup->quality, 15);
    put_number(row, "load_ms", result->load_ms, 5);
    put_number(row, "ns_per_sample", result->ns_per_sample, 5);
    put_number(row, "times_real_time", result->times_real_time, 5);
}

static void print_row(const char *name, const timing *result, bool first)
{
    if (first) {
        printf("%8s  %13s  %15s  %-8s  %s\n", "load ms", "ns per sample", "times real time", "kernels", "model");
    }
    printf("%8.2f  %13.1f  %15.1f  %-8s  ", result->load_ms, result->ns_per_sample, result->times_real_time,
           result->kernels);
    print_visibly(stdout, name);
    putchar('\n');
    fflush(stdout);
}

static int time_models(const bench *setup, operands files)
{
    json_object *rows = must_have(json_object_new_array());
    int worst = EXIT_OK;
    size_t timed = 0;
    for (size_t i = 0; i < files.count && worst != EXIT_BAD_USAGE; i++) {
        timing result;
        const int status = time_model(setup, files.items[i], &result);
        if (status != EXIT_OK) {
            worst = status;
        } else if (setup->as_json) {
            add_json_row(rows, setup, files.items[i], &result);
        } else {
            print_row(files.items[i], &result, timed++ == 0);
        }
    }
    if (setup->as_json) {
        print_json(rows);
    }
    json_object_put(rows);
    return worst;
}

static const flag FLAGS[] = {
    QUALITY_FLAG(bench, quality),
    {"block", "N", "frames per call to the engine", INTO(bench, block), .most = LARGEST_BLOCK,
     .default_count = DEFAULT_BLOCK},
    KERNELS_FLAG(bench, kernels),
    {"json", NULL, "print a JSON list with one object for each model", INTO(bench, as_json)},
    {0},
};

static int run(int argc, char **argv)
{
    bench setup = {.quality = tw_parameter_at(TW_PARAMETER_QUALITY)->range.default_value, .block = DEFAULT_BLOCK};
    operands files;
    if (!parse_arguments(&bench_command, argc, argv, &setup, &files) ||
        !expect_operands(&bench_command, files, 1, SIZE_MAX)) {
        return EXIT_BAD_USAGE;
    }
    float *riff = must_have(demo_riff_create(&setup.riff_frames));
    setup.riff = riff;
    const int status = time_models(&setup, files);
    free(riff);
    return status;
}

const command bench_command = {
    .name = "bench",
    .operands = "MODEL...",
    .summary = "Time loading and playing models on this machine",
    .example = "tonewright bench amp.nam --block 64",
    .help = "Times each model on one core, for about a second, and prints the fastest trial. The load\n"
            "time runs from opening the file to the end of the first block.\n",
    .groups = {{"Options", FLAGS, 0}},
    .run = run,
};
