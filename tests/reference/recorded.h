// Comparing today's sound with a recording of another engine, or of an earlier release.
#ifndef TESTS_REFERENCE_RECORDED_H
#define TESTS_REFERENCE_RECORDED_H

#include "support/audio_files.h"

#include <string.h>

/// The energy of the error over that of `expected` about its mean, in the worst channel. That is never less than the
/// plain error-to-signal ratio, which an offset would flatter. A NaN gives infinity.
static inline double error_to_variance(const float *played, const float *expected, size_t frames, size_t channels)
{
    double worst = 0;
    for (size_t channel = 0; channel < channels; channel++) {
        double mean = 0;
        for (size_t i = channel; i < frames * channels; i += channels) {
            mean += (double)expected[i] / (double)frames;
        }
        double error = 0;
        double variance = 0;
        for (size_t i = channel; i < frames * channels; i += channels) {
            error += pow((double)played[i] - (double)expected[i], 2);
            variance += pow((double)expected[i] - mean, 2);
        }
        // A silent channel has no variance, and must stay silent.
        if (error != 0) {
            worst = isnan(error) ? (double)INFINITY : fmax(worst, error / variance);
        }
    }
    return worst;
}

static inline tw_model *load_path(const char *path, const tw_load_options *options)
{
    tw_model *model = NULL;
    tw_error error;
    if (tw_model_load_file(path, options, &model, &error) != TW_OK) {
        fail_msg("%s: %s %s", path, error.path, error.message);
    }
    return model;
}

/// The quality in a name like NAME.quality0.5.wav, or else 1.
static inline double quality_in_name(const char *recording)
{
    const char *mark = strstr(recording, ".quality");
    return mark != NULL ? strtod(mark + strlen(".quality"), NULL) : 1;
}

/// Requires that every kernel set turns `input` into `recording`, and returns the largest error_to_variance().
/// A model with several inputs takes the samples of the mono `input` as interleaved.
static inline double assert_plays_as_recorded(const tw_model *model, const char *input, const char *recording)
{
    SF_INFO in_format;
    SF_INFO format;
    float *in = read_audio(input, &in_format);
    float *expected = read_audio(recording, &format);
    const size_t frames = (size_t)format.frames;
    const size_t channels = (size_t)format.channels;
    assert_int_equal(tw_model_output_channels(model), channels);
    assert_in_range(frames * tw_model_input_channels(model), 1, in_format.frames);
    double worst = 0;
    for (const char *const *kernels = runnable_kernels(); *kernels != NULL; kernels++) {
        tw_plan *plan = make_plan(model, quality_in_name(recording), *kernels);
        tw_engine *engine = make_engine(plan);
        float *played = zeroed_samples(frames * channels);
        tw_engine_process(engine, in, played, frames);
        const double error = error_to_variance(played, expected, frames, channels);
        if (error > 1e-9) {
            fail_msg("%s: with the %s kernels the error is %.2g of the variance", recording, *kernels, error);
        }
        worst = fmax(worst, error);
        free(played);
        tw_engine_free(engine);
        tw_plan_free(plan);
    }
    free(expected);
    free(in);
    return worst;
}

#endif
