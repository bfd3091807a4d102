#include "cli/model/impulse_model.h"

#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "common/audio_input.h"
#include "common/impulse.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CHANNELS = 2 };

static tw_model *read_model(audio_input *file, const char *name)
{
    // A frame past the limit, or none of too many channels, is enough for the library to give its reason.
    const size_t channels = file->channels;
    const sf_count_t stated = file->format.frames;
    const size_t capacity = (size_t)(stated < TW_MAX_LINEAR_TAPS ? stated : TW_MAX_LINEAR_TAPS) + 1;
    float *samples = must_have(calloc(MOST_CHANNELS * capacity, sizeof(float)));
    float *const rows[MOST_CHANNELS] = {samples, samples + capacity};
    const size_t frames = channels <= MOST_CHANNELS ? audio_input_read(file, rows, capacity) : 0;

    tw_model *model = NULL;
    tw_error error;
    const float *const responses[MOST_CHANNELS] = {rows[0], rows[1]};
    const tw_status status =
        tw_model_from_impulse(responses, channels, frames, file->format.samplerate, &model, &error);
    const float peak = fmaxf(impulse_peak(rows[0], frames), impulse_peak(rows[1], frames));
    free(samples);
    if (status == TW_OK) {
        impulse_warn_if_too_loud(peak, file->to);
        if (peak == 0) {
            say_warning(name, "the impulse response is silent, so the model will be too");
        }
    }
    if (succeeded(status, name, &error) && !audio_input_check_end(file)) {
        tw_model_free(model);
        return NULL;
    }
    return model;
}

tw_model *load_impulse_as_model(const char *name)
{
    audio_input file;
    if (!audio_input_open_as_stated(&file, name, (listener){say_warning_of, &name})) {
        return NULL;
    }
    tw_model *model = read_model(&file, name);
    audio_input_close(&file);
    return model;
}
