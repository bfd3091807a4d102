// Reading files into a sound.
#include "player/internal.h"

#include "common/content.h"
#include "common/impulse.h"

#include <string.h>

_Static_assert((int)PLAYER_B_CABINET == (int)TW_SLOT_B_CABINET, "the slots must be in one order");

static tw_status read_cabinet(void *about, tw_rig_file *sound, tw_file_slot slot, const char *path, size_t channel,
                              tw_error *error)
{
    // A plugin has no standard input.
    return impulse_read_into_slot(sound, slot, strcmp(path, "-") == 0 ? "./-" : path, channel,
                                  (listener){report_on, about}, error);
}

static tw_rig_read_options read_options(topic *about)
{
    tw_rig_read_options options = TW_RIG_READ_OPTIONS_INIT;
    options.read_cabinet = read_cabinet;
    options.on_warning = report_on;
    options.context = about;
    return options;
}

/// A pipe or a device could hold up the worker for ever, and a host may share that between plugins.
static bool is_plain_file(player *self, const char *path)
{
    const listener to = {report_on, &(topic){self, path}};
    if (strlen(path) >= TW_PATH_SIZE) {
        return tell(to, TW_ERR_LIMIT, "the path is longer than the limit of %d bytes", TW_PATH_SIZE - 1);
    }
    const tw_file_info info = tw_path_info(path);
    return !info.exists || info.is_regular ||
           tell(to, TW_ERR_IO, "this is %s, not a file", info.is_folder ? "a folder" : "a pipe or a device");
}

static bool read_slots(topic about, tw_rig_file *sound)
{
    for (size_t slot = 0; slot < PLAYER_SLOT_COUNT; slot++) {
        const tw_slot_contents *contents = tw_rig_file_slot(sound, (tw_file_slot)slot);
        if (contents != NULL && contents->model == NULL && contents->cabinet.left == NULL &&
            strcmp(contents->path, TW_BUILT_IN_AMP) != 0 && !is_plain_file(about.self, contents->path)) {
            return false;
        }
    }
    const tw_rig_read_options options = read_options(&about);
    tw_error error;
    return succeeded_at(about, tw_rig_file_read_slots(sound, &options, &error), &error);
}

/// Returns `sound` with its files read, or frees it and returns NULL.
static tw_rig_file *completed(topic about, tw_rig_file *sound)
{
    if (!read_slots(about, sound)) {
        tw_rig_file_free(sound);
        return NULL;
    }
    return sound;
}

static bool empty_slot(topic about, tw_rig_file *sound, player_slot slot)
{
    const char *instead = slot == PLAYER_MODEL ? TW_BUILT_IN_AMP : NULL;
    tw_error error;
    return succeeded_at(about, tw_rig_file_set_path(sound, (tw_file_slot)slot, instead, 1, &error), &error) &&
           read_slots(about, sound);
}

tw_rig_file *player_default_sound(player *self, const char *subject)
{
    const topic about = {self, subject};
    tw_rig_file *sound = NULL;
    tw_error error;
    if (!succeeded_at(about, tw_rig_file_create(&sound, &error), &error) || !empty_slot(about, sound, PLAYER_MODEL)) {
        tw_rig_file_free(sound);
        return NULL;
    }
    for (size_t i = 0, count = parameter_count(); i < count; i++) {
        tw_rig_file_set(sound, tw_parameter_at(i), tw_parameter_at(i)->plugin_range.default_value);
    }
    return sound;
}

tw_rig_file *player_read_state(player *self, const void *bytes, size_t size, const char *subject)
{
    topic about = {self, subject};
    const tw_rig_read_options options = read_options(&about);
    tw_rig_file *sound = NULL;
    tw_error error;
    const tw_status status = tw_rig_file_load_memory(size > 0 ? bytes : "", size, &options, &sound, &error);
    return succeeded_at(about, status, &error) ? completed(about, sound) : NULL;
}

static tw_status read_model(topic *about, tw_rig_file *sound, player_slot slot, tw_error *error)
{
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.on_warning = report_on;
    options.context = about;
    tw_model *model = NULL;
    TW_TRY(tw_model_load_file(about->subject, &options, &model, error));
    return tw_rig_file_set_model(sound, (tw_file_slot)slot, about->subject, model, error);
}

static bool read_rig(topic about, tw_rig_file **sound)
{
    const tw_rig_read_options options = read_options(&about);
    tw_rig_file *whole = NULL;
    tw_error error;
    if (!succeeded_at(about, tw_rig_file_load_file(about.subject, &options, &whole, &error), &error) ||
        completed(about, whole) == NULL) {
        return false;
    }
    tw_rig_file_free(*sound);
    *sound = whole;
    return true;
}

file_outcome player_read_file(player *self, tw_rig_file **sound, player_slot slot, const char *path)
{
    if (path[0] == '\0') {
        return empty_slot((topic){self, "cannot remove the file"}, *sound, slot) ? FILE_FILLED_SLOT : FILE_FAILED;
    }
    if (!is_plain_file(self, path)) {
        return FILE_FAILED;
    }
    topic about = {self, path};
    if (slot == PLAYER_MODEL && is_rig_file(path)) {
        return read_rig(about, sound) ? FILE_REPLACED_SOUND : FILE_FAILED;
    }
    tw_error error;
    const tw_status status = slot == PLAYER_CABINET || slot == PLAYER_B_CABINET
                                 ? read_cabinet(&about, *sound, (tw_file_slot)slot, path, 1, &error)
                                 : read_model(&about, *sound, slot, &error);
    return succeeded_at(about, status, &error) ? FILE_FILLED_SLOT : FILE_FAILED;
}
