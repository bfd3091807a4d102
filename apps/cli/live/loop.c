#include "cli/live/loop.h"

#include "base/numbers.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "common/audio_input.h"

#include <speex/speex_resampler.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_MINUTES = 10, FADES_PER_SECOND = 200 };

static bool read_take(loop *take, audio_input *file)
{
    const int rate = file->format.samplerate;
    if (rate < TW_LOWEST_RATE || rate > TW_HIGHEST_RATE) {
        return tell(file->to, TW_ERR_LIMIT, "the take is at %d Hz, but only %d to %d Hz can be played", rate,
                    TW_LOWEST_RATE, TW_HIGHEST_RATE);
    }
    const sf_count_t most = (sf_count_t)LONGEST_MINUTES * 60 * rate;
    const size_t capacity = (size_t)TW_MIN(file->format.frames, most) + 1;
    take->recorded = must_have(calloc(capacity, sizeof(float)));
    take->recorded_frames = audio_input_read(file, &take->recorded, capacity);
    take->recorded_rate = (unsigned)rate;
    if (take->recorded_frames > (size_t)most) {
        return tell(file->to, TW_ERR_LIMIT, "the take is longer than the limit of %d minutes", LONGEST_MINUTES);
    }
    return audio_input_check_end(file) &&
           (take->recorded_frames > 0 || tell(file->to, TW_ERR_INVALID, "the take is empty"));
}

/// Otherwise the join would click.
static void fade_ends(loop *take)
{
    const size_t length = tw_min(take->recorded_rate / FADES_PER_SECOND, take->recorded_frames / 2);
    for (size_t i = 0; i < length; i++) {
        take->recorded[i] *= (float)i / (float)length;
        take->recorded[take->recorded_frames - 1 - i] *= (float)i / (float)length;
    }
}

bool loop_open(loop *take, const char *path)
{
    take->path = path;
    audio_input file;
    if (!audio_input_open(&file, is_standard_stream(path) ? NULL : path, (listener){say_warning_of, &take->path})) {
        return false;
    }
    const bool complete = audio_input_choose_channel(&file, 1) && read_take(take, &file);
    audio_input_close(&file);
    if (complete) {
        fade_ends(take);
    }
    return complete;
}

/// The resampler's delay leaves out the take's last moment, which has faded by then.
static bool resample(loop *take, unsigned rate)
{
    SpeexResamplerState *resampler =
        speex_resampler_init(1, take->recorded_rate, rate, SPEEX_RESAMPLER_QUALITY_DESKTOP, NULL);
    if (resampler == NULL) {
        say_error(take->path, "cannot resample the take to %u Hz", rate);
        return false;
    }
    spx_uint32_t taken = (spx_uint32_t)take->recorded_frames;
    spx_uint32_t given = (spx_uint32_t)take->played_frames;
    speex_resampler_skip_zeros(resampler);
    speex_resampler_process_float(resampler, 0, take->recorded, &taken, take->played, &given);
    speex_resampler_destroy(resampler);
    return true;
}

bool loop_set_rate(loop *take, unsigned rate)
{
    if (take->recorded == NULL) {
        return true;
    }
    free(take->played);
    take->position = 0;
    take->played_frames = tw_max((size_t)((uint64_t)take->recorded_frames * rate / take->recorded_rate), 1);
    take->played = must_have(calloc(take->played_frames + LOOP_LONGEST_PERIOD, sizeof(float)));
    if (rate == take->recorded_rate) {
        memcpy(take->played, take->recorded, take->played_frames * sizeof(float));
    } else if (!resample(take, rate)) {
        return false;
    }
    // The start follows the end once more, so that every period is in one piece.
    for (size_t i = 0; i < LOOP_LONGEST_PERIOD; i++) {
        take->played[take->played_frames + i] = take->played[i];
    }
    return true;
}

const float *loop_play(loop *take, size_t frames)
{
    const float *period = take->played + take->position;
    take->position = (take->position + frames) % take->played_frames;
    return period;
}

void loop_close(loop *take)
{
    free(take->recorded);
    free(take->played);
    *take = (loop){0};
}
