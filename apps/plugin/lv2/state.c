#include "plugin/lv2/state.h"

#include <lv2/core/lv2_util.h>
#include <stdlib.h>

/// It rises only when an older plugin would get the sound wrong. A key that can be ignored needs no new version.
static const int32_t STATE_VERSION = 1;

static const char *const SUBJECTS[ROLE_COUNT] = {
    [ROLE_MODEL] = "the saved model", [ROLE_PEDAL] = "the saved pedal", [ROLE_CABINET] = "the saved cabinet"};

/// One save or restore.
typedef struct archive {
    const uris *ids;
    LV2_State_Handle handle;
    const LV2_Feature *const *features;
    LV2_State_Store_Function store;
    LV2_State_Retrieve_Function retrieve;
    LV2_State_Status status; ///< The first failure.
} archive;

static void note(archive *host, LV2_State_Status status)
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

static void put(archive *host, LV2_URID key, LV2_URID type, const void *value, size_t size)
{
    note(host, host->store(host->handle, key, value, size, type, LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE));
}

static void put_int(archive *host, LV2_URID key, LV2_URID type, int32_t value)
{
    put(host, key, type, &value, sizeof value);
}

static void put_asset(archive *host, role kind, const asset *loaded)
{
    const uris *ids = host->ids;
    put(host, ids->data[kind], ids->atom_chunk, loaded->bytes, loaded->size);
    if (kind == ROLE_CABINET) {
        put_int(host, ids->cabinet_rate, ids->atom_int, loaded->cabinet.sample_rate);
    }
    if (loaded->path[0] != '\0') {
        const LV2_State_Map_Path *paths = lv2_features_data(host->features, LV2_STATE__mapPath);
        char *mapped = paths != NULL ? paths->abstract_path(paths->handle, loaded->path) : NULL;
        const char *path = mapped != NULL && mapped[0] != '\0' ? mapped : loaded->path;
        put(host, ids->file[kind], ids->atom_path, path, strlen(path) + 1);
        free_host_path(host, mapped);
    }
}

LV2_State_Status state_save(gear *saved, const uris *ids, LV2_State_Store_Function store, LV2_State_Handle handle,
                            const LV2_Feature *const *features)
{
    archive host = {.ids = ids, .handle = handle, .features = features, .store = store};
    put_int(&host, ids->state_version, ids->atom_int, STATE_VERSION);
    const setup *current = gear_hold(saved);
    for (role kind = 0; kind < ROLE_COUNT; kind++) {
        // Carla keeps the keys of earlier saves, so leaving out a file's would not remove it.
        const bool present = current->assets[kind].bytes != NULL;
        put_int(&host, ids->has[kind], ids->atom_bool, present);
        if (present) {
            put_asset(&host, kind, &current->assets[kind]);
        }
    }
    // Ports cannot be read during a restore, and without these it would start with the wrong sound and latency.
    put(&host, ids->quality, ids->atom_float, &current->settings.quality, sizeof(float));
    put_int(&host, ids->oversampling, ids->atom_int, current->settings.oversampling);
    put_int(&host, ids->pedal_on, ids->atom_bool, current->settings.pedal_on);
    gear_release(saved);
    if (host.status != LV2_STATE_SUCCESS) {
        log_error((reporter){saved->logger, "cannot save"}, "the host refused a part of the state");
    }
    return host.status;
}

/// Returns NULL if the key is absent, or has another type. The value lasts only until the next call: Carla frees it
/// then.
static const void *get(archive *host, LV2_URID key, LV2_URID type, size_t *size)
{
    uint32_t found_type = 0;
    uint32_t flags = 0;
    const void *value = host->retrieve(host->handle, key, size, &found_type, &flags);
    if (value != NULL && found_type != type) {
        note(host, LV2_STATE_ERR_BAD_TYPE);
        return NULL;
    }
    return value;
}

/// Reads an integer, a flag or a float, which all have the same size. Without the key, `*number` stays as it is.
static void get_number(archive *host, LV2_URID key, LV2_URID type, void *number)
{
    size_t size = 0;
    const void *value = get(host, key, type, &size);
    if (value != NULL && size == sizeof(int32_t)) {
        memcpy(number, value, size);
    } else if (value != NULL) {
        note(host, LV2_STATE_ERR_BAD_TYPE);
    }
}

/// It takes a copy of the archive, whose failures are dropped: the ports will put a damaged setting right.
static amp_settings get_settings(archive host)
{
    amp_settings saved = amp_settings_default();
    int32_t pedal_on = saved.pedal_on;
    get_number(&host, host.ids->quality, host.ids->atom_float, &saved.quality);
    get_number(&host, host.ids->oversampling, host.ids->atom_int, &saved.oversampling);
    get_number(&host, host.ids->pedal_on, host.ids->atom_bool, &pedal_on);
    return amp_settings_from(saved.quality, (float)saved.oversampling, pedal_on != 0);
}

/// Without the key, `path` stays as it is.
static void get_path(archive *host, LV2_URID key, char path[PATH_CAPACITY + 1])
{
    size_t size = 0;
    const char *value = get(host, key, host->ids->atom_path, &size);
    if (value != NULL) {
        copy_host_path(path, value, size);
    }
}

/// The saved bytes come first, because the file may have changed. A preset that was written by hand has only a path.
static void get_asset(archive *host, role kind, asset *loaded, LV2_Log_Logger *logger)
{
    const uris *ids = host->ids;
    archive naming = *host;
    char name[PATH_CAPACITY + 1] = "";
    for (size_t i = 0; i < PARAMETER_COUNT; i++) {
        if (ids->parameters[i].kind == kind) {
            get_path(&naming, ids->parameters[i].uri, name);
        }
    }
    int32_t present = true;
    get_number(host, ids->has[kind], ids->atom_bool, &present);
    saved_asset saved = {0};
    get_number(host, ids->cabinet_rate, ids->atom_int, &saved.sample_rate);
    saved.bytes = get(host, ids->data[kind], ids->atom_chunk, &saved.size); // Last, because they are not copied.
    if (saved.bytes != NULL && !present) {
        return; // They are left over from an earlier save.
    }
    // Beside the bytes a path is only a name, so whatever a host has made of it must not cost the sound.
    if (saved.bytes == NULL) {
        note(host, naming.status);
    }
    if (host->status != LV2_STATE_SUCCESS) {
        return;
    }
    const LV2_State_Map_Path *paths = lv2_features_data(host->features, LV2_STATE__mapPath);
    char *mapped = paths != NULL && name[0] != '\0' ? paths->absolute_path(paths->handle, name) : NULL;
    const char *path = mapped != NULL ? mapped : name;
    if (!(saved.bytes != NULL ? asset_load_saved(loaded, kind, path, saved, (reporter){logger, SUBJECTS[kind]})
                              : asset_load_file(loaded, kind, path, logger))) {
        note(host, LV2_STATE_ERR_UNKNOWN);
    }
    free_host_path(host, mapped);
}

LV2_State_Status state_restore(gear *restored, const uris *ids, LV2_State_Retrieve_Function retrieve,
                               LV2_State_Handle handle, const LV2_Feature *const *features)
{
    archive host = {.ids = ids, .handle = handle, .features = features, .retrieve = retrieve};
    const reporter to = {restored->logger, "cannot restore the state"};
    int32_t version = STATE_VERSION;
    get_number(&host, ids->state_version, ids->atom_int, &version);
    if (version > STATE_VERSION) {
        log_error(to,
                  "a newer Tonewright saved it (state version %d, and this one reads %d); update the plugin, and "
                  "do not save over the project until then",
                  (int)version, (int)STATE_VERSION);
        return LV2_STATE_ERR_UNKNOWN;
    }
    setup wanted = {.settings = get_settings(host)};
    for (role kind = 0; kind < ROLE_COUNT; kind++) {
        get_asset(&host, kind, &wanted.assets[kind], restored->logger);
    }
    if (host.status == LV2_STATE_ERR_BAD_TYPE) {
        log_error(to, "it is damaged: a value has the wrong type or size");
    } else if (host.status == LV2_STATE_SUCCESS && !gear_restore(restored, &wanted)) {
        note(&host, LV2_STATE_ERR_UNKNOWN);
    }
    setup_free(&wanted);
    return host.status;
}
