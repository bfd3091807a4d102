// The snapshot that a window shows, and the reports that go there and to the log.
#include "player/internal.h"

#include "os/names.h"

#include <stdio.h>
#include <string.h>
#include <tonewright/info.h>

static const char *name_in(const char *path)
{
    const char *name = tw_path_last_part(path);
    return *name != '\0' ? name : path;
}

static player_snapshot *open_view(player *self)
{
    tw_mutex_lock(&self->view_lock);
    return &self->view;
}

static void close_view(player *self)
{
    self->revision++;
    tw_mutex_unlock(&self->view_lock);
}

void report_on(void *about, const tw_error *found)
{
    player *self = ((const topic *)about)->self;
    const char *subject = ((const topic *)about)->subject;
    if (self->options.log != NULL) {
        self->options.log(self->options.context, subject, found);
    }
    if (found->status != TW_OK) {
        char name[sizeof self->view.error - ERROR_TEXT_SIZE - sizeof ": "];
        char message[ERROR_TEXT_SIZE];
        make_visible(name_in(subject), name, sizeof name);
        describe_error(found, message);
        snprintf(open_view(self)->error, sizeof self->view.error, "%s: %s", name, message);
        close_view(self);
    }
}

bool succeeded_at(topic about, tw_status status, const tw_error *error)
{
    if (status != TW_OK) {
        report_on(&about, error);
    }
    return status == TW_OK;
}

static const char *or_empty(const char *text)
{
    return text != NULL ? text : "";
}

static void describe_model(player_file *shown, const tw_model *model, double quality)
{
    tw_model_info info = TW_MODEL_INFO_INIT;
    tw_model_get_info(model, &info, NULL);
    if (or_empty(info.name)[0] != '\0') {
        make_visible(info.name, shown->name, sizeof shown->name);
    }
    // Captures often repeat the make in the model.
    const char *type = or_empty(info.gear_model);
    const char *make = strstr(type, or_empty(info.gear_make)) != NULL ? "" : info.gear_make;
    char text[2 * sizeof shown->gear];
    snprintf(text, sizeof text, "%s%s%s", make, make[0] != '\0' && type[0] != '\0' ? " " : "", type);
    make_visible(text, shown->gear, sizeof shown->gear);

    tw_size_info size = TW_SIZE_INFO_INIT;
    if (tw_model_get_size(model, quality, &size, NULL) == TW_OK) {
        snprintf(text, sizeof text, "%s %s", size.architecture, size.shape);
        make_visible(size.preset != NULL ? size.preset : text, shown->size, sizeof shown->size);
    }
    shown->sample_rate = tw_model_sample_rate(model);
}

static void describe_file(player_file *shown, const tw_slot_contents *contents, double quality)
{
    const bool built_in = strcmp(contents->path, TW_BUILT_IN_AMP) == 0;
    shown->loaded = !built_in;
    snprintf(shown->path, sizeof shown->path, "%s", built_in ? "" : contents->path);
    make_visible(name_in(contents->path), shown->name, sizeof shown->name);
    if (contents->model != NULL) {
        describe_model(shown, contents->model, quality);
    } else {
        const tw_impulse_response *cabinet = &contents->cabinet;
        shown->sample_rate = cabinet->sample_rate;
        snprintf(shown->size, sizeof shown->size, "%.0f ms%s", 1000 * (double)cabinet->frames / cabinet->sample_rate,
                 cabinet->right != NULL ? ", stereo" : "");
    }
}

void show_files(player *self)
{
    player_file *files = open_view(self)->files;
    for (size_t slot = 0; slot < PLAYER_SLOT_COUNT; slot++) {
        const tw_slot_contents *contents = tw_rig_file_slot(self->sound, (tw_file_slot)slot);
        files[slot] = (player_file){.attempts = files[slot].attempts};
        if (contents != NULL) {
            describe_file(&files[slot], contents,
                          tw_rig_file_get(self->applied, tw_parameter_at(TW_PARAMETER_QUALITY)));
        }
    }
    close_view(self);
}

void show_attempts(player *self, player_slot first, player_slot last)
{
    player_file *files = open_view(self)->files;
    for (size_t slot = first; slot <= last; slot++) {
        files[slot].attempts++;
    }
    close_view(self);
}

void show_rig_path(player *self, const char *path)
{
    snprintf(open_view(self)->rig_path, TW_PATH_SIZE, "%.*s", TW_PATH_SIZE - 1, path);
    close_view(self);
}

void copy_rig_path(player *self, char path[TW_PATH_SIZE])
{
    memcpy(path, open_view(self)->rig_path, TW_PATH_SIZE);
    close_view(self);
}

void show_undo(player *self, bool can_undo)
{
    open_view(self)->can_undo = can_undo;
    close_view(self);
}

void player_clear_error(player *self)
{
    open_view(self)->error[0] = '\0';
    close_view(self);
}

void player_get_snapshot(player *self, player_snapshot *snapshot)
{
    // In this order, a load that is seen to have ended has its results in the snapshot.
    const bool loading = requests_are_waiting(&self->requests) || self->loading;
    tw_mutex_lock(&self->view_lock);
    *snapshot = self->view;
    tw_mutex_unlock(&self->view_lock);
    snapshot->loading = loading;
    snapshot->edited = self->edited;
    snapshot->keeps_refused_state = self->keeps_refused;
}

unsigned player_revision(const player *self)
{
    return self->revision;
}
