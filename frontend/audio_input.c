#include "audio_input.h"

#include "content.h"
#include "sound_file.h"

#include <fcntl.h>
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

/// Returns what a file is, if it is plainly no recording.
static const char *name_stranger(int descriptor, const struct stat *facts)
{
    static const char *const descriptions[CONTENTS] = {
        [CONTENT_JSON] = "this is JSON, such as an amp model, and not a recording",
        [CONTENT_NAMB] = "this is an amp model, not a recording",
        [CONTENT_BANK] = "this is a voicebank, not a recording",
        [CONTENT_ZIP] = "this is a ZIP archive; unpack it and choose one of the files inside",
        [CONTENT_WEB_PAGE] = "this is a web page; download the audio from the link on that page",
        [CONTENT_LFS_POINTER] = "this is a Git LFS pointer, not the audio itself; fetch it with \"git lfs pull\""};
    if (!S_ISREG(facts->st_mode)) {
        return S_ISDIR(facts->st_mode) ? "this is a folder, not a recording" : NULL;
    }
    return facts->st_size == 0 ? "the file is empty; download or copy it again" : descriptions[content_at(descriptor)];
}

/// Takes ownership of `descriptor`.
static bool start_sound(audio_input *opened, int descriptor, const struct stat *facts)
{
    const char *stranger = name_stranger(descriptor, facts);
    if (stranger != NULL) {
        close(descriptor);
        return tell(opened->to, TW_ERR_UNKNOWN_FORMAT, "cannot read it as audio: %s", stranger);
    }
    char reason[SOUND_FILE_REASON_SIZE];
    opened->sound = sound_file_open(descriptor, SFM_READ, &opened->format, reason);
    return opened->sound != NULL ||
           tell(opened->to, TW_ERR_UNKNOWN_FORMAT, "cannot read it as audio (%s): %s",
                S_ISREG(facts->st_mode) ? "it is another kind of file, or is cut off" : PIPE_FORMATS, reason);
}

bool audio_input_open(audio_input *opened, const char *path, listener to)
{
    *opened = (audio_input){.to = to};
    const int descriptor = path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    if (descriptor < 0) {
        return tell_cannot_open(to);
    }
    struct stat facts = {0};
    fstat(descriptor, &facts);
    if (!start_sound(opened, descriptor, &facts)) {
        return false;
    }
    opened->channels = (size_t)opened->format.channels;
    const char *problem = find_problem(opened, &facts);
    if (problem != NULL) {
        tell(to, TW_ERR_DAMAGED, "%s", problem);
        audio_input_close(opened);
    }
    return problem == NULL;
}

bool audio_input_choose_channel(audio_input *opened, size_t number)
{
    if (number > (size_t)opened->format.channels) {
        return tell(opened->to, TW_ERR_INVALID, "there is no channel %zu; the audio has %d", number,
                    opened->format.channels);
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
        return tell(opened->to, TW_ERR_DAMAGED, "the audio is cut off or damaged: %s", sf_strerror(opened->sound));
    }
    // A pipe's header cannot know the length. A file of unknown length, such as Ogg, has lost its last page.
    if (opened->format.seekable && (opened->frames_read < opened->format.frames || is_shorter_than_stated(opened))) {
        tell(opened->to, TW_OK, "the audio ends early, after %lld frames; it may be cut off",
             (long long)opened->frames_read);
    } else if (filled_a_piped_wav(opened)) {
        tell(opened->to, TW_OK,
             "the header allows only %lld frames, and any after them are lost; pipe AU, which has no limit",
             (long long)opened->frames_read);
    } else if (opened->frames_read == 0) {
        tell(opened->to, TW_OK, "the recording is empty");
    }
    return true;
}

void audio_input_close(audio_input *opened)
{
    sf_close(opened->sound);
    opened->sound = NULL;
}
