// Real models against the audio that NeuralAmpModelerCore makes from them. Skipped if the corpus is absent.
//
// `test_corpus N` plays only the first N frames.
#include "support/play.h"
#include "support/test.h"

#include <glob.h>
#include <limits.h>
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Sanitized or emulated kernels are some fifty times slower, and the start of the input takes them down the same paths.
#ifdef TW_SANITIZED
static size_t frames = 2400;
#else
static size_t frames = 48000;
#endif

static float *read_audio(const char *path)
{
    SF_INFO format = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &format);
    assert_non_null(file);
    float *samples = zeroed_samples(frames);
    assert_int_equal(sf_readf_float(file, samples, (sf_count_t)frames), frames);
    sf_close(file);
    return samples;
}

typedef struct comparison {
    const float *in, *expected;
    double quality;
    size_t models, failures;
    double worst_to_energy, worst_to_variance;
} comparison;

static bool matches(comparison *run, const float *out)
{
    double mean = 0;
    for (size_t i = 0; i < frames; i++) {
        mean += (double)run->expected[i] / (double)frames;
    }
    double error = 0;
    double energy = 0;
    double variance = 0;
    for (size_t i = 0; i < frames; i++) {
        const double expected = (double)run->expected[i];
        error += pow((double)out[i] - expected, 2);
        energy += pow(expected, 2);
        variance += pow(expected - mean, 2);
    }
    run->worst_to_energy = fmax(run->worst_to_energy, error / energy);
    run->worst_to_variance = fmax(run->worst_to_variance, error / variance);
    return error <= 1e-9 * energy && error <= 1e-5 * variance;
}

static void compare_model(comparison *run, const char *path)
{
    static const size_t blocks[] = {100, 1, 7, 64, 4096};
    tw_model *model = NULL;
    tw_error error;
    if (tw_model_load_file(path, NULL, &model, &error) != TW_OK) {
        fail_msg("%s: %s %s", path, error.path, error.message);
    }
    for (const char *const *kernels = runnable_kernels(); *kernels != NULL; kernels++) {
        tw_plan *plan = make_plan(model, run->quality, *kernels);
        // Other tests hold every set to the same bits at any block size.
        const size_t block_count = kernels == runnable_kernels() ? COUNT_OF(blocks) : 1;
        for (size_t i = 0; i < block_count; i++) {
            float *out = play_mono(plan, run->in, frames, blocks[i]);
            if (!matches(run, out)) {
                print_error("%s differs at quality %g, %s kernels, block %zu\n", path, run->quality, *kernels,
                            blocks[i]);
                run->failures++;
            }
            free(out);
        }
        tw_plan_free(plan);
    }
    tw_model_free(model);
    run->models++;
}

/// Compares each file in `folder` that is named after an expected output, NAME.wav or NAME.slimQUALITY.wav.
/// With `per_size`, the folder has a file for each size.
static void compare_folder(const char *folder, const char *suffix, bool per_size)
{
    assert_int_equal(chdir(CORPUS "/expected"), 0);
    glob_t outputs;
    assert_int_equal(glob("*.wav", 0, NULL, &outputs), 0);
    float *in = read_audio("../input.wav");
    comparison run = {.in = in};
    for (size_t i = 0; i < outputs.gl_pathc; i++) {
        const char *name = outputs.gl_pathv[i];
        float *expected = read_audio(name);
        const char *slim = strstr(name, ".slim");
        run.expected = expected;
        run.quality = slim != NULL ? strtod(slim + strlen(".slim"), NULL) : 1;
        char pattern[PATH_MAX];
        snprintf(pattern, sizeof pattern, "../%s/%.*s%s", folder,
                 (int)(per_size ? strlen(name) - strlen(".wav") : strcspn(name, ".")), name, suffix);
        glob_t models = {0};
        glob(pattern, strcmp(suffix, ".nam") == 0 ? GLOB_NOCHECK : 0, NULL, &models);
        for (size_t model = 0; model < models.gl_pathc; model++) {
            compare_model(&run, models.gl_pathv[model]);
        }
        globfree(&models);
        free(expected);
    }
    free(in);
    globfree(&outputs);
    print_message("%zu comparisons; the worst error is %.2g of the energy and %.2g of the variance\n", run.models,
                  run.worst_to_energy, run.worst_to_variance);
    assert_true(run.models > 0);
    assert_int_equal(run.failures, 0);
}

static void nam_files_match(void **state)
{
    (void)state;
    compare_folder("models", ".nam", false);
}

static void namb_files_match(void **state)
{
    (void)state;
    compare_folder("namb", ".*.namb", false);
    compare_folder("namb-tone3000", ".namb", true);
}

int main(int argc, char **argv)
{
    frames = argc > 1 ? strtoul(argv[1], NULL, 10) : frames;
    if (access(CORPUS, R_OK) != 0) {
        puts("Skipped: there is no corpus at " CORPUS);
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nam_files_match),
        cmocka_unit_test(namb_files_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
