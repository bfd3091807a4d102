#include "common/audio_input.h"

#include "base/numbers.h"
#include "common/audio_length.h"
#include "common/content.h"
#include "common/sound_file.h"
#include "os/descriptor.h"
#include "os/path.h"

enum { LARGEST_PLAIN_HEADER = 4096, SAMPLES_AT_ONCE = 8192 };

static const char PIPE_FORMATS[] = "only WAV and AU can be read from a pipe; name the file instead";
static const char EXPORT_AGAIN[] =
    "export it from an audio editor as a mono or stereo WAV, or copy it again if it was cut off";

/// Some files that libsndfile opens in a pipe, it then misreads.
static bool suits_a_pipe(const SF_INFO *format)
{
    const int container = format->format & SF_FORMAT_TYPEMASK;
    return container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX || container == SF_FORMAT_AU;
}

static bool check_length(audio_input *opened, sf_count_t start, bool extends)
{
    if (start < 0 && !suits_a_pipe(&opened->format)) {
        return tell(opened->to, TW_ERR_DAMAGED, "%s", PIPE_FORMATS);
    }
    audio_length_find(opened, start);
    if (extends) {
        audio_length_extend(opened, start);
    }
    const bool promised_audio = opened->stated_frames > 0 && opened->stated_frames < SF_COUNT_MAX;
    if (opened->format.frames == 0 && (opened->file_size > LARGEST_PLAIN_HEADER || promised_audio)) {
        return tell(opened->to, TW_ERR_DAMAGED,
                    "no audio can be found in it; the recording was cut off, or its header was never finished");
    }
    return true;
}

/// Returns what a file is, if it is plainly no recording.
static const char *describe_wrong_type(int descriptor, tw_file_info info)
{
    static const char *const descriptions[TW_FILE_TYPE_COUNT] = {
        [TW_FILE_JSON] = "this is JSON, such as an amp model, and not a recording",
        [TW_FILE_NAMB] = "this is an amp model, not a recording",
        [TW_FILE_BANK] = "this is a voicebank, not a recording",
        [TW_FILE_ZIP] = "this is a ZIP archive; unpack it and choose one of the files inside",
        [TW_FILE_WEB_PAGE] = "this is a web page; download the audio from the link on that page",
        [TW_FILE_LFS_POINTER] = "this is a Git LFS pointer, not the audio itself; fetch it with \"git lfs pull\""};
    if (!info.is_regular) {
        return info.is_folder ? "this is a folder, not a recording" : NULL;
    }
    return info.size == 0 ? "the file is empty; download or copy it again" : descriptions[content_at(descriptor)];
}

/// Takes ownership of `descriptor`.
static bool open_sndfile(audio_input *opened, int descriptor, tw_file_info info)
{
    const char *wrong_type = describe_wrong_type(descriptor, info);
    if (wrong_type != NULL) {
        tw_close(descriptor);
        return tell(opened->to, TW_ERR_UNKNOWN_FORMAT, "cannot read it as audio: %s", wrong_type);
    }
    char reason[SOUND_FILE_REASON_SIZE];
    opened->sndfile = sound_file_open(descriptor, SFM_READ, &opened->format, reason);
    opened->samples = opened->sndfile;
    return opened->sndfile != NULL ||
           tell(opened->to, TW_ERR_UNKNOWN_FORMAT, "cannot read it as audio: libsndfile says \"%s\"; %s", reason,
                info.is_regular ? EXPORT_AGAIN : PIPE_FORMATS);
}

static bool open_input(audio_input *opened, const char *path, listener to, bool extends)
{
    const int descriptor = path != NULL ? tw_open_to_read(path) : tw_duplicate(TW_STDIN);
    *opened = (audio_input){.to = to, .descriptor = descriptor};
    if (descriptor < 0) {
        return tell_cannot_open(to);
    }
    const tw_file_info info = tw_descriptor_info(descriptor);
    opened->file_size = info.size;
    const sf_count_t start = tw_position(descriptor);
    if (!open_sndfile(opened, descriptor, info)) {
        return false;
    }
    opened->channels = (size_t)opened->format.channels;
    if (!check_length(opened, start, extends)) {
        audio_input_close(opened);
        return false;
    }
    return true;
}

bool audio_input_open(audio_input *opened, const char *path, listener to)
{
    return open_input(opened, path, to, true);
}

bool audio_input_open_as_stated(audio_input *opened, const char *path, listener to)
{
    return open_input(opened, path, to, false);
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
    // Asked for more than is left, libsndfile reads on into the tags.
    frames = (size_t)TW_MIN((sf_count_t)frames, opened->format.frames - opened->frames_read);
    size_t done = 0;
    // Another read would clear an error.
    for (bool more = true; more && done < frames && sf_error(opened->samples) == SF_ERR_NO_ERROR;) {
        const sf_count_t got = sf_readf_float(opened->samples, samples, (sf_count_t)tw_min(frames - done, most));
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

static bool ended_early(const audio_input *opened)
{
    if (opened->stated_frames == SF_COUNT_MAX) {
        // An Ogg file's length is on its last page.
        return (opened->format.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    }
    return opened->frames_read < opened->stated_frames;
}

static void warn_of_unread_audio(const audio_input *opened)
{
    const long long frames = opened->frames_read;
    if (tw_position(opened->descriptor) < 0) {
        tell(opened->to, TW_OK,
             "the header allows only %lld frames, and any after them are lost; name the file, or pipe AU, which has no "
             "limit",
             frames);
    } else {
        tell(opened->to, TW_OK,
             "only %lld frames were read, but the file goes on; its header may be unfinished, or several files joined; "
             "export it again from an audio editor",
             frames);
    }
}

bool audio_input_check_end(const audio_input *opened)
{
    const long long frames = opened->frames_read;
    if (sf_error(opened->samples) != SF_ERR_NO_ERROR) {
        return tell(opened->to, TW_ERR_DAMAGED, "the audio is cut off or damaged: %s", sf_strerror(opened->samples));
    }
    if (audio_length_leaves_audio(opened)) {
        warn_of_unread_audio(opened);
    } else if (ended_early(opened)) {
        tell(opened->to, TW_OK, "the audio ends early, after %lld frames; it may be cut off", frames);
    } else if (frames > opened->stated_frames) {
        tell(opened->to, TW_OK,
             "the header states only %lld frames, so it was never finished or cannot count that high; all %lld in the "
             "file were read",
             (long long)opened->stated_frames, frames);
    } else if (frames == 0) {
        tell(opened->to, TW_OK, "the recording is empty");
    }
    return true;
}

void audio_input_close(audio_input *opened)
{
    if (opened->samples != opened->sndfile) {
        sf_close(opened->samples);
    }
    sf_close(opened->sndfile);
    opened->sndfile = opened->samples = NULL;
}
