// Recordings and tiny models for the tests of the commands that play.
#ifndef TESTS_SUPPORT_AUDIO_FILES_H
#define TESTS_SUPPORT_AUDIO_FILES_H

#include "support/play.h"
#include "support/rng.h"
#include "support/test.h"

#include <math.h>
#include <sndfile.h>
#include <stdlib.h>

enum { FRAMES = 10000 };

#define LINEAR(config, weights, more) \
    "{'version':'0.7.0','architecture':'Linear','config':{'bias':false," config "},'weights':[" weights "]" more "}"
#define GAIN(factor) LINEAR("'receptive_field':1", factor, "")
#define ECHO LINEAR("'receptive_field':2", "0.5,0.25", ",'sample_rate':48000")

static inline void write_audio(const char *path, int format, int rate, int channels, const float *samples,
                               size_t frames)
{
    SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){.samplerate = rate, .channels = channels, .format = format});
    assert_int_equal(sf_writef_float(file, samples, (sf_count_t)frames), frames);
    sf_close(file);
}

static inline void write_noise(const char *path, int format, int rate, int channels)
{
    float *samples = zeroed_samples(FRAMES * (size_t)channels);
    rng_fill(&(rng){1}, samples, FRAMES * (size_t)channels, 0.9);
    write_audio(path, format, rate, channels, samples, FRAMES);
    free(samples);
}

static inline float *read_audio(const char *path, SF_INFO *format)
{
    *format = (SF_INFO){0};
    SNDFILE *file = sf_open(path, SFM_READ, format);
    assert_non_null(file);
    float *samples = zeroed_samples((size_t)(format->frames * format->channels) + 1);
    assert_int_equal(sf_readf_float(file, samples, format->frames), format->frames);
    sf_close(file);
    return samples;
}

/// Checks that each channel of `out_path` is `now` times that of `in_path`, plus `before` times its previous sample.
static inline void assert_filtered(const char *in_path, const char *out_path, int container, float now, float before)
{
    SF_INFO in_format;
    SF_INFO out_format;
    float *in = read_audio(in_path, &in_format);
    float *out = read_audio(out_path, &out_format);
    assert_int_equal(out_format.format, container | SF_FORMAT_FLOAT);
    assert_int_equal(out_format.frames, in_format.frames);
    assert_int_equal(out_format.channels, in_format.channels);
    assert_int_equal(out_format.samplerate, in_format.samplerate);
    for (sf_count_t i = 0; i < in_format.frames * in_format.channels; i++) {
        const float previous = i >= in_format.channels ? in[i - in_format.channels] : 0;
        assert_true(fabsf(out[i] - (now * in[i] + before * previous)) < 1e-6F);
    }
    free(in);
    free(out);
}

#endif
