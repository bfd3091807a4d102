#include "cli/measure/trainer_loudness.h"

#include "cli/measure/key_figures.h"
#include "cli/measure/pink_noise.h"

#include <math.h>

enum { FRAMES = 48000, NOISE_DB = -15 };

static tw_status play_noise(test_bench *bench, double *loudness, tw_error *error)
{
    TW_TRY(test_bench_open(bench, error));
    float *noise = tw_arena_take(&bench->arena, FRAMES, sizeof *noise);
    float *heard = tw_arena_take(&bench->arena, FRAMES, sizeof *heard);
    if (noise == NULL || heard == NULL || !make_pink_noise(noise, FRAMES, 1, NOISE_DB)) {
        return TW_FAIL_MEMORY(error);
    }
    test_bench_play(bench, noise, FRAMES, FRAMES, heard);
    double energy = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        energy += (double)heard[i] * (double)heard[i];
    }
    *loudness = amplitude_db(sqrt(energy / FRAMES));
    return isfinite(*loudness) ? TW_OK
                               : TW_FAIL(error, TW_ERR_INVALID, "the model %s, so it has no loudness to measure",
                                         energy == 0 ? "is silent" : "overflows");
}

tw_status measure_trainer_loudness(const tw_model *model, double quality, double *loudness, tw_error *error)
{
    test_bench bench;
    TW_TRY(test_bench_describe(&bench, model, quality, error));
    TW_TRY(test_bench_check_work(&bench, FRAMES, MEASURE_USUAL_WORK, error));
    const tw_status status = play_noise(&bench, loudness, error);
    test_bench_close(&bench);
    return status;
}
