// Times the engine on generated models of the stock shapes. Usage: time_engine [FRAMES_PER_BLOCK]
#include "base/numbers.h"
#include "ceiling.h"
#include "engine/plan.h"
#include "support/play.h"
#include "support/rng.h"
#include "support/stock_models.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WARM_UP_FRAMES = 4096, LEAST_FRAMES = 8192, LEAST_BLOCKS = 4, PASSES = 100, LARGEST_BLOCK = 65536 };

/// The cases that must cost no more than loud playing. They take turns, so that a busy spell slows all alike.
typedef enum load { LOUD, FADING, SUBNORMAL_WEIGHTS, SILENT, LOADS } load;

typedef struct trial {
    size_t block, blocks;
    float *in[LOADS];
    float *out;
    double *least[LOADS]; ///< Each block's least time. That is its work, without what other programs added.
    double *every_loud;   ///< Each loud block's time in each pass.
    double ceiling;       ///< Multiply-adds per ns.
} trial;

static double *new_times(size_t count)
{
    double *times = calloc(count, sizeof(double));
    if (times == NULL) {
        abort();
    }
    return times;
}

static double mean(const double *times, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += times[i];
    }
    return sum / (double)count;
}

static void start_trial(trial *run, size_t block)
{
    *run = (trial){.block = block, .blocks = tw_max(LEAST_FRAMES / block, LEAST_BLOCKS)};
    const size_t frames = run->block * run->blocks;
    for (int each = 0; each < LOADS; each++) {
        run->in[each] = zeroed_samples(frames);
        run->least[each] = new_times(run->blocks);
    }
    run->out = zeroed_samples(frames);
    run->every_loud = new_times(PASSES * run->blocks);
    rng_fill(&(rng){1}, run->in[LOUD], frames, 0.5);
    for (size_t i = 0; i < frames; i++) {
        run->in[SUBNORMAL_WEIGHTS][i] = run->in[LOUD][i];
        // Down to where products are subnormal, but never to silence.
        run->in[FADING][i] = run->in[LOUD][i] * (float)pow(10, -36 * (double)i / (double)frames);
    }
}

static void end_trial(trial *run)
{
    for (int each = 0; each < LOADS; each++) {
        free(run->in[each]);
        free(run->least[each]);
    }
    free(run->out);
    free(run->every_loud);
}

static void time_pass(trial *run, const tw_plan *plan, load each, size_t pass)
{
    tw_engine *engine = make_engine(plan);
    tw_engine_process(engine, run->in[LOUD], run->out, WARM_UP_FRAMES);
    for (int i = 0; each == SILENT && i < 4; i++) {
        tw_engine_process(engine, run->in[SILENT], run->out, WARM_UP_FRAMES);
    }
    double start = nanoseconds_now();
    for (size_t i = 0; i < run->blocks; i++) {
        tw_engine_process(engine, run->in[each] + i * run->block, run->out + i * run->block, run->block);
        const double end = nanoseconds_now();
        run->least[each][i] = pass == 0 ? end - start : fmin(run->least[each][i], end - start);
        if (each == LOUD) {
            run->every_loud[pass * run->blocks + i] = end - start;
        }
        start = end;
    }
    tw_engine_free(engine);
    start = nanoseconds_now();
    const double multiply_adds = run_at_ceiling(plan->program.kernels->lanes);
    run->ceiling = fmax(run->ceiling, multiply_adds / (nanoseconds_now() - start));
}

static tw_plan *stock_plan(const stock_shape *shape, double scale, tw_size_info *size)
{
    json_object *json = stock_model(shape, scale);
    tw_model *model = load_json(json);
    tw_plan *plan = make_plan(model, 1, NULL);
    tw_model_get_size(model, 1, size, NULL);
    tw_model_free(model);
    json_object_put(json);
    return plan;
}

static void print_row(const trial *run, const stock_shape *shape, const tw_size_info *size)
{
    const size_t count = PASSES * run->blocks;
    const double loud = mean(run->least[LOUD], run->blocks);
    const double per_sample = loud / (double)run->block;
    sort_times(run->every_loud, count);
    sort_times(run->least[LOUD], run->blocks);
    printf("%-13s %-5s %9.1f %7.0f%% %9.2f %9.2f %8.2f", shape->name, size->shape, per_sample,
           100 * (double)size->multiply_adds / per_sample / run->ceiling, run->every_loud[count / 2] / 1e3,
           run->every_loud[count * 999 / 1000] / 1e3,
           run->least[LOUD][run->blocks - 1] / run->least[LOUD][run->blocks / 2]);
    for (int each = FADING; each < LOADS; each++) {
        printf(" %9.3f", mean(run->least[each], run->blocks) / loud);
    }
    putchar('\n');
    fflush(stdout);
}

int main(int argc, char **argv)
{
    const size_t block = argc > 1 ? strtoul(argv[1], NULL, 10) : 64;
    if (argc > 2 || block < 1 || block > LARGEST_BLOCK) {
        fprintf(stderr, "Usage: time_engine [FRAMES_PER_BLOCK, from 1 to %d]\n", LARGEST_BLOCK);
        return 2;
    }
    trial run;
    start_trial(&run, block);
    printf("%19s %9s %8s %19s %8s %29s\n", "", "ns per", "share of", "block time, us", "heaviest",
           "cost against loud playing");
    printf("%-19s %9s %8s %9s %9s %8s %9s %9s %9s\n", "model", "sample", "ceiling", "median", "99.9%", "block",
           "fading", "subnormal", "silent");
    const char *kernels = "";
    for (const stock_shape *shape = stock_shapes; shape->name != NULL; shape++) {
        tw_size_info size = TW_SIZE_INFO_INIT;
        tw_plan *subnormal = stock_plan(shape, 1e-39, &size);
        tw_plan *plan = stock_plan(shape, 1, &size);
        for (size_t pass = 0; pass < PASSES; pass++) {
            for (int each = 0; each < LOADS; each++) {
                time_pass(&run, each == SUBNORMAL_WEIGHTS ? subnormal : plan, (load)each, pass);
            }
        }
        print_row(&run, shape, &size);
        kernels = tw_plan_kernels(plan);
        tw_plan_free(subnormal);
        tw_plan_free(plan);
    }
    printf("\n%zu-frame blocks, %s kernels, a ceiling of %.1f multiply-adds per ns.\n", block, kernels, run.ceiling);
    end_trial(&run);
    return 0;
}
