// Usage: measure_rig [MODEL...]
// With no model, times the rig's own stages and long cabinets in 64-frame blocks. With models, measures their aliasing.
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tonewright/tonewright.h>

enum { RATE = 48000, BLOCK = 64, BLOCKS = 1024, PASSES = 9 };

static const char WIRE[] = "{\"version\":\"0.7.0\",\"architecture\":\"Linear\",\"sample_rate\":48000,"
                           "\"config\":{\"receptive_field\":1,\"bias\":false},\"weights\":[1]}";

typedef struct trial {
    const char *name;
    double rate;
    size_t taps, oversampling;
    bool filters, bypass, offline, stereo;
} trial;

static void check(tw_status status, const tw_error *error)
{
    if (status != TW_OK) {
        fprintf(stderr, "measure_rig: %s\n", error->message);
        exit(1);
    }
}

static float *noise(size_t count)
{
    float *samples = calloc(count + 1, sizeof(float));
    if (samples == NULL) {
        exit(1);
    }
    uint32_t state = 1;
    for (size_t i = 0; i < count; i++) {
        state = state * 1664525 + 1013904223;
        samples[i] = (float)state * 0x1p-32F - 0.5F;
    }
    return samples;
}

static tw_rig *make_rig(const trial *wanted, const tw_model *model)
{
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.sample_rate = wanted->rate;
    format.channels = format.output_channels = wanted->stereo ? 2 : 1;
    format.offline = wanted->offline;
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    amp.model = wanted->oversampling > 0 ? model : NULL;
    amp.oversampling = wanted->oversampling > 0 ? wanted->oversampling : 1;
    float *taps = noise(wanted->taps);
    const tw_cabinet_options cabinet = {sizeof cabinet, wanted->taps > 0 ? taps : NULL, wanted->taps, wanted->rate,
                                        NULL};
    tw_controls controls = TW_CONTROLS_INIT;
    controls.gate = controls.dc_blocker = wanted->filters;
    controls.bass = wanted->filters ? 7 : 5;
    controls.bypass = wanted->bypass;
    tw_rig *rig = NULL;
    tw_error error;
    check(tw_rig_create(&format, &rig, &error), &error);
    check(tw_rig_set_amp(rig, &amp, &error), &error);
    check(tw_rig_set_cabinet(rig, &cabinet, &error), &error);
    tw_rig_set_controls(rig, &controls);
    free(taps);
    return rig;
}

/// The work repeats in each pass, so a block's median over the passes is its own cost, without the system's noise.
static void time_trial(const trial *wanted, const tw_model *wire)
{
    static double times[BLOCKS][PASSES];
    tw_rig *rig = make_rig(wanted, wire);
    float *input = noise(BLOCK);
    float output[BLOCK];
    const size_t filling = wanted->taps / BLOCK + 1;
    for (size_t i = 0; i < filling + (size_t)BLOCKS * PASSES; i++) {
        const double start = nanoseconds_now();
        tw_rig_process(rig, (const float *[]){input}, (float *[]){output}, BLOCK);
        times[i % BLOCKS][i / BLOCKS % PASSES] = nanoseconds_now() - start;
    }
    double total = 0;
    double slowest = 0;
    for (size_t block = 0; block < BLOCKS; block++) {
        sort_times(times[block], PASSES);
        total += times[block][PASSES / 2];
        slowest = fmax(slowest, times[block][PASSES / 2]);
    }
    printf("%-34s %8.1f %9.1f %9.1f%% %8zu\n", wanted->name, total / BLOCKS / BLOCK, slowest / 1e3,
           100 * slowest / (1e9 * BLOCK / wanted->rate), tw_rig_latency(rig));
    free(input);
    tw_rig_free(rig);
}

static void time_stages(void)
{
    static const trial trials[] = {
        {"Nothing on", .rate = RATE},
        {"Bypassed", RATE, 96000, 2, .filters = true, .bypass = true},
        {"Gate, tone stack and DC blocker", RATE, .filters = true},
        {"Cabinet, 2048 taps", RATE, .taps = 2048},
        {"Cabinet, 2 s", RATE, .taps = 96000},
        {"Cabinet, 2 s at 96 kHz", 96000, .taps = 192000},
        {"Cabinet, 2 s at 192 kHz", 192000, .taps = 384000},
        {"Cabinet, 2 s at 384 kHz", 384000, .taps = 768000},
        {"Cabinet, 20 s", RATE, .taps = 960000},
        {"Resampling 44.1 kHz, live", 44100, .oversampling = 1},
        {"Resampling 44.1 kHz, offline", 44100, .oversampling = 1, .offline = true},
        {"Resampling 96 kHz, live", 96000, .oversampling = 1},
        {"Resampling to oversample by 2", RATE, .oversampling = 2},
        {"Resampling to oversample by 4", RATE, .oversampling = 4},
    };
    tw_model *wire = NULL;
    tw_error error;
    check(tw_model_load_memory(WIRE, sizeof WIRE - 1, NULL, &wire, &error), &error);
    printf("%-34s %8s %9s %10s %8s\n", "", "ns/frame", "worst us", "of its time", "latency");
    for (size_t i = 0; i < sizeof trials / sizeof trials[0]; i++) {
        time_trial(&trials[i], wire);
    }
    tw_model_free(wire);
}

/// Lowers each of `least` to the time that its block takes.
static void time_blocks(tw_rig *rig, const float *input, double *least, size_t count)
{
    float output[2][BLOCK];
    for (size_t block = 0; block < count; block++) {
        const double start = nanoseconds_now();
        tw_rig_process(rig, (const float *[]){input, input}, (float *[]){output[0], output[1]}, BLOCK);
        least[block] = fmin(least[block], nanoseconds_now() - start);
    }
}

/// Each pass does the same work on a new rig, so a block's least time is its own cost, page faults included.
static void time_cabinet(const trial *wanted)
{
    enum { NEW, FULL, SHIFTED, RESET, PHASES, TIMED = 256, SHIFT = 23 };
    double least[PHASES][TIMED];
    for (size_t i = 0; i < (size_t)PHASES * TIMED; i++) {
        least[i / TIMED][i % TIMED] = HUGE_VAL;
    }
    float *input = noise(BLOCK);
    float output[2][BLOCK];
    const float *const in[] = {input, input};
    float *const out[] = {output[0], output[1]};
    for (size_t pass = 0; pass < PASSES; pass++) {
        tw_rig *rig = make_rig(wanted, NULL);
        time_blocks(rig, input, least[NEW], TIMED);
        for (size_t played = 0; played < wanted->taps; played += BLOCK) {
            tw_rig_process(rig, in, out, BLOCK);
        }
        time_blocks(rig, input, least[FULL], TIMED);
        tw_rig_process(rig, in, out, SHIFT);
        time_blocks(rig, input, least[SHIFTED], TIMED);
        tw_rig_reset(rig);
        time_blocks(rig, input, least[RESET], TIMED);
        tw_rig_free(rig);
    }
    for (size_t phase = 0; phase < PHASES; phase++) {
        sort_times(least[phase], TIMED);
    }
    const double median = least[FULL][TIMED / 2];
    printf("%-34s %9.1f", wanted->name, median / 1e3);
    for (size_t phase = 0; phase < PHASES; phase++) {
        printf(" %7.1fx", least[phase][TIMED - 1] / median);
    }
    putchar('\n');
    free(input);
}

static void time_cabinets(void)
{
    static const trial trials[] = {
        {"0.5 s at 48 kHz", RATE, .taps = 24000, .stereo = true},
        {"2 s at 48 kHz", RATE, .taps = 96000, .stereo = true},
        {"2 s at 384 kHz", 384000, .taps = 768000, .stereo = true},
        {"17 s at 48 kHz", RATE, .taps = 816000, .stereo = true},
        {"12.5 s at 96 kHz", 96000, .taps = 1200000, .stereo = true},
        {"20 s at 96 kHz", 96000, .taps = 1920000, .stereo = true},
    };
    printf("\n%-34s %9s %8s %8s %8s %8s\n", "Stereo cabinet: worst block", "median us", "new", "full", "shifted",
           "reset");
    for (size_t i = 0; i < sizeof trials / sizeof trials[0]; i++) {
        time_cabinet(&trials[i]);
    }
}

/// Of one second of audio, so that each whole frequency is a bin.
static double power_at(const float *second, size_t hertz)
{
    double real = 0;
    double imaginary = 0;
    for (size_t i = 0; i < RATE; i++) {
        const double angle = 2 * M_PI * (double)(i * hertz % RATE) / RATE;
        real += (double)second[i] * cos(angle);
        imaginary += (double)second[i] * sin(angle);
    }
    return (hertz > 0 ? 2 : 1) * (real * real + imaginary * imaginary) / RATE / RATE;
}

/// The power of all but a sine's harmonics, over theirs, in dB. A prime frequency keeps aliases off the harmonics.
static double aliasing(const tw_model *model, size_t oversampling, size_t hertz)
{
    static float samples[2 * RATE];
    for (size_t i = 0; i < sizeof samples / sizeof samples[0]; i++) {
        samples[i] = (float)(0.25 * sin(2 * M_PI * (double)(i * hertz % RATE) / RATE));
    }
    tw_rig *rig = make_rig(&(trial){.rate = RATE, .oversampling = oversampling}, model);
    tw_rig_process(rig, (const float *[]){samples}, (float *[]){samples}, sizeof samples / sizeof samples[0]);
    tw_rig_free(rig);
    const float *settled = samples + RATE;
    double rest = -power_at(settled, 0);
    for (size_t i = 0; i < RATE; i++) {
        rest += (double)settled[i] * (double)settled[i] / RATE;
    }
    double harmonics = 0;
    for (size_t harmonic = hertz; harmonic < RATE / 2; harmonic += hertz) {
        harmonics += power_at(settled, harmonic);
    }
    return 10 * log10((rest - harmonics) / harmonics);
}

int main(int argc, char **argv)
{
    static const size_t frequencies[] = {1249, 4999};
    if (argc == 1) {
        time_stages();
        time_cabinets();
    }
    for (int i = 1; i < argc; i++) {
        tw_model *model = NULL;
        tw_error error;
        check(tw_model_load_file(argv[i], NULL, &model, &error), &error);
        for (size_t k = 0; k < sizeof frequencies / sizeof frequencies[0]; k++) {
            const size_t hertz = frequencies[k];
            printf("%s at %zu Hz: %.1f dB, by 2 %.1f dB, by 4 %.1f dB\n", argv[i], hertz, aliasing(model, 1, hertz),
                   aliasing(model, 2, hertz), aliasing(model, 4, hertz));
        }
        tw_model_free(model);
    }
    return 0;
}
