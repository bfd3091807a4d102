#include "cli/files/audio_output.h"

#include "base/numbers.h"
#include "cli/console/messages.h"
#include "cli/files/kinds.h"
#include "common/sound_file.h"
#include "os/descriptor.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    SAMPLES_AT_ONCE = 8192,
    SAMPLES_BETWEEN_SAVES = 1 << 20,
    MOST_FLAC_CHANNELS = 8,
    HIGHEST_FLAC_RATE_IN_HERTZ = 65535
};

const char *const depth_names[] = {"16", "24", "32", "float", NULL};

static const struct {
    int bits, encoding;
} DEPTHS[] = {{16, SF_FORMAT_PCM_16}, {24, SF_FORMAT_PCM_24}, {32, SF_FORMAT_PCM_32}, {0, SF_FORMAT_FLOAT}};

bool audio_output_accepts(const char *called, const char *name, bit_depth depth)
{
    const bool written = has_extension(name, ".wav") || has_extension(name, ".wave") || has_extension(name, ".flac");
    const bool compressed = has_extension(name, ".m4a") || has_extension(name, ".aac"); // libsndfile reads neither.
    if (!output_name_suits(called, name, KIND_AUDIO, ".wav or .flac")) {
        return false;
    }
    if (!written && is_model_file(name)) {
        say_usage(called, "the output \"%s\" is an amp model, or other JSON; are the files in the right order?", name);
        return false;
    }
    if (!written && (has_audio_extension(name) || compressed)) {
        say_usage(called, "the output is WAV or FLAC, so \"%s\" should end in .wav or .flac", name);
        return false;
    }
    if (has_extension(name, ".flac") && depth > DEPTH_24) {
        say_usage(called, "FLAC holds 16 or 24 bits; write a WAV for --bits %s", depth_names[depth]);
        return false;
    }
    return true;
}

static int choose_container(const output *file, audio_format format)
{
    if (tw_position(file->descriptor) < 0) {
        return SF_FORMAT_AU;
    }
    if (has_extension(file->name, ".flac")) {
        return SF_FORMAT_FLAC;
    }
    const sf_count_t most_wav_bytes = (sf_count_t)UINT32_MAX - 4096;
    return format.frames > most_wav_bytes / format.channels / (sf_count_t)sizeof(float) ? SF_FORMAT_RF64
                                                                                        : SF_FORMAT_WAV;
}

/// If a full disk stops a header or a FLAC's last block, libsndfile reports success, and only `errno` tells. Clear that
/// before the call.
static bool wrote_everything(const output *file)
{
    const bool failed = errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO || errno == EPIPE;
    if (failed) {
        say_error(file->name, "cannot write audio: %s", strerror(errno));
    }
    return !failed;
}

static bool start_sound(audio_output *opened, audio_format format)
{
    const output *file = &opened->file;
    if (tw_is_appending(file->descriptor) && tw_position(file->descriptor) >= 0) {
        say_error(file->name, "audio cannot be appended to a file; use > in place of >>");
        return false;
    }
    const int container = choose_container(file, format);
    if (container == SF_FORMAT_FLAC && format.channels > MOST_FLAC_CHANNELS) {
        say_error(file->name, "FLAC holds up to %d channels, not %d; write a WAV", MOST_FLAC_CHANNELS, format.channels);
        return false;
    }
    if (container == SF_FORMAT_FLAC && format.rate > HIGHEST_FLAC_RATE_IN_HERTZ && format.rate % 10 != 0) {
        say_error(file->name, "above %d Hz a FLAC's rate must be a multiple of 10, not %d; write a WAV",
                  HIGHEST_FLAC_RATE_IN_HERTZ, format.rate);
        return false;
    }
    if (format.depth == DEPTH_USUAL) {
        format.depth = container == SF_FORMAT_FLAC ? DEPTH_24 : DEPTH_FLOAT;
    }
    opened->bits = DEPTHS[format.depth].bits;
    SF_INFO info = {
        .samplerate = format.rate, .channels = format.channels, .format = container | DEPTHS[format.depth].encoding};
    char reason[SOUND_FILE_REASON_SIZE];
    errno = 0;
    opened->sound = sound_file_open(tw_duplicate(file->descriptor), SFM_WRITE, &info, reason);
    if (opened->sound == NULL) {
        say_error(file->name, "cannot write audio: %s", reason);
        return false;
    }
    if (format.amped && container != SF_FORMAT_AU) {
        opened->has_blank_tag = container == SF_FORMAT_FLAC;
        sf_set_string(opened->sound, SF_STR_SOFTWARE, opened->has_blank_tag ? BLANK_FLAC_TAG : AMPED_TAG);
    }
    if (container == SF_FORMAT_RF64) {
        // The length of piped input is only a guess, and a short result can still be a plain WAV.
        sf_command(opened->sound, SFC_RF64_AUTO_DOWNGRADE, NULL, SF_TRUE);
    } else if (container == SF_FORMAT_FLAC) {
        sf_command(opened->sound, SFC_UPDATE_HEADER_NOW, NULL, 0); // An empty recording would otherwise get none.
    } else {
        // That chunk holds the time of day, and the same input should give the same bytes.
        sf_command(opened->sound, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
    }
    if (!wrote_everything(file)) {
        sf_close(opened->sound);
        return false;
    }
    return true;
}

bool audio_output_open(audio_output *opened, destination to, audio_format format)
{
    *opened = (audio_output){.channels = (size_t)format.channels};
    return output_open(&opened->file, to) && (start_sound(opened, format) || output_close(&opened->file, false));
}

/// libsndfile's own conversion either wraps round or rounds down, and neither tells of clipping.
static sf_count_t write_integers(audio_output *opened, const float *samples, size_t frames)
{
    int integers[SAMPLES_AT_ONCE];
    const double full_scale = ldexp(1, opened->bits - 1);
    const double to_32_bits = ldexp(1, 32 - opened->bits);
    for (size_t i = 0; i < frames * opened->channels; i++) {
        double level = (double)samples[i] * full_scale;
        if (level < -full_scale || level > full_scale - 1) {
            level = level < 0 ? -full_scale : full_scale - 1;
            opened->clipped += fabsf(samples[i]) > 1;
            opened->peak = fmaxf(opened->peak, fabsf(samples[i]));
        }
        integers[i] = (int)(rint(level) * to_32_bits);
    }
    return sf_writef_int(opened->sound, integers, (sf_count_t)frames);
}

bool audio_output_write(audio_output *opened, const float *const *channels, size_t frames)
{
    float samples[SAMPLES_AT_ONCE];
    const size_t most = SAMPLES_AT_ONCE / opened->channels;
    for (size_t done = 0; done < frames; done += most) {
        const size_t count = tw_min(frames - done, most);
        for (size_t channel = 0; channel < opened->channels; channel++) {
            for (size_t i = 0; i < count; i++) {
                samples[i * opened->channels + channel] = channels[channel][done + i];
            }
        }
        errno = 0;
        if ((opened->bits > 0 ? write_integers(opened, samples, count)
                              : sf_writef_float(opened->sound, samples, (sf_count_t)count)) != (sf_count_t)count) {
            say_error(opened->file.name, "cannot write audio: %s",
                      errno != 0 ? strerror(errno) : sf_strerror(opened->sound));
            return false;
        }
    }
    opened->unsaved += frames * opened->channels;
    if (opened->unsaved >= SAMPLES_BETWEEN_SAVES) {
        output_start_saving(&opened->file);
        opened->unsaved = 0;
    }
    return true;
}

static bool complete_tag(const audio_output *opened)
{
    const output *file = &opened->file;
    if (opened->has_blank_tag && atomic_file_is_temporary(&file->file) &&
        !bind_flac_tag(file->file.temporary, file->descriptor)) {
        say_error(file->name, "cannot write audio: %s", strerror(errno));
        return false;
    }
    return true;
}

bool audio_output_close(audio_output *opened, bool complete)
{
    errno = 0;
    const int failure = sf_close(opened->sound);
    complete = complete && wrote_everything(&opened->file);
    if (failure != 0 && complete) {
        say_error(opened->file.name, "cannot write audio: %s", sf_error_number(failure));
    } else if (opened->clipped > 0 && complete) {
        say_warning(opened->file.name,
                    "the peak is %+.2f dBFS, so %zu sample%s clipped; lower --output-gain, or write a float WAV",
                    20 * log10((double)opened->peak), opened->clipped, opened->clipped == 1 ? " was" : "s were");
    }
    return output_close(&opened->file, complete && failure == 0 && complete_tag(opened));
}
