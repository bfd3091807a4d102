#include "cli/score/take.h"

#include "base/numbers.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "cli/model/bare_model.h"
#include "cli/model/models.h"
#include "common/audio_input.h"

#include <math.h>
#include <speex/speex_resampler.h>
#include <stdlib.h>
#include <string.h>
#include <tonewright/rig.h>

enum { BLOCK = 4096, MOST_SAMPLES = 1 << 26, LONGEST_SECONDS = 300 };

static bool is_usual_rate(double rate, const char *name)
{
    const bool usual = rate >= TW_LOWEST_RATE && rate <= TW_HIGHEST_RATE;
    if (!usual) {
        say_error(name, "the sample rate is %g Hz, but must be from %d to %d", rate, TW_LOWEST_RATE, TW_HIGHEST_RATE);
    }
    return usual;
}

/// Fills a buffer for each channel, which the caller frees, and returns their frames.
static size_t read_channels(audio_input *in, size_t most, float **channels)
{
    float **ends = must_have(calloc(in->channels, sizeof *ends));
    size_t frames = 0;
    for (size_t room = BLOCK;; room = tw_min(2 * room, most)) {
        for (size_t i = 0; i < in->channels; i++) {
            channels[i] = must_have(realloc(channels[i], room * sizeof(float)));
            ends[i] = channels[i] + frames;
        }
        frames += audio_input_read(in, ends, room - frames);
        if (frames < room || frames == most) {
            break;
        }
    }
    free(ends);
    return frames;
}

/// Puts silence in place of what is not finite, and counts that.
static double energy_of(float *samples, size_t frames, size_t *broken)
{
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < frames; i++) {
        *broken += isfinite(samples[i]) ? 0 : 1;
        samples[i] = isfinite(samples[i]) ? samples[i] : 0;
        sum += (double)samples[i] - (double)samples[0];
        squares += pow((double)samples[i] - (double)samples[0], 2);
    }
    return frames > 0 ? squares - sum * sum / (double)frames : 0;
}

/// Moves it out of `channels`.
static bool keep_loudest(take *result, float **channels, size_t count, const char *name, const char *option)
{
    size_t loudest = 0;
    size_t broken = 0;
    double most_energy = 0;
    bool differ = false;
    for (size_t i = 0; i < count; i++) {
        const double energy = energy_of(channels[i], result->frames, &broken);
        differ = differ || (energy > 0 && most_energy > 0 && energy != most_energy);
        if (energy > most_energy) {
            loudest = i;
            most_energy = energy;
        }
    }
    if (broken > 0) {
        say_warning(name, "samples that are NaN or infinite count as silence, and there are %zu", broken);
    }
    if (most_energy == 0) {
        say_error(name, "the recording is %s, so there is nothing to compare", result->frames > 0 ? "silent" : "empty");
        return false;
    }
    if (differ) {
        say_warning(name, "channel %zu of %zu is used, as the loudest; %s chooses another", loudest + 1, count, option);
    }
    result->samples = channels[loudest];
    channels[loudest] = NULL;
    return true;
}

static bool read_opened(take *result, audio_input *in, const char *name, const char *option)
{
    result->rate = (unsigned)in->format.samplerate;
    const size_t most = tw_min(MOST_SAMPLES / in->channels, (size_t)LONGEST_SECONDS * result->rate);
    float **channels = must_have(calloc(in->channels, sizeof *channels));
    result->frames = read_channels(in, most, channels);
    if (result->frames == most && in->format.frames > (sf_count_t)most) {
        say_warning(name, "only the first %zu s are used", most / result->rate);
    }
    const bool read = (result->frames == most || audio_input_check_end(in)) &&
                      keep_loudest(result, channels, in->channels, name, option);
    for (size_t i = 0; i < in->channels; i++) {
        free(channels[i]);
    }
    free(channels);
    return read;
}

bool take_read(take *result, const char *name, size_t channel, const char *option)
{
    audio_input in;
    if (!audio_input_open(&in, is_standard_stream(name) ? NULL : name, (listener){say_warning_of, &name})) {
        return false;
    }
    const bool read = is_usual_rate(in.format.samplerate, name) &&
                      (channel == 0 || audio_input_choose_channel(&in, channel)) &&
                      read_opened(result, &in, name, option);
    audio_input_close(&in);
    return read;
}

void take_warn_if_clipped(take recorded, const char *name)
{
    size_t clipped = 0;
    for (size_t i = 0; i < recorded.frames; i++) {
        const float size = fabsf(recorded.samples[i]);
        clipped += size > 0.9999F && size <= 1; // A file of floats can go higher unharmed.
    }
    if (clipped > recorded.frames / 1000) {
        say_warning(name,
                    "the recording clips in %.1f%% of its samples, which counts against the capture; record it again "
                    "at a lower level",
                    100 * (double)clipped / (double)recorded.frames);
    }
}

void take_resample(take *changed, unsigned rate)
{
    if (changed->rate == rate) {
        return;
    }
    SpeexResamplerState *state =
        must_have(speex_resampler_init(1, changed->rate, rate, SPEEX_RESAMPLER_QUALITY_MAX, NULL));
    speex_resampler_skip_zeros(state);
    const size_t frames = (size_t)((uint64_t)changed->frames * rate / changed->rate);
    float *samples = must_have(calloc(frames + 1, sizeof *samples));
    for (size_t used = 0, made = 0; made < frames;) {
        // After the end, silence pushes out what the filter still holds.
        const bool ended = used >= changed->frames;
        spx_uint32_t in = (spx_uint32_t)(ended ? BLOCK : changed->frames - used);
        spx_uint32_t out = (spx_uint32_t)(frames - made);
        speex_resampler_process_float(state, 0, ended ? NULL : changed->samples + used, &in, samples + made, &out);
        used += in;
        made += out;
    }
    speex_resampler_destroy(state);
    free(changed->samples);
    *changed = (take){samples, frames, rate};
}

static void play_in_place(take *played, tw_engine *engine, size_t inputs, size_t outputs)
{
    float *block = must_have(calloc(BLOCK * tw_max(inputs, outputs), sizeof *block));
    for (size_t done = 0; done < played->frames; done += BLOCK) {
        const size_t count = tw_min(BLOCK, played->frames - done);
        for (size_t i = 0; i < count * inputs; i++) {
            block[i] = played->samples[done + i / inputs];
        }
        tw_engine_process(engine, block, block, count);
        for (size_t i = 0; i < count; i++) {
            played->samples[done + i] = block[i * outputs];
        }
        show_progress((done + count) / played->rate, played->frames / played->rate + 1);
    }
    hide_progress();
    free(block);
}

bool take_play(take *played, const tw_model *model, double quality, const char *model_name)
{
    if (!is_usual_rate(playing_rate(model), model_name)) {
        return false;
    }
    player amp;
    tw_error error;
    const bool opened = succeeded(player_open(&amp, model, quality, NULL, &error), model_name, &error);
    if (opened) {
        take_resample(played, (unsigned)lround(playing_rate(model)));
        play_in_place(played, amp.engine, tw_model_input_channels(model), tw_model_output_channels(model));
    }
    player_close(&amp);
    size_t broken = 0;
    if (opened && (energy_of(played->samples, played->frames, &broken) == 0 || broken > 0)) {
        say_error(model_name, "the model %s on this recording", broken > 0 ? "overflows" : "is silent");
        return false;
    }
    return opened;
}

double take_remove_dc(take *changed)
{
    double sum = 0;
    for (size_t i = 0; i < changed->frames; i++) {
        sum += (double)changed->samples[i];
    }
    double energy = 0;
    for (size_t i = 0; i < changed->frames; i++) {
        changed->samples[i] = (float)((double)changed->samples[i] - sum / (double)changed->frames);
        energy += (double)changed->samples[i] * (double)changed->samples[i];
    }
    return energy;
}
