#include "cli/files/own_work.h"

#include "common/sound_file.h"
#include "os/descriptor.h"
#include "os/path.h"

#include <stdio.h>
#include <string.h>
#include <tonewright/diff.h>

enum { CHUNK_SIZE = 16384, FLAC_MD5_OFFSET = 26, MD5_SIZE = 16, FLAC_TAG_LENGTH = sizeof BLANK_FLAC_TAG - 1 };

/// Leaves zeros in what cannot be read.
static void read_start(const char *path, char start[CHUNK_SIZE])
{
    memset(start, 0, CHUNK_SIZE);
    const int file = tw_open_to_read(path);
    if (file >= 0) {
        tw_read(file, start, CHUNK_SIZE - 1);
        tw_close(file);
    }
}

static void make_flac_tag(const char start[CHUNK_SIZE], char tag[FLAC_TAG_LENGTH + 1])
{
    memcpy(tag, FLAC_TAG_START, sizeof FLAC_TAG_START);
    for (size_t i = 0; i < MD5_SIZE; i++) {
        snprintf(tag + strlen(FLAC_TAG_START) + 2 * i, 3, "%02x", (unsigned char)start[FLAC_MD5_OFFSET + i]);
    }
}

bool bind_flac_tag(const char *path, int descriptor)
{
    char start[CHUNK_SIZE];
    char tag[FLAC_TAG_LENGTH + 1];
    read_start(path, start);
    make_flac_tag(start, tag);
    for (size_t offset = 0; offset + FLAC_TAG_LENGTH <= CHUNK_SIZE; offset++) {
        if (memcmp(start + offset, BLANK_FLAC_TAG, FLAC_TAG_LENGTH) == 0) {
            return tw_write_at(descriptor, tag, FLAC_TAG_LENGTH, (int64_t)offset);
        }
    }
    return true; // It cannot be read back, so it will count as someone else's.
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_own_tag(const char *software, const char *path, int format)
{
    if ((format & SF_FORMAT_TYPEMASK) != SF_FORMAT_FLAC) {
        return starts_with(software, AMPED_TAG) && !starts_with(software, FLAC_TAG_START);
    }
    char start[CHUNK_SIZE];
    char tag[FLAC_TAG_LENGTH + 1];
    read_start(path, start);
    make_flac_tag(start, tag);
    return starts_with(software, tag);
}

bool is_render(const char *path)
{
    const int descriptor = tw_path_info(path).is_regular ? tw_open_to_read(path) : -1;
    char reason[SOUND_FILE_REASON_SIZE];
    SF_INFO info = {0};
    SNDFILE *sound = descriptor >= 0 ? sound_file_open(descriptor, SFM_READ, &info, reason) : NULL;
    if (sound == NULL) {
        return false;
    }
    const char *software = sf_get_string(sound, SF_STR_SOFTWARE);
    const bool tagged = software != NULL && is_own_tag(software, path, info.format);
    sf_close(sound);
    return tagged;
}

static bool is_report(const char *path)
{
    char start[CHUNK_SIZE];
    read_start(path, start);
    return strstr(start, " · Tonewright</title>") != NULL;
}

static bool have_same_bytes(const char *first, const char *second)
{
    const int a = tw_open_to_read(first);
    const int b = tw_open_to_read(second);
    bool same = a >= 0 && b >= 0;
    for (int64_t size = 1; same && size > 0;) {
        char of_a[CHUNK_SIZE];
        char of_b[CHUNK_SIZE];
        size = tw_read(a, of_a, CHUNK_SIZE);
        same = size >= 0 && tw_read(b, of_b, CHUNK_SIZE) == size && memcmp(of_a, of_b, (size_t)size) == 0;
    }
    if (a >= 0) {
        tw_close(a);
    }
    if (b >= 0) {
        tw_close(b);
    }
    return same;
}

static void note_changed_tensor(void *changed, const tw_difference *difference)
{
    *(bool *)changed |= difference->kind == TW_DIFFERENCE_TENSOR;
}

static bool have_same_weights(const tw_model *a, const tw_model *b)
{
    bool changed = false;
    return tw_model_diff(a, b, note_changed_tensor, &changed, NULL) == TW_OK && !changed;
}

/// The finished file is compared too, because it may hold only one of the source's sizes.
static bool is_same_model(const char *earlier, const char *finished, const tw_model *source)
{
    tw_model *old = NULL;
    tw_model *written = NULL;
    const bool same = tw_model_load_file(earlier, NULL, &old, NULL) == TW_OK &&
                      (have_same_weights(old, source) || (tw_model_load_file(finished, NULL, &written, NULL) == TW_OK &&
                                                          have_same_weights(old, written)));
    tw_model_free(old);
    tw_model_free(written);
    return same;
}

bool is_own_work(const char *earlier, const char *finished, const tw_model *source)
{
    return is_render(earlier) || is_report(earlier) || have_same_bytes(earlier, finished) ||
           (source != NULL && is_same_model(earlier, finished, source));
}
