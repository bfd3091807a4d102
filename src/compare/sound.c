// Compares two models by playing them.
#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <tonewright/diff.h>
#include <tonewright/engine.h>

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

static tw_status measure(tw_engine *const engines[2], size_t inputs, size_t outputs, double *esr, tw_error *error)
{
    float *in = calloc(BLOCK * (inputs + 2 * outputs), sizeof(float));
    if (in == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    float *a = in + BLOCK * inputs;
    float *b = a + BLOCK * outputs;
    double difference = 0;
    double energy = 0;
    for (size_t start = 0; start < FRAMES; start += BLOCK) {
        for (size_t i = 0; i < BLOCK * inputs; i++) {
            // Each further channel runs ahead, so that no two hear the same.
            in[i] = test_signal((start + i / inputs + i % inputs * 1009) % FRAMES);
        }
        tw_engine_process(engines[0], in, a, BLOCK);
        tw_engine_process(engines[1], in, b, BLOCK);
        for (size_t i = 0; i < BLOCK * outputs; i++) {
            difference += pow((double)a[i] - (double)b[i], 2);
            energy += pow((double)a[i], 2);
        }
    }
    free(in);
    *esr = difference == 0 ? 0 : difference / energy;
    return TW_OK;
}

static tw_status compare(const tw_model *const models[2], double quality, double *esr, tw_error *error)
{
    if (models[0] == NULL || models[1] == NULL || esr == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the models and the place for the result must not be NULL");
    }
    const size_t inputs = tw_model_input_channels(models[0]);
    const size_t outputs = tw_model_output_channels(models[0]);
    if (inputs != tw_model_input_channels(models[1]) || outputs != tw_model_output_channels(models[1])) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "the models have different numbers of channels");
    }
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.quality = quality;
    tw_plan *plans[2] = {NULL, NULL};
    tw_engine *engines[2] = {NULL, NULL};
    tw_status status = TW_OK;
    for (size_t i = 0; i < 2 && status == TW_OK; i++) {
        status = tw_plan_create(models[i], &options, &plans[i], error);
        if (status == TW_OK) {
            status = tw_engine_create(plans[i], &engines[i], error);
        }
    }
    if (status == TW_OK) {
        status = measure(engines, inputs, outputs, esr, error);
    }
    for (size_t i = 0; i < 2; i++) {
        tw_engine_free(engines[i]);
        tw_plan_free(plans[i]);
    }
    return status;
}

tw_status tw_model_compare_sound(const tw_model *a, const tw_model *b, double quality, double *esr, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(compare((const tw_model *const[]){a, b}, quality, esr, &found), &found, error);
}
