// Usage: measure_matching TAKE.wav MODEL...
// Plays the start of a dry, mono take through each model, and shows how far apart their loudnesses lie by libebur128,
// raw and matched, and what matching adds to the time of loading.
#include <ebur128.h>
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <tonewright/tonewright.h>

enum { RATE = 48000, MOST_FRAMES = 10 * RATE, MOST_MODELS = 4096, COMPARED = 2048 };

static float take[MOST_FRAMES];
static float played[MOST_FRAMES];

static void require(bool condition, const char *name)
{
    if (!condition) {
        fprintf(stderr, "measure_matching: cannot use %s\n", name);
        exit(1);
    }
}

static double lufs_of(const float *samples, size_t frames)
{
    ebur128_state *meter = ebur128_init(1, RATE, EBUR128_MODE_I);
    require(meter != NULL, "libebur128");
    double lufs = 0;
    ebur128_add_frames_float(meter, samples, frames);
    ebur128_loudness_global(meter, &lufs);
    ebur128_destroy(&meter);
    return lufs;
}

/// Returns the processor's milliseconds for preparing the amp.
static double play(const char *name, const tw_model *model, tw_output_mode mode, size_t frames)
{
    tw_rig *rig = NULL;
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    tw_controls controls = TW_CONTROLS_INIT;
    amp.model = model;
    controls.output_mode = mode;
    require(tw_rig_create(NULL, &rig, NULL) == TW_OK, name);
    const clock_t start = clock();
    require(tw_rig_change(rig, &(tw_rig_changes){sizeof(tw_rig_changes), &amp, .controls = &controls}, NULL) == TW_OK,
            name);
    const double milliseconds = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
    tw_rig_process(rig, (const float *[]){take}, (float *[]){played}, frames);
    tw_rig_free(rig);
    return milliseconds;
}

static double start_db(void)
{
    double energy = 0;
    for (size_t i = 0; i < COMPARED; i++) {
        energy += (double)played[i] * (double)played[i];
    }
    return 10 * log10(energy);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void show(const char *title, double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    const size_t outside = count / 20;
    printf("%-13s median %.1f, the middle nine in ten span %.1f, all span %.1f\n", title, values[count / 2],
           values[count - 1 - outside] - values[outside], values[count - 1] - values[0]);
}

int main(int argc, char **argv)
{
    static double raw[MOST_MODELS];
    static double matched[MOST_MODELS];
    static double added_ms[MOST_MODELS];
    require(argc > 2 && argc - 2 <= MOST_MODELS, "these arguments; give TAKE.wav MODEL...");
    SF_INFO format = {0};
    SNDFILE *file = sf_open(argv[1], SFM_READ, &format);
    require(file != NULL && format.channels == 1 && format.samplerate == RATE, "a take that is not mono at 48 kHz");
    const size_t frames = (size_t)sf_readf_float(file, take, MOST_FRAMES);
    sf_close(file);
    const size_t count = (size_t)argc - 2;
    for (size_t i = 0; i < count; i++) {
        const char *name = argv[i + 2];
        tw_model *model = NULL;
        require(tw_model_load_file(name, NULL, &model, NULL) == TW_OK, name);
        // The modes differ by a fixed gain, so the start of the raw sound gives its loudness.
        added_ms[i] = -play(name, model, TW_OUTPUT_RAW, COMPARED);
        const double raw_start_db = start_db();
        added_ms[i] += play(name, model, TW_OUTPUT_MATCHED, frames);
        matched[i] = lufs_of(played, frames);
        raw[i] = matched[i] + raw_start_db - start_db();
        tw_model_free(model);
    }
    printf("%zu models; the take is at %.1f LUFS\n", count, lufs_of(take, frames));
    show("raw LUFS", raw, count);
    show("matched LUFS", matched, count);
    show("added ms", added_ms, count);
    return 0;
}
