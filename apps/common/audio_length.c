#include "common/audio_length.h"

#include "base/numbers.h"
#include "common/trailer.h"
#include "os/descriptor.h"

#include <math.h>
#include <string.h>

static const sf_count_t FOUR_GIB = (sf_count_t)1 << 32;
static const sf_count_t ENDLESS = (sf_count_t)1 << 40;

/// Whether the header gives the audio's size in bytes, and the audio follows in one piece.
static bool states_a_size(const SF_INFO *format)
{
    const int container = format->format & SF_FORMAT_TYPEMASK;
    return container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX || container == SF_FORMAT_RF64 ||
           container == SF_FORMAT_AIFF || container == SF_FORMAT_AU || container == SF_FORMAT_CAF;
}

/// Returns 0 for compressed audio.
static sf_count_t frame_bytes(const SF_INFO *format)
{
    static const sf_count_t sample_bytes[] = {[SF_FORMAT_PCM_S8] = 1, [SF_FORMAT_PCM_U8] = 1, [SF_FORMAT_PCM_16] = 2,
                                              [SF_FORMAT_PCM_24] = 3, [SF_FORMAT_PCM_32] = 4, [SF_FORMAT_FLOAT] = 4,
                                              [SF_FORMAT_DOUBLE] = 8, [SF_FORMAT_ULAW] = 1,   [SF_FORMAT_ALAW] = 1};
    const size_t encoding = (size_t)(format->format & SF_FORMAT_SUBMASK);
    return encoding < sizeof sample_bytes / sizeof sample_bytes[0] ? sample_bytes[encoding] * format->channels : 0;
}

/// A program that writes to a pipe cannot know the size, and states just about 2 or 4 GiB, or leaves it open.
static bool is_placeholder(sf_count_t frames, const SF_INFO *format)
{
    const double margin = 17 << 20;
    const double bytes = (double)frames * (double)frame_bytes(format);
    return fabs(bytes - (double)FOUR_GIB / 2) < margin || fabs(bytes - (double)FOUR_GIB) < margin ||
           bytes > (double)ENDLESS / 2;
}

/// Returns the frames that libsndfile would find if the file had `length` bytes.
static sf_count_t frames_at_length(const audio_input *opened, sf_count_t start, sf_count_t length)
{
    file_view view = {.descriptor = opened->descriptor, .start = start, .length = length};
    SF_INFO format = {0};
    SNDFILE *sndfile = file_view_open(&view, &format);
    if (sndfile == NULL) {
        return opened->format.frames;
    }
    sf_close(sndfile);
    return format.frames;
}

/// Opens `view` as a stream, in which libsndfile cannot guess an MP3's length. Returns NULL if the MP3 states one.
static SNDFILE *open_mpeg_stream(audio_input *opened, sf_count_t start)
{
    opened->view = (file_view){opened->descriptor, start, opened->file_size - start, .hides_end = true};
    SF_INFO format = {0};
    SNDFILE *stream = file_view_open(&opened->view, &format);
    if (stream != NULL && format.frames != SF_COUNT_MAX) {
        sf_close(stream);
        return NULL;
    }
    return stream;
}

/// Unless an MP3 states its length, libsndfile guesses it from the first block's size and the file's, and stops there.
/// So it is decoded once to count its frames.
static void measure_mpeg(audio_input *opened, sf_count_t start)
{
    SNDFILE *stream = open_mpeg_stream(opened, start);
    if (stream == NULL) {
        return;
    }
    enum { STEP = 192 }; // This divides every MP3 block size, so a failed read loses nothing of the block before.
    float samples[2 * STEP];
    sf_count_t frames = 0;
    while (sf_readf_float(stream, samples, STEP) == STEP) {
        frames += STEP;
    }
    const bool last_block_is_cut = sf_error(stream) != SF_ERR_NO_ERROR && opened->view.position == opened->view.length;
    sf_close(stream);
    stream = open_mpeg_stream(opened, start);
    if (stream != NULL) {
        opened->samples = stream;
        opened->format.frames = frames;
        opened->stated_frames = frames + (last_block_is_cut ? STEP : 0);
    }
}

void audio_length_find(audio_input *opened, sf_count_t start)
{
    const SF_INFO *format = &opened->format;
    const int container = format->format & SF_FORMAT_TYPEMASK;
    opened->stated_frames = format->frames;
    if (container == SF_FORMAT_MPEG || (format->format & SF_FORMAT_SUBMASK) == SF_FORMAT_MPEG_LAYER_III) {
        measure_mpeg(opened, start);
    } else if (container == SF_FORMAT_OGG && format->frames == SF_COUNT_MAX) {
        // The length is on the last page, which libsndfile does not find behind a tag.
        opened->stated_frames = frames_at_length(opened, start, trailer_end_before_tags(opened->descriptor) - start);
    } else if (states_a_size(format)) {
        // In a file that seems endless, as in a pipe, libsndfile has no reason to trim the header's length.
        const sf_count_t frames = start >= 0 ? frames_at_length(opened, start, ENDLESS) : format->frames;
        opened->stated_frames = is_placeholder(frames, format) ? SF_COUNT_MAX : frames;
    }
}

/// Whether a second file of the same kind is joined on at `offset`. Its header would play as a click, or worse.
static bool starts_again(int descriptor, sf_count_t start, sf_count_t offset)
{
    char first[4];
    char next[sizeof first];
    return tw_read_at(descriptor, first, sizeof first, start) == sizeof first &&
           tw_read_at(descriptor, next, sizeof next, offset + offset % 2) == sizeof next &&
           memcmp(first, next, sizeof first) == 0;
}

/// Returns the frames from byte `first` to the tags or the end of the file.
static sf_count_t count_frames(const audio_input *opened, sf_count_t first)
{
    const sf_count_t width = frame_bytes(&opened->format);
    const sf_count_t most = (opened->file_size - first) / width;
    sf_count_t frames = opened->format.frames;
    // A size of 32 bits wraps round, so the audio may end any multiple of 4 GiB later.
    for (sf_count_t wrapped = FOUR_GIB;
         frames < most && trailer_holds_audio(opened->descriptor, first + frames * width, opened->format.format);
         wrapped += FOUR_GIB) {
        frames = TW_MIN(opened->format.frames + (wrapped + width - 1) / width, most);
    }
    return frames;
}

static int byte_order(SNDFILE *sndfile)
{
    const int swapped = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE;
    return sf_command(sndfile, SFC_RAW_DATA_NEEDS_ENDSWAP, NULL, 0) ? swapped : SF_ENDIAN_CPU;
}

void audio_length_extend(audio_input *opened, sf_count_t start)
{
    const sf_count_t width = frame_bytes(&opened->format);
    if (start < 0 || width == 0 || !states_a_size(&opened->format) || sf_seek(opened->sndfile, 0, SEEK_SET) != 0) {
        return;
    }
    const sf_count_t first = tw_position(opened->descriptor);
    const sf_count_t frames = count_frames(opened, first);
    if (frames == opened->format.frames ||
        starts_again(opened->descriptor, start, first + opened->format.frames * width)) {
        return;
    }
    opened->view = (file_view){.descriptor = opened->descriptor, .start = first, .length = frames * width};
    SF_INFO raw = opened->format;
    raw.format = SF_FORMAT_RAW | (raw.format & SF_FORMAT_SUBMASK) | byte_order(opened->sndfile);
    SNDFILE *samples = file_view_open(&opened->view, &raw);
    if (samples != NULL) {
        opened->samples = samples;
        opened->format.frames = frames;
    }
}

bool audio_length_leaves_audio(const audio_input *opened)
{
    const sf_count_t offset = opened->samples != opened->sndfile ? opened->view.start + opened->view.position
                                                                 : tw_position(opened->descriptor);
    return trailer_holds_audio(opened->descriptor, offset, opened->format.format);
}
