#include "common/impulse.h"

#include "common/audio_input.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool tell_too_long(listener to)
{
    return tell(to, TW_ERR_LIMIT, "the impulse response is longer than the limit of %d seconds",
                TW_LONGEST_CABINET_SECONDS);
}

float impulse_peak(const float *samples, size_t frames)
{
    float peak = 0;
    for (size_t i = 0; i < frames; i++) {
        peak = fmaxf(peak, fabsf(samples[i]));
    }
    return peak;
}

void impulse_warn_if_too_loud(float peak, listener to)
{
    const float beyond_lowest_gain = 1000;
    if (peak > beyond_lowest_gain && isfinite(peak)) {
        tell(to, TW_OK,
             "the impulse response peaks at %+.0f dBFS, which is far too loud; normalise it in an audio editor",
             20 * log10((double)peak));
    }
}

static bool read_samples(impulse *response, audio_input *file)
{
    const SF_INFO *format = &file->format;
    if (format->samplerate < TW_LOWEST_RATE || format->samplerate > TW_HIGHEST_RATE) {
        return tell(file->to, TW_ERR_LIMIT, "the impulse response is at %d Hz, but only %d to %d Hz can be played",
                    format->samplerate, TW_LOWEST_RATE, TW_HIGHEST_RATE);
    }
    const sf_count_t most = (sf_count_t)TW_LONGEST_CABINET_SECONDS * format->samplerate;
    if (format->frames > most && format->seekable && format->frames < SF_COUNT_MAX) {
        return tell_too_long(file->to);
    }
    // A stream of unknown length has to be read to one frame past the limit.
    const size_t capacity = (size_t)(format->frames < most ? format->frames : most) + 1;
    response->samples = calloc(capacity * file->channels, sizeof(float));
    if (response->samples == NULL) {
        return tell(file->to, TW_ERR_NO_MEMORY, "out of memory");
    }
    response->right = file->channels > 1 ? response->samples + capacity : NULL;
    response->frames = audio_input_read(file, (float *const[]){response->samples, response->right}, capacity);
    response->sample_rate = format->samplerate;
    if (response->frames > (size_t)most) {
        return tell_too_long(file->to);
    }
    const float right_peak = response->right != NULL ? impulse_peak(response->right, response->frames) : 0;
    impulse_warn_if_too_loud(fmaxf(impulse_peak(response->samples, response->frames), right_peak), file->to);
    return response->frames == 0 || audio_input_check_end(file); // The rig refuses an empty one.
}

bool impulse_read(impulse *response, const char *path, size_t channel, listener to)
{
    *response = (impulse){0};
    audio_input file;
    // What follows the stated end might be no audio, and in a cabinet it would turn every note into loud noise.
    if (!audio_input_open_as_stated(&file, path, to)) {
        return false;
    }
    file.channels = file.channels > 2 ? 2 : file.channels;
    const bool complete =
        (channel == TW_BOTH_CHANNELS || audio_input_choose_channel(&file, channel)) && read_samples(response, &file);
    audio_input_close(&file);
    return complete;
}

tw_cabinet_options impulse_as_cabinet(const impulse *response)
{
    tw_cabinet_options cabinet = TW_CABINET_OPTIONS_INIT;
    if (response->samples != NULL) {
        cabinet.samples = response->samples;
        cabinet.frames = response->frames;
        cabinet.sample_rate = response->sample_rate;
    }
    return cabinet;
}

typedef struct report_sorter {
    listener warnings;
    tw_error *error;
} report_sorter;

static void sort_report(void *context, const tw_error *report)
{
    const report_sorter *sorter = context;
    if (report->status != TW_OK) {
        *sorter->error = *report;
    } else if (sorter->warnings.hear != NULL) {
        sorter->warnings.hear(sorter->warnings.context, report);
    }
}

tw_status impulse_read_into_slot(tw_rig_file *file, tw_file_slot slot, const char *path, size_t channel,
                                 listener warnings, tw_error *error)
{
    const char *source = strcmp(path, "-") == 0 ? NULL : path;
    report_sorter sorter = {warnings, error};
    impulse read;
    const bool complete = impulse_read(&read, source, channel, (listener){sort_report, &sorter});
    const tw_impulse_response cabinet = {read.samples, read.right, read.frames, read.sample_rate};
    const tw_status status =
        complete ? tw_rig_file_set_cabinet(file, slot, source, channel, &cabinet, error) : error->status;
    free(read.samples);
    return status;
}
