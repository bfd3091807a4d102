#include "audio_output.h"

#include "messages.h"
#include "models.h"

#include <fcntl.h>
#include <unistd.h>

bool audio_output_accepts(const char *called, const char *name)
{
    static const char *const others[] = {".flac", ".mp3", ".ogg",  ".opus", ".m4a", ".au",
                                         ".caf",  ".aif", ".aiff", ".nam",  ".namb"};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        if (has_extension(name, others[i])) {
            say_usage(called, "the output is a WAV file, so \"%s\" should end in .wav", name);
            return false;
        }
    }
    return true;
}

static int choose_container(const output *file, int channels, sf_count_t frames)
{
    if (lseek(file->descriptor, 0, SEEK_CUR) < 0) {
        return SF_FORMAT_AU;
    }
    const sf_count_t most_wav_bytes = (sf_count_t)UINT32_MAX - 4096;
    return frames > most_wav_bytes / channels / (sf_count_t)sizeof(float) ? SF_FORMAT_RF64 : SF_FORMAT_WAV;
}

bool audio_output_open(audio_output *opened, const char *name, int rate, int channels, sf_count_t frames)
{
    if (!output_open(&opened->file, name)) {
        return false;
    }
    if ((fcntl(opened->file.descriptor, F_GETFL) & O_APPEND) != 0 && lseek(opened->file.descriptor, 0, SEEK_CUR) >= 0) {
        say_error(name, "audio cannot be appended to a file; use > in place of >>");
        return output_close(&opened->file, false);
    }
    const int container = choose_container(&opened->file, channels, frames);
    SF_INFO format = {.samplerate = rate, .channels = channels, .format = container | SF_FORMAT_FLOAT};
    opened->sound = sf_open_fd(opened->file.descriptor, SFM_WRITE, &format, SF_FALSE);
    if (opened->sound == NULL) {
        say_error(name, "cannot write audio: %s", sf_strerror(NULL));
        return output_close(&opened->file, false);
    }
    if (container == SF_FORMAT_RF64) {
        // The length of piped input is only a guess, and a short result can still be a plain WAV.
        sf_command(opened->sound, SFC_RF64_AUTO_DOWNGRADE, NULL, SF_TRUE);
    } else {
        // That chunk holds the time of day, and the same input should give the same bytes.
        sf_command(opened->sound, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
    }
    return true;
}

bool audio_output_write(audio_output *opened, const float *samples, size_t frames)
{
    if (sf_writef_float(opened->sound, samples, (sf_count_t)frames) != (sf_count_t)frames) {
        say_error(opened->file.name, "cannot write audio: %s", sf_strerror(opened->sound));
        return false;
    }
    return true;
}

bool audio_output_close(audio_output *opened, bool complete)
{
    const int failure = sf_close(opened->sound);
    if (failure != 0 && complete) {
        say_error(opened->file.name, "cannot write audio: %s", sf_error_number(failure));
    }
    return output_close(&opened->file, complete && failure == 0);
}
