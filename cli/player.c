#include "player.h"

#include "command.h"
#include "messages.h"

#include <stdlib.h>
#include <time.h>

static int fail(const player *opened, const tw_error *error)
{
    const bool bad_option = error->status == TW_ERR_ARGUMENT;
    say_library(bad_option ? NULL : opened->name, error);
    return bad_option ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
}

int player_open(player *opened, const char *name, const char *text, const player_options *options)
{
    opened->name = name;
    opened->model = load_model(name, text, options->loading);
    if (opened->model == NULL) {
        return EXIT_BAD_INPUT;
    }
    tw_error error;
    if (tw_plan_create(opened->model, &options->plan, &opened->plan, &error) != TW_OK) {
        return fail(opened, &error);
    }
    return EXIT_OK;
}

int player_start(player *opened, size_t engine_count)
{
    opened->engines = must_have(calloc(engine_count, sizeof(tw_engine *)));
    for (; opened->engine_count < engine_count; opened->engine_count++) {
        tw_error error;
        if (tw_engine_create(opened->plan, &opened->engines[opened->engine_count], &error) != TW_OK) {
            return fail(opened, &error);
        }
    }
    return EXIT_OK;
}

void player_close(player *opened)
{
    for (size_t i = 0; i < opened->engine_count; i++) {
        tw_engine_free(opened->engines[i]);
    }
    free(opened->engines);
    tw_plan_free(opened->plan);
    tw_model_free(opened->model);
    *opened = (player){0};
}

double player_rate(const player *opened)
{
    const double stated = tw_model_sample_rate(opened->model);
    return stated > 0 ? stated : ASSUMED_RATE;
}

double player_play(const player *opened, size_t engine, const float *in, float *out, size_t frames, size_t block)
{
    const size_t inputs = tw_model_input_channels(opened->model);
    const size_t outputs = tw_model_output_channels(opened->model);
    const double start = seconds_now();
    for (size_t done = 0; done < frames; done += block) {
        tw_engine_process(opened->engines[engine], in + done * inputs, out + done * outputs,
                          frames - done < block ? frames - done : block);
    }
    return seconds_now() - start;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
