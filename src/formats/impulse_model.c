// Makes a Linear model of an impulse response.
#include "formats/document.h"
#include "model/limits.h"

static tw_status check_response(size_t channels, size_t frames, double sample_rate, tw_error *error)
{
    if (channels != 1 && channels != 2) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "the impulse response has %zu channels, but a model takes one or two; save those that you need",
                       channels);
    }
    if (frames == 0) {
        return TW_FAIL(error, TW_ERR_INVALID, "the impulse response is empty");
    }
    if (frames > TW_MAX_LINEAR_TAPS) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the impulse response is longer than the limit of %d frames",
                       TW_MAX_LINEAR_TAPS);
    }
    if (!(sample_rate >= 1 && sample_rate <= TW_MAX_SAMPLE_RATE)) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the sample rate must be from 1 to %d Hz", TW_MAX_SAMPLE_RATE);
    }
    return TW_OK;
}

static tw_status fill(tw_model *model, const float *const *samples, size_t channels, size_t frames, double sample_rate,
                      tw_error *error)
{
    float *taps = tw_arena_take(&model->arena, frames * channels, sizeof(float));
    if (taps == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < frames * channels; i++) {
        taps[i] = samples[i / frames][i % frames];
        if (!isfinite(taps[i])) {
            return TW_FAIL(error, TW_ERR_INVALID, "frame %zu of the impulse response is not a finite number",
                           i % frames);
        }
    }
    model->network = (tw_network){.architecture = TW_LINEAR,
                                  .version = TW_CURRENT_VERSION,
                                  .inputs = 1,
                                  .outputs = channels,
                                  .sample_rate = sample_rate,
                                  .levels = TW_UNKNOWN_LEVELS,
                                  .linear = {.taps = frames},
                                  .weights = taps,
                                  .weight_count = frames * channels};
    model->info.format = TW_FORMAT_NAM;
    return tw_document_derive(model, error);
}

static tw_status create(const float *const *samples, size_t channels, size_t frames, double sample_rate,
                        tw_model **model, tw_error *error)
{
    if (samples == NULL || model == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the samples and the place for the model must not be NULL");
    }
    TW_TRY(check_response(channels, frames, sample_rate, error));
    tw_model *made = NULL;
    TW_TRY(tw_model_new(NULL, &made, error));
    const tw_status status = fill(made, samples, channels, frames, sample_rate, error);
    if (status == TW_OK) {
        *model = made;
    } else {
        tw_model_free(made);
    }
    return status;
}

tw_status tw_model_from_impulse(const float *const *samples, size_t channels, size_t frames, double sample_rate,
                                tw_model **model, tw_error *error)
{
    if (model != NULL) {
        *model = NULL;
    }
    tw_error found;
    return tw_error_deliver(create(samples, channels, frames, sample_rate, model, &found), &found, error);
}
