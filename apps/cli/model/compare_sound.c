#include "cli/model/compare_sound.h"

#include "cli/console/fatal.h"
#include "cli/model/bare_model.h"

#include <math.h>
#include <stdlib.h>

enum { RATE = 48000, FRAMES = RATE, BLOCK = 500 };

/// Half a second of a power chord that is struck hard and dies away, then a sweep from 40 Hz to 16 kHz.
static float test_signal(size_t frame)
{
    const double t = (double)frame / (double)RATE;
    if (t >= 0.5) {
        const double growth = log(16000.0 / 40) / 0.5;
        return (float)(0.25 * sin(2 * M_PI * 40 * expm1(growth * (t - 0.5)) / growth));
    }
    double chord = 0;
    for (int partial = 1; partial <= 8; partial++) {
        chord += (sin(2 * M_PI * 82.4 * partial * t) + sin(2 * M_PI * 123.5 * partial * t)) / partial;
    }
    return (float)(0.25 * chord * exp(-10 * t));
}

static const double ROUNDING = 1e-10; ///< The ESR that a change of gain leaves in floats is below this.

/// Sums over all the samples of both outputs.
typedef struct sums {
    double count, a, b, aa, bb, ab, difference;
} sums;

static sound_difference difference_of(sums all)
{
    if (all.difference == 0) {
        return (sound_difference){0, 1, 0};
    }
    // A constant cannot be heard, and one that both have would make any two models seem alike.
    const double aa = all.aa - all.a * all.a / all.count;
    const double bb = all.bb - all.b * all.b / all.count;
    const double ab = all.ab - all.a * all.b / all.count;
    const double unexplained = ab != 0 ? 1 - ab / aa * ab / bb : 1;
    return (sound_difference){all.difference / all.aa, ab != 0 ? bb / ab : (double)NAN,
                              unexplained < ROUNDING ? 0 : unexplained};
}

static sound_difference measure(tw_engine *first, tw_engine *second, size_t inputs, size_t outputs)
{
    float *in = must_have(calloc(BLOCK * (inputs + 2 * outputs), sizeof(float)));
    float *a = in + BLOCK * inputs;
    float *b = a + BLOCK * outputs;
    sums all = {.count = (double)(FRAMES * outputs)};
    for (size_t start = 0; start < FRAMES; start += BLOCK) {
        for (size_t i = 0; i < BLOCK * inputs; i++) {
            // Offset the signal for each channel, so that no two channels get the same input.
            in[i] = test_signal((start + i / inputs + i % inputs * 1009) % FRAMES);
        }
        tw_engine_process(first, in, a, BLOCK);
        tw_engine_process(second, in, b, BLOCK);
        for (size_t i = 0; i < BLOCK * outputs; i++) {
            const double x = (double)a[i];
            const double y = (double)b[i];
            all.a += x;
            all.b += y;
            all.aa += x * x;
            all.bb += y * y;
            all.ab += x * y;
            all.difference += (x - y) * (x - y);
        }
    }
    free(in);
    return difference_of(all);
}

tw_status compare_sound(const tw_model *a, const tw_model *b, double quality, sound_difference *found, tw_error *error)
{
    *found = (sound_difference){(double)NAN, (double)NAN, (double)NAN};
    const size_t inputs = tw_model_input_channels(a);
    const size_t outputs = tw_model_output_channels(a);
    if (inputs != tw_model_input_channels(b) || outputs != tw_model_output_channels(b)) {
        *error =
            (tw_error){TW_ERR_UNSUPPORTED, .offset = -1, .message = "the models have different numbers of channels"};
        return error->status;
    }
    player first;
    player second = {0};
    tw_status status = player_open(&first, a, quality, NULL, error);
    if (status == TW_OK) {
        status = player_open(&second, b, quality, NULL, error);
    }
    if (status == TW_OK) {
        *found = measure(first.engine, second.engine, inputs, outputs);
    }
    player_close(&first);
    player_close(&second);
    return status;
}
