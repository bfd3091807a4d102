#include "asset.h"

#include <errno.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tonewright/convert.h>

enum { SAMPLE_BYTES = 4, SAMPLES_AT_ONCE = 4096, MOST_CABINET_FRAMES = TW_LONGEST_CABINET_SECONDS * TW_HIGHEST_RATE };

static bool was_allocated(const void *memory, reporter to)
{
    if (memory == NULL) {
        log_error(to, "out of memory");
    }
    return memory != NULL;
}

static bool keep_path(asset *loaded, const char *path, reporter to)
{
    if (strlen(path) >= PATH_CAPACITY) {
        log_error(to, "the path is longer than the limit of %d bytes", PATH_CAPACITY - 1);
        return false;
    }
    loaded->path = strdup(path);
    return was_allocated(loaded->path, to);
}

static bool append_bytes(void *context, const void *data, size_t size)
{
    asset *loaded = context;
    uint8_t *grown = realloc(loaded->bytes, loaded->size + size + 1);
    if (grown != NULL) {
        memcpy(grown + loaded->size, data, size);
        loaded->bytes = grown;
        loaded->size += size;
    }
    return grown != NULL;
}

/// Encoding it now means that whatever plays can be saved.
static bool read_model(asset *loaded, reporter to)
{
    tw_load_options loading = TW_LOAD_OPTIONS_INIT;
    loading.on_warning = log_library;
    loading.context = &to;
    tw_write_options writing = TW_WRITE_OPTIONS_INIT;
    writing.packed = true;
    tw_error error;
    return log_unless_ok(to, tw_model_load_file(loaded->path, &loading, &loaded->model, &error), &error) &&
           log_unless_ok(to, tw_model_write(loaded->model, &writing, append_bytes, loaded, &error), &error);
}

static void encode_sample(float sample, uint8_t *bytes)
{
    uint32_t bits = 0;
    memcpy(&bits, &sample, sizeof bits);
    for (unsigned i = 0; i < SAMPLE_BYTES; i++) {
        bytes[i] = (uint8_t)(bits >> (8 * i));
    }
}

static bool decode_samples(asset *loaded, reporter to)
{
    const size_t frames = loaded->size / SAMPLE_BYTES;
    loaded->samples = calloc(frames + 1, sizeof(float));
    for (size_t frame = 0; loaded->samples != NULL && frame < frames; frame++) {
        uint32_t bits = 0;
        for (unsigned i = 0; i < SAMPLE_BYTES; i++) {
            bits |= (uint32_t)loaded->bytes[frame * SAMPLE_BYTES + i] << (8 * i);
        }
        memcpy(&loaded->samples[frame], &bits, sizeof bits);
    }
    return was_allocated(loaded->samples, to);
}

static bool read_first_channel(asset *loaded, SNDFILE *file, SF_INFO format, reporter to)
{
    if (format.frames > MOST_CABINET_FRAMES ||
        format.frames > (sf_count_t)TW_LONGEST_CABINET_SECONDS * format.samplerate) {
        log_error(to, "the impulse response is longer than the limit of %d seconds", TW_LONGEST_CABINET_SECONDS);
        return false;
    }
    loaded->sample_rate = format.samplerate;
    loaded->bytes = calloc((size_t)format.frames + 1, SAMPLE_BYTES);
    if (!was_allocated(loaded->bytes, to)) {
        return false;
    }
    float block[SAMPLES_AT_ONCE];
    const sf_count_t most = SAMPLES_AT_ONCE / format.channels;
    for (sf_count_t left = format.frames; left > 0;) {
        const sf_count_t got = sf_readf_float(file, block, left < most ? left : most);
        if (got <= 0) {
            log_error(to, "the audio is cut off or damaged");
            return false;
        }
        for (sf_count_t i = 0; i < got; i++, loaded->size += SAMPLE_BYTES) {
            encode_sample(block[i * format.channels], loaded->bytes + loaded->size);
        }
        left -= got;
    }
    return decode_samples(loaded, to);
}

static bool read_cabinet(asset *loaded, reporter to)
{
    SF_INFO format = {0};
    SNDFILE *file = sf_open(loaded->path, SFM_READ, &format);
    if (file == NULL) {
        log_error(to, "cannot read it as audio: %s", sf_strerror(NULL));
        return false;
    }
    const bool complete = read_first_channel(loaded, file, format, to);
    sf_close(file);
    return complete;
}

/// A pipe or a device could hold up the worker for ever, and a host may share that between plugins.
static bool is_plain_file(const char *path, reporter to)
{
    struct stat facts;
    if (stat(path, &facts) != 0) {
        char reason[128] = "unknown error";
        strerror_r(errno, reason, sizeof reason);
        log_error(to, "cannot open the file: %s", reason);
        return false;
    }
    if (!S_ISREG(facts.st_mode)) {
        log_error(to, "this is %s, not a file", S_ISDIR(facts.st_mode) ? "a folder" : "a pipe or a device");
    }
    return S_ISREG(facts.st_mode);
}

bool asset_load_file(asset *loaded, role kind, const char *path, LV2_Log_Logger *logger)
{
    *loaded = (asset){0};
    if (path[0] == '\0') {
        return true;
    }
    const reporter to = {logger, path};
    return keep_path(loaded, path, to) && is_plain_file(path, to) &&
           (kind == ROLE_CABINET ? read_cabinet(loaded, to) : read_model(loaded, to));
}

bool asset_load_saved(asset *loaded, role kind, const char *path, saved_asset saved, reporter to)
{
    *loaded = (asset){.sample_rate = saved.sample_rate};
    tw_error error;
    if (kind != ROLE_CABINET) {
        if (!log_unless_ok(to, tw_model_load_memory(saved.bytes, saved.size, NULL, &loaded->model, &error), &error)) {
            return false;
        }
    } else if (saved.size % SAMPLE_BYTES != 0 || saved.size / SAMPLE_BYTES > MOST_CABINET_FRAMES) {
        log_error(to, "it is damaged: %zu bytes cannot be an impulse response", saved.size);
        return false;
    }
    append_bytes(loaded, saved.bytes, saved.size);
    return was_allocated(loaded->bytes, to) && keep_path(loaded, strlen(path) < PATH_CAPACITY ? path : "", to) &&
           (kind != ROLE_CABINET || decode_samples(loaded, to));
}

void asset_free(asset *loaded)
{
    free(loaded->path);
    free(loaded->bytes);
    tw_model_free(loaded->model);
    free(loaded->samples);
    *loaded = (asset){0};
}

tw_cabinet_options asset_as_cabinet(const asset *loaded)
{
    tw_cabinet_options cabinet = TW_CABINET_OPTIONS_INIT;
    if (loaded->samples != NULL) {
        cabinet.samples = loaded->samples;
        cabinet.frames = loaded->size / SAMPLE_BYTES;
        cabinet.sample_rate = loaded->sample_rate;
    }
    return cabinet;
}
