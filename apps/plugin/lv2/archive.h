// The keys of a state, as a host stores and retrieves them during one save or restore.
#ifndef TW_PLUGIN_LV2_ARCHIVE_H
#define TW_PLUGIN_LV2_ARCHIVE_H

#include "base/buffer.h"
#include "plugin/lv2/uris.h"

#include <lv2/state/state.h>

typedef struct archive {
    const uris *ids;
    LV2_State_Handle handle;
    const LV2_Feature *const *features;
    LV2_State_Store_Function store;
    LV2_State_Retrieve_Function retrieve;
    LV2_State_Status status; ///< The first failure.
} archive;

/// A host's path. One that is too long is cut to a length that is still refused.
typedef struct host_path {
    char text[TW_PATH_SIZE + 1];
} host_path;

/// `size` may or may not count a NUL. The audio thread may call this.
void copy_host_path(host_path *copy, const char *path, size_t size);

void archive_note(archive *host, LV2_State_Status status);

void archive_put(archive *host, LV2_URID key, LV2_URID type, const void *value, size_t size);
void archive_put_int(archive *host, LV2_URID key, LV2_URID type, int32_t value);
void archive_put_path(archive *host, LV2_URID key, const char *path);

/// Returns NULL if the key is absent, or has another type. The value lasts only until the next is retrieved: Carla
/// frees it then.
const void *archive_get(archive *host, LV2_URID key, LV2_URID type, size_t *size);

// Without the key, these two leave the result as it is.

/// Reads an integer, a flag or a float, which all have the same size.
void archive_get_number(archive *host, LV2_URID key, LV2_URID type, void *number);
void archive_get_path(archive *host, LV2_URID key, host_path *path);

/// Copies all of the plugin's keys, whatever they hold, so that archive_put_copy() can store them again.
void archive_get_copy(archive *host, tw_buffer *copy);
void archive_put_copy(archive *host, tw_bytes copy);

#endif
