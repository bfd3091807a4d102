#include "audio_input.h"

#include "messages.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_PLAIN_HEADER = 4096, SAMPLES_AT_ONCE = 8192 };

static const char PIPE_FORMATS[] = "only WAV and AU can be read from a pipe; name the file instead";

/// libsndfile trims a size that runs past the end of the file, and says so only in its log.
static bool is_shorter_than_stated(const audio_input *opened)
{
    char log[4096] = "";
    sf_command(opened->sound, SFC_GET_LOG_INFO, log, sizeof log);
    for (const char *line = log; line != NULL; line = strchr(line + 1, '\n')) {
        const char *chunk = line + strspn(line, "\n ");
        const char *remark = strstr(chunk, "(should be");
        if ((strncmp(chunk, "data :", 6) == 0 || strncmp(chunk, "SSND :", 6) == 0) && remark != NULL &&
            remark < chunk + strcspn(chunk, "\n")) {
            return true;
        }
    }
    return false;
}

static const char *find_problem(const audio_input *opened, const struct stat *facts)
{
    const int container = opened->format.format & SF_FORMAT_TYPEMASK;
    if (!opened->format.seekable && !S_ISREG(facts->st_mode)) {
        // libsndfile opens some others, and then misreads them.
        return container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX || container == SF_FORMAT_AU ? NULL
                                                                                                       : PIPE_FORMATS;
    }
    if (opened->format.frames == 0 && (facts->st_size > LARGEST_PLAIN_HEADER || is_shorter_than_stated(opened))) {
        return "no audio can be found in it; the recording was cut off, or its header was never finished";
    }
    return NULL;
}

bool audio_input_open(audio_input *opened, const char *name)
{
    *opened = (audio_input){.name = name};
    struct stat facts;
    if (strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, &facts) != 0
                               : (stat(name, &facts) != 0 || access(name, R_OK) != 0)) {
        say_error(name, "cannot open the file: %s", strerror(errno));
        return false;
    }
    if (S_ISDIR(facts.st_mode) || (S_ISREG(facts.st_mode) && facts.st_size == 0)) {
        say_error(name, S_ISDIR(facts.st_mode) ? "this is a folder, not a recording" : "the file is empty");
        return false;
    }
    opened->sound = sf_open(name, SFM_READ, &opened->format);
    if (opened->sound == NULL) {
        say_error(name, "cannot read it as audio (%s): %s",
                  S_ISREG(facts.st_mode) ? "it is another kind of file, or is cut off" : PIPE_FORMATS,
                  sf_strerror(NULL));
        return false;
    }
    opened->channels = (size_t)opened->format.channels;
    const char *problem = find_problem(opened, &facts);
    if (problem != NULL) {
        say_error(name, "%s", problem);
        audio_input_close(opened);
    }
    return problem == NULL;
}

bool audio_input_choose_channel(audio_input *opened, size_t number)
{
    if (number > (size_t)opened->format.channels) {
        say_error(opened->name, "there is no channel %zu; the audio has %d", number, opened->format.channels);
        return false;
    }
    opened->first_channel = number - 1;
    opened->channels = 1;
    return true;
}

size_t audio_input_read(audio_input *opened, float *const *channels, size_t frames)
{
    float samples[SAMPLES_AT_ONCE];
    const size_t stride = (size_t)opened->format.channels;
    const size_t most = SAMPLES_AT_ONCE / stride;
    size_t done = 0;
    // Another read would clear an error.
    for (bool more = true; more && done < frames && sf_error(opened->sound) == SF_ERR_NO_ERROR;) {
        const sf_count_t got =
            sf_readf_float(opened->sound, samples, (sf_count_t)(frames - done < most ? frames - done : most));
        more = got > 0;
        const size_t count = more ? (size_t)got : 0;
        for (size_t channel = 0; channel < opened->channels; channel++) {
            for (size_t i = 0; i < count; i++) {
                channels[channel][done + i] = samples[i * stride + opened->first_channel + channel];
            }
        }
        done += count;
    }
    opened->frames_read += (sf_count_t)done;
    return done;
}

/// A program that pipes a WAV of unknown length states about 2 or 4 GiB, and libsndfile stops there.
static bool filled_a_piped_wav(const audio_input *opened)
{
    const double least_stand_in = 0x7FF00000;
    const double seconds = (double)opened->frames_read / opened->format.samplerate;
    return !opened->format.seekable && opened->frames_read == opened->format.frames &&
           seconds * sf_current_byterate(opened->sound) >= least_stand_in;
}

bool audio_input_check_end(const audio_input *opened)
{
    if (sf_error(opened->sound) != SF_ERR_NO_ERROR) {
        say_error(opened->name, "cannot read the audio: %s", sf_strerror(opened->sound));
        return false;
    }
    // A pipe's header cannot know the length. A file of unknown length, such as Ogg, has lost its last page.
    if (opened->format.seekable && (opened->frames_read < opened->format.frames || is_shorter_than_stated(opened))) {
        say_warning(opened->name, "the audio ends early, after %lld frames; it may be cut off",
                    (long long)opened->frames_read);
    } else if (filled_a_piped_wav(opened)) {
        say_warning(opened->name,
                    "the header allows only %lld frames, and any after them are lost; pipe AU, which has no limit",
                    (long long)opened->frames_read);
    } else if (opened->frames_read == 0) {
        say_warning(opened->name, "the recording is empty");
    }
    return true;
}

void audio_input_close(audio_input *opened)
{
    sf_close(opened->sound);
    opened->sound = NULL;
}
