// A model or a cabinet that is loaded, with its path and the bytes that stand for it in a saved state.
// Each function that can fail logs why, leaves the asset for asset_free(), and is not for the audio thread.
#ifndef TW_PLUGIN_LV2_ASSET_H
#define TW_PLUGIN_LV2_ASSET_H

#include "common/impulse.h"
#include "plugin/lv2/log.h"
#include "plugin/lv2/uris.h"

enum { PATH_CAPACITY = 4096 };

/// Zero is none.
typedef struct asset {
    char *path;
    /// For a model, a packed NAMB file. For a cabinet, its samples as little-endian float32.
    uint8_t *bytes;
    size_t size;
    tw_model *model;
    impulse cabinet;
} asset;

/// What a saved state holds of an asset.
typedef struct saved_asset {
    const void *bytes;
    size_t size;
    int32_t sample_rate;
} saved_asset;

/// Copies a host's path of `size` bytes, which may or may not count a NUL. One that is too long is cut to a length
/// that is still refused. The audio thread may call this.
void copy_host_path(char copy[PATH_CAPACITY + 1], const char *path, size_t size);

/// Loads `path`, or nothing if that is "".
bool asset_load_file(asset *loaded, role kind, const char *path, LV2_Log_Logger *logger);

/// Loads `saved`, which once came from `path`. A path that is too long is dropped. No pointer is kept.
bool asset_load_saved(asset *loaded, role kind, const char *path, saved_asset saved, reporter to);

void asset_free(asset *loaded);

#endif
