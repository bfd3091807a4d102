// Each set of kernels against the C library's maths, and against the portable set.
#include "engine/kernels/kernels.h"
#include "support/play.h"
#include "support/rng.h"
#include "support/test.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const tw_kernels *kernels_named(const char *name)
{
    const tw_kernels *kernels = NULL;
    tw_error error;
    assert_int_equal(tw_kernels_select(name, &kernels, &error), TW_OK);
    return kernels;
}

static double sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

static double worst_error(const tw_kernels *kernels, tw_activation_kind kind, double (*exact)(double))
{
    double worst = 0;
    for (int block = -2000; block < 2000; block++) {
        float in[TW_BLOCK];
        float out[TW_BLOCK];
        for (int i = 0; i < TW_BLOCK; i++) {
            in[i] = (float)(block * TW_BLOCK + i) / 5000;
        }
        in[0] = block % 2 == 0 ? FLT_MAX : -FLT_MAX;
        const tw_rows rows = {in, 0};
        kernels->pointwise(
            &(tw_pointwise_job){TW_POINTWISE_ACTIVATE, &(tw_activation){.kind = kind}, 1, rows, rows, rows, {out, 0}},
            TW_BLOCK);
        for (size_t i = 0; i < TW_BLOCK; i++) {
            assert_true(isfinite(out[i]));
            worst = fmax(worst, fabs((double)out[i] - exact((double)in[i])));
        }
    }
    return worst;
}

static void tanh_and_sigmoid_are_within_their_stated_error(void **state)
{
    (void)state;
    for (const char *const *name = runnable_kernels(); *name != NULL; name++) {
        assert_true(worst_error(kernels_named(*name), TW_TANH, tanh) < 4e-7);
        assert_true(worst_error(kernels_named(*name), TW_SIGMOID, sigmoid) < 2e-7);
    }
}

enum { MOST_OUTPUTS = 13, INPUTS = 5, CELLS = (MOST_OUTPUTS + 1) * TW_BLOCK };

typedef struct dense_result {
    float out[CELLS];
} dense_result;

static dense_result run_dense(const tw_kernels *kernels, size_t outputs, size_t frames, tw_curve curve)
{
    rng random = {outputs * 100 + frames};
    float matrix[INPUTS * MOST_OUTPUTS];
    float per_output[2 * MOST_OUTPUTS];
    float in[(INPUTS + 1) * TW_BLOCK];
    dense_result result;
    rng_fill(&random, matrix, COUNT_OF(matrix), 1);
    rng_fill(&random, per_output, COUNT_OF(per_output), 1);
    rng_fill(&random, in, COUNT_OF(in), 1);
    rng_fill(&random, result.out, CELLS, 1);
    const tw_dense_weights weights = {matrix, per_output, per_output + MOST_OUTPUTS, outputs, curve};
    const tw_operand operands[] = {{in + 3, TW_BLOCK, INPUTS - 1}, {in, TW_BLOCK, 1}};
    const tw_rows out = {result.out, TW_BLOCK};
    const tw_rows none = {NULL, 0};
    kernels->dense(&(tw_dense_job){&weights, operands, 2, frames % 2 == 0 ? out : none, out}, frames);
    return result;
}

static void assert_same_frames(const dense_result *found, const dense_result *expected, size_t frames)
{
    // The row after the last output must be untouched too.
    for (size_t i = 0; i < CELLS; i++) {
        if (i % TW_BLOCK < frames) {
            assert_true(fabsf(found->out[i] - expected->out[i]) < 2e-6F);
        }
    }
}

static void compare_every_dense_tile(const tw_kernels *kernels)
{
    for (size_t outputs = 1; outputs <= MOST_OUTPUTS; outputs++) {
        for (size_t frames = 1; frames <= TW_BLOCK; frames++) {
            for (int curve = TW_CURVE_NONE; curve <= TW_CURVE_TANH; curve++) {
                const dense_result found = run_dense(kernels, outputs, frames, (tw_curve)curve);
                const dense_result expected = run_dense(&tw_kernels_portable, outputs, frames, (tw_curve)curve);
                assert_same_frames(&found, &expected, frames);
            }
        }
    }
}

static void every_dense_tile_matches_the_portable_kernels(void **state)
{
    (void)state;
    if (kernels_named("auto") == &tw_kernels_portable) {
        skip();
    }
    for (const char *const *name = runnable_kernels(); strcmp(*name, "portable") != 0; name++) {
        compare_every_dense_tile(kernels_named(*name));
    }
}

static void the_fastest_kernels_are_picked_and_those_that_cannot_run_are_refused(void **state)
{
    (void)state;
    assert_string_equal(kernels_named(NULL)->name, runnable_kernels()[0]);
    static const char *const all[] = {"avx2", "sse2", "neon", "portable"};
    const char *const *runnable = runnable_kernels();
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        const bool runs = strcmp(all[i], *runnable) == 0;
        const tw_kernels *kernels = NULL;
        tw_error error;
        assert_int_equal(tw_kernels_select(all[i], &kernels, &error), runs ? TW_OK : TW_ERR_UNSUPPORTED);
        runnable += runs;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tanh_and_sigmoid_are_within_their_stated_error),
        cmocka_unit_test(every_dense_tile_matches_the_portable_kernels),
        cmocka_unit_test(the_fastest_kernels_are_picked_and_those_that_cannot_run_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
