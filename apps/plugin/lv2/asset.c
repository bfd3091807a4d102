#include "plugin/lv2/asset.h"

#include "os/path.h"

#include <stdlib.h>
#include <string.h>
#include <tonewright/convert.h>

enum { SAMPLE_BYTES = 4, MOST_CABINET_FRAMES = TW_LONGEST_CABINET_SECONDS * TW_HIGHEST_RATE };

static bool was_allocated(const void *memory, reporter to)
{
    if (memory == NULL) {
        log_error(to, "out of memory");
    }
    return memory != NULL;
}

void copy_host_path(char copy[PATH_CAPACITY + 1], const char *path, size_t size)
{
    const size_t length = strnlen(path, size < PATH_CAPACITY ? size : PATH_CAPACITY);
    memcpy(copy, path, length);
    copy[length] = '\0';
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
    if (!log_unless_ok(to, tw_model_load_file(loaded->path, &loading, &loaded->model, &error), &error)) {
        return false;
    }
    const tw_status status = tw_model_write(loaded->model, &writing, append_bytes, loaded, &error);
    return status == TW_ERR_IO ? was_allocated(NULL, to) : log_unless_ok(to, status, &error);
}

static bool encode_samples(asset *loaded, reporter to)
{
    const impulse *cabinet = &loaded->cabinet;
    loaded->bytes = calloc(cabinet->frames + 1, SAMPLE_BYTES);
    for (size_t frame = 0; loaded->bytes != NULL && frame < cabinet->frames; frame++) {
        uint32_t bits = 0;
        memcpy(&bits, &cabinet->samples[frame], sizeof bits);
        for (unsigned i = 0; i < SAMPLE_BYTES; i++) {
            loaded->bytes[loaded->size++] = (uint8_t)(bits >> (8 * i));
        }
    }
    return was_allocated(loaded->bytes, to);
}

static bool decode_samples(asset *loaded, reporter to)
{
    impulse *cabinet = &loaded->cabinet;
    cabinet->frames = loaded->size / SAMPLE_BYTES;
    cabinet->samples = calloc(cabinet->frames + 1, sizeof(float));
    for (size_t frame = 0; cabinet->samples != NULL && frame < cabinet->frames; frame++) {
        uint32_t bits = 0;
        for (unsigned i = 0; i < SAMPLE_BYTES; i++) {
            bits |= (uint32_t)loaded->bytes[frame * SAMPLE_BYTES + i] << (8 * i);
        }
        memcpy(&cabinet->samples[frame], &bits, sizeof bits);
    }
    return was_allocated(cabinet->samples, to);
}

static bool read_cabinet(asset *loaded, reporter to)
{
    return impulse_read(&loaded->cabinet, loaded->path, 1, (listener){log_library, &to}) && encode_samples(loaded, to);
}

/// A pipe or a device could hold up the worker for ever, and a host may share that between plugins.
static bool is_plain_file(const char *path, reporter to)
{
    const tw_file_info info = tw_path_info(path);
    if (!info.exists) {
        return tell_cannot_open((listener){log_library, &to});
    }
    if (!info.is_regular) {
        log_error(to, "this is %s, not a file", info.is_folder ? "a folder" : "a pipe or a device");
    }
    return info.is_regular;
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
    *loaded = (asset){.cabinet.sample_rate = saved.sample_rate};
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
    free(loaded->cabinet.samples);
    *loaded = (asset){0};
}
