// Saving the sound, as a rig file or as a plugin's state.
#include "player/internal.h"

#include "common/atomic_file.h"
#include "os/descriptor.h"
#include "os/file.h"

#include <stdio.h>
#include <string.h>

bool append_to_buffer(void *buffer, const void *data, size_t size)
{
    tw_buffer_bytes(buffer, data, size);
    return true;
}

static tw_status write_file(const char *path, const tw_buffer *text, char *backup, tw_error *error)
{
    if (text->failed) {
        return TW_FAIL_MEMORY(error);
    }
    atomic_file file;
    const int descriptor = atomic_file_open(&file, path);
    if (descriptor < 0) {
        return tw_fail_with_errno("create", error);
    }
    tw_status status = TW_OK;
    if (!tw_write_all(descriptor, text->data, text->size) || !tw_flush(descriptor)) {
        status = tw_fail_with_errno("write", error);
    }
    if (!tw_close(descriptor) && status == TW_OK) {
        status = tw_fail_with_errno("write", error);
    }
    if (atomic_file_is_temporary(&file)) {
        if (status == TW_OK && !atomic_file_commit(&file, backup)) {
            status = tw_fail_with_errno("replace", error);
        }
        atomic_file_end(&file, status == TW_OK);
    }
    return status;
}

static tw_status write_rig(const tw_rig_file *sound, const char *path, bool embed, char *backup, tw_error *error)
{
    const tw_file_info earlier = tw_path_info(path);
    if (earlier.exists && !earlier.is_regular) {
        return TW_FAIL(error, TW_ERR_IO, "this is %s, not a file",
                       earlier.is_folder ? "a folder" : "a pipe or a device");
    }
    char folder[TW_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)(tw_path_last_part(path) - path), path);
    tw_rig_write_options options = TW_RIG_WRITE_OPTIONS_INIT;
    options.folder = folder;
    options.embed = embed;
    tw_buffer text = {0};
    tw_status status = tw_rig_file_write(sound, &options, append_to_buffer, &text, error);
    status = status == TW_OK ? write_file(path, &text, earlier.exists ? backup : NULL, error) : status;
    tw_buffer_free(&text);
    return status;
}

static bool save_rig(player *self, const char *path, bool embed, char *backup)
{
    player_work(self);
    tw_rig_file *sound = player_copy_sound(self, path);
    if (sound == NULL) {
        return false;
    }
    tw_rig_file_set(sound, tw_parameter_at(TW_PARAMETER_BYPASS), 0);
    tw_error error;
    const bool saved = succeeded_at((topic){self, path}, write_rig(sound, path, embed, backup, &error), &error);
    tw_rig_file_free(sound);
    if (saved) {
        self->edited = false;
        show_rig_path(self, path);
    }
    return saved;
}

bool player_save_rig(player *self, const char *path, bool embed)
{
    return save_rig(self, path, embed, NULL);
}

bool player_save_rig_with_backup(player *self, const char *path, char backup[TW_PATH_SIZE])
{
    return save_rig(self, path, false, backup);
}

void player_keep_refused_state(player *self, const void *bytes, size_t size)
{
    tw_mutex_lock(&self->work_lock);
    tw_buffer_free(&self->refused);
    tw_buffer_bytes(&self->refused, bytes, size);
    self->keeps_refused = size > 0; // An empty state holds nothing to lose.
    self->revision++;
    tw_mutex_unlock(&self->work_lock);
}

bool player_copy_refused_state(player *self, tw_buffer *copy)
{
    tw_mutex_lock(&self->work_lock);
    const bool kept = self->keeps_refused;
    if (kept) {
        tw_buffer_bytes(copy, tw_buffer_view(&self->refused).data, self->refused.size);
        copy->failed = copy->failed || self->refused.failed;
    }
    tw_mutex_unlock(&self->work_lock);
    return kept;
}

bool player_save_state(player *self, tw_write_fn write, void *context)
{
    player_work(self);
    const topic about = {self, "cannot save the state"};
    tw_error error;
    tw_buffer refused = {0};
    if (player_copy_refused_state(self, &refused)) {
        const tw_status status = tw_buffer_deliver(&refused, write, context, &error);
        tw_buffer_free(&refused);
        return succeeded_at(about, status, &error);
    }
    tw_rig_file *sound = player_copy_sound(self, about.subject);
    tw_rig_write_options options = TW_RIG_WRITE_OPTIONS_INIT;
    options.embed = true;
    const bool saved =
        sound != NULL && succeeded_at(about, tw_rig_file_write(sound, &options, write, context, &error), &error);
    tw_rig_file_free(sound);
    return saved;
}

bool player_load_state(player *self, const void *bytes, size_t size)
{
    const char *subject = "cannot restore the state";
    tw_rig_file *sound = player_read_state(self, bytes, size, subject);
    const bool restored = sound != NULL && player_restore_sound(self, sound, subject);
    if (!restored) {
        player_keep_refused_state(self, bytes, size);
    }
    return restored;
}
