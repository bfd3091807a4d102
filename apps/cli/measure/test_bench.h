// Playing a signal that repeats through a model, and listening to one period once the model has settled.
//
// A level is in dBFS, where 0 is a sine whose peaks reach full scale. NaN stands for what could not be measured,
// because the output was silent or not finite. Every input channel gets the signal, and the first output is heard.
#ifndef TW_CLI_MEASURE_TEST_BENCH_H
#define TW_CLI_MEASURE_TEST_BENCH_H

#include "base/arena.h"
#include "base/error.h"

#include <kiss_fftr.h>
#include <tonewright/engine.h>
#include <tonewright/info.h>

enum { TEST_LOWEST_HZ = 20, TEST_SHORTEST_WINDOW = 1024 };

/// A sine with whole cycles in its window, so that every harmonic has a bin to itself and none leaks.
typedef struct tone {
    size_t cycles, window;
    size_t partials; ///< More than 1 makes it a sawtooth, with that many harmonics.
} tone;

typedef struct test_bench {
    const tw_model *model;
    double quality;
    tw_size_info size;
    double rate;     ///< The model's, or the assumed one if it has none.
    double memory;   ///< The frames of the past that the model hears.
    size_t settling; ///< Frames to play before listening, which may be fewer.

    tw_plan *plan;
    tw_engine *engine;
    tw_arena arena;
    float *block;           ///< For the engine's input and then its output.
    float *signal;          ///< One window of the input.
    float *heard;           ///< One window of the output, without its DC and scaled to peak at 1.
    double peak;            ///< The peak that `heard` was divided by. NaN if there was no usable output.
    kiss_fft_cpx *spectrum; ///< Of `heard`.
    bool any_sound, overflowed, out_of_memory;
} test_bench;

/// Describes the size that plays at `quality`, and takes no memory yet. A rate that is too low is an error.
tw_status test_bench_describe(test_bench *bench, const tw_model *model, double quality, tw_error *error);

/// Refuses a model that would take more than `most_work` multiply-adds to play `frames`.
tw_status test_bench_check_work(const test_bench *bench, double frames, double most_work, tw_error *error);

/// Gets ready to play. End it with test_bench_close(), even after a failure.
tw_status test_bench_open(test_bench *bench, tw_error *error);
void test_bench_close(test_bench *bench);

/// Plays `frames` from silence, going round the `window` samples of `signal`, and leaves the last round in `heard`.
void test_bench_play(test_bench *bench, const float *signal, size_t window, size_t frames, float *heard);

/// Each fills `heard`, `peak` and `spectrum`. The noise is pink, its level is its RMS, and it returns its window.
void test_bench_listen(test_bench *bench, tone played, double level);
size_t test_bench_listen_to_noise(test_bench *bench, double rms_db);

/// The amplitude in one bin of what was last heard.
double test_bench_amplitude(const test_bench *bench, size_t bin, size_t window);

/// The amplitude of a harmonic of what was last heard, where 1 is the fundamental.
double test_bench_harmonic(const test_bench *bench, tone played, size_t number);

/// The level of all that was last heard, without its DC.
double test_bench_level(const test_bench *bench, tone played);

tone tone_near(double hz, double rate);
double tone_hz(tone played, double rate);

/// Zero gives NaN.
double amplitude_db(double ratio);

#endif
