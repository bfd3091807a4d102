#include "plugin/lv2/archive.h"

#include "base/numbers.h"

#include <lv2/core/lv2_util.h>
#include <stdlib.h>

void copy_host_path(host_path *copy, const char *path, size_t size)
{
    const size_t length = strnlen(path, tw_min(size, TW_PATH_SIZE));
    memcpy(copy->text, path, length);
    copy->text[length] = '\0';
}

void archive_note(archive *host, LV2_State_Status status)
{
    host->status = host->status == LV2_STATE_SUCCESS ? status : host->status;
}

static void free_host_path(const archive *host, char *path)
{
    const LV2_State_Free_Path *freeing = lv2_features_data(host->features, LV2_STATE__freePath);
    if (freeing != NULL && path != NULL) {
        freeing->free_path(freeing->handle, path);
    } else {
        free(path);
    }
}

void archive_put(archive *host, LV2_URID key, LV2_URID type, const void *value, size_t size)
{
    archive_note(host, host->store(host->handle, key, value, size, type, LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE));
}

void archive_put_int(archive *host, LV2_URID key, LV2_URID type, int32_t value)
{
    archive_put(host, key, type, &value, sizeof value);
}

void archive_put_path(archive *host, LV2_URID key, const char *path)
{
    const LV2_State_Map_Path *paths = lv2_features_data(host->features, LV2_STATE__mapPath);
    char *mapped = paths != NULL && path[0] != '\0' ? paths->abstract_path(paths->handle, path) : NULL;
    const char *stored = mapped != NULL && mapped[0] != '\0' ? mapped : path;
    archive_put(host, key, host->ids->atom_path, stored, strlen(stored) + 1);
    free_host_path(host, mapped);
}

const void *archive_get(archive *host, LV2_URID key, LV2_URID type, size_t *size)
{
    uint32_t found_type = 0;
    uint32_t flags = 0;
    const void *value = host->retrieve(host->handle, key, size, &found_type, &flags);
    if (value != NULL && found_type != type) {
        archive_note(host, LV2_STATE_ERR_BAD_TYPE);
        return NULL;
    }
    return value;
}

void archive_get_number(archive *host, LV2_URID key, LV2_URID type, void *number)
{
    size_t size = 0;
    const void *value = archive_get(host, key, type, &size);
    if (value != NULL && size == sizeof(int32_t)) {
        memcpy(number, value, size);
    } else if (value != NULL) {
        archive_note(host, LV2_STATE_ERR_BAD_TYPE);
    }
}

void archive_get_path(archive *host, LV2_URID key, host_path *path)
{
    size_t size = 0;
    const char *value = archive_get(host, key, host->ids->atom_path, &size);
    if (value == NULL) {
        return;
    }
    copy_host_path(path, value, size);
    const LV2_State_Map_Path *paths = lv2_features_data(host->features, LV2_STATE__mapPath);
    char *mapped = paths != NULL && path->text[0] != '\0' ? paths->absolute_path(paths->handle, path->text) : NULL;
    if (mapped != NULL) {
        copy_host_path(path, mapped, SIZE_MAX);
    }
    free_host_path(host, mapped);
}

/// In a copy, the value follows this, and is padded so that the next is aligned as a host expects.
typedef struct entry {
    LV2_URID key, type;
    uint64_t size;
} entry;

static void copy_key(archive *host, LV2_URID key, tw_buffer *copy)
{
    size_t size = 0;
    uint32_t type = 0;
    uint32_t flags = 0;
    const void *value = host->retrieve(host->handle, key, &size, &type, &flags);
    host_path path = {""};
    if (value != NULL &&
        type == host->ids->atom_path) { // It is relative to this project, which may be saved elsewhere.
        archive_get_path(host, key, &path);
        value = path.text;
        size = strlen(path.text) + 1;
    }
    if (value != NULL) {
        tw_buffer_bytes(copy, &(entry){key, type, size}, sizeof(entry));
        tw_buffer_bytes(copy, value, size);
        tw_buffer_fill(copy, tw_round_up(copy->size, sizeof(entry)), 0);
    }
}

void archive_get_copy(archive *host, tw_buffer *copy)
{
    const uris *ids = host->ids;
    const LV2_URID keys[] = {ids->state_version, ids->cabinet_rate, ids->quality, ids->oversampling,
                             ids->pedal_on,      ids->rig,          ids->anchors};
    for (size_t i = 0; i < TW_COUNT_OF(keys); i++) {
        copy_key(host, keys[i], copy);
    }
    for (size_t i = 0; i < FILE_PARAMETER_COUNT; i++) {
        copy_key(host, ids->parameters[i].uri, copy);
    }
    for (size_t slot = 0; slot < KEYED_SLOT_COUNT; slot++) {
        copy_key(host, ids->data[slot], copy);
        copy_key(host, ids->has[slot], copy);
    }
}

void archive_put_copy(archive *host, tw_bytes copy)
{
    for (size_t at = 0; at < copy.size;) {
        entry next;
        memcpy(&next, copy.data + at, sizeof next);
        const void *value = copy.data + at + sizeof next;
        if (next.type == host->ids->atom_path) {
            archive_put_path(host, next.key, value);
        } else {
            archive_put(host, next.key, next.type, value, (size_t)next.size);
        }
        at += sizeof next + tw_round_up((size_t)next.size, sizeof next);
    }
}
