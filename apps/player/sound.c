// Changing what plays.
#include "player/internal.h"

#include <string.h>
#include <tonewright/info.h>

/// Brings one group of the sound's parameters up to date: those that need a new amp, or the others.
static void take_values(const player *self, tw_rig_file *sound, bool reloads_amp)
{
    for (size_t i = 0, count = parameter_count(); i < count; i++) {
        if (tw_parameter_at(i)->reloads_amp == reloads_amp) {
            tw_rig_file_set(sound, tw_parameter_at(i), self->values[i]);
        }
    }
}

tw_rig_file *copy_sound(player *self, const char *subject)
{
    tw_rig_file *copy = NULL;
    tw_error error;
    if (succeeded_at((topic){self, subject}, tw_rig_file_copy(self->sound, &copy, &error), &error)) {
        take_values(self, copy, false);
    }
    return copy;
}

tw_rig_file *player_copy_sound(player *self, const char *subject)
{
    tw_mutex_lock(&self->work_lock);
    tw_rig_file *copy = copy_sound(self, subject);
    tw_mutex_unlock(&self->work_lock);
    return copy;
}

/// Identifies the size of `model` that plays at `quality`, by the quality at which the next size takes over.
static double size_at(const tw_model *model, double quality)
{
    tw_size_info size = TW_SIZE_INFO_INIT;
    tw_model_get_size(model, quality, &size, NULL);
    return size.next_quality;
}

static bool plays_same_sizes(const tw_rig_file *sound, double quality, double other)
{
    bool same = true;
    for (size_t slot = 0; slot < PLAYER_SLOT_COUNT && same && quality != other; slot++) {
        const tw_slot_contents *contents = tw_rig_file_slot(sound, (tw_file_slot)slot);
        same = contents == NULL || contents->model == NULL ||
               size_at(contents->model, quality) == size_at(contents->model, other);
    }
    return same;
}

/// Adds the volume pedal and automatic quality. It also keeps each old setting that would sound the same as the new,
/// because a new amp's crossfade doubles the work.
static void adapt_for_rig(const player *self, tw_rig_file *sound)
{
    const tw_parameter *output = tw_parameter_at(TW_PARAMETER_OUTPUT_GAIN);
    const tw_parameter *quality = tw_parameter_at(TW_PARAMETER_QUALITY);
    const tw_parameter *pedal_on = tw_parameter_at(TW_PARAMETER_PEDAL_ON);
    const tw_rig_file *old = self->applied != NULL ? self->applied : sound;
    const double wanted = self->reduced ? 0 : tw_rig_file_get(sound, quality);
    const double earlier = tw_rig_file_get(old, quality);
    tw_rig_file_set(sound, quality, plays_same_sizes(sound, wanted, earlier) ? earlier : wanted);
    if (tw_rig_file_slot(sound, TW_SLOT_PEDAL) == NULL && tw_rig_file_slot(sound, TW_SLOT_B_PEDAL) == NULL) {
        tw_rig_file_set(sound, pedal_on, tw_rig_file_get(old, pedal_on));
    }
    tw_rig_file_set(sound, output, tw_rig_file_get(sound, output) + self->volume_db);
}

static bool same_amp_settings(const tw_rig_file *a, const tw_rig_file *b)
{
    bool same = true;
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        const tw_parameter *parameter = tw_parameter_at(i);
        same = same && (!parameter->reloads_amp || tw_rig_file_get(a, parameter) == tw_rig_file_get(b, parameter));
    }
    return same;
}

typedef enum change_kind { AMP_SETTINGS, SOME_GEAR, WHOLE_SOUND } change_kind;

/// Gives `sound` to `rig`, which may be a new one, and frees whichever sound is then not needed.
static bool apply(player *self, tw_rig *rig, tw_rig_file *sound, change_kind kind, const char *subject)
{
    tw_rig_file *applied = NULL;
    tw_error error;
    tw_status status = tw_rig_file_copy(sound, &applied, &error);
    if (status == TW_OK) {
        adapt_for_rig(self, applied);
        if (kind != AMP_SETTINGS || !same_amp_settings(applied, self->applied)) {
            status = tw_rig_file_update(applied, rig == self->rig ? self->applied : NULL, rig, &error);
        }
    }
    if (status != TW_OK) {
        if (kind != WHOLE_SOUND) {
            error.path[0] = '\0'; // It names a slot, and the subject says more.
        }
        report_on(&(topic){self, subject}, &error);
    }
    tw_rig_file_free(status == TW_OK ? self->sound : sound);
    tw_rig_file_free(status == TW_OK ? self->applied : applied);
    if (status == TW_OK) {
        self->sound = sound;
        self->applied = applied;
        const tw_parameter *quality = tw_parameter_at(TW_PARAMETER_QUALITY);
        self->plays_smaller =
            !plays_same_sizes(sound, tw_rig_file_get(sound, quality), tw_rig_file_get(applied, quality));
        self->controls_changed = true; // They may have moved while the gear was prepared.
    }
    return status == TW_OK;
}

static bool replace_sound(player *self, tw_rig_file *sound, bool keeps_bypass, const char *subject)
{
    const tw_parameter *bypass = tw_parameter_at(TW_PARAMETER_BYPASS);
    if (keeps_bypass) {
        tw_rig_file_set(sound, bypass, self->values[TW_PARAMETER_BYPASS]);
    }
    self->replacing = true;
    const bool replaced = apply(self, self->rig, sound, WHOLE_SOUND, subject);
    uint64_t changed = 0;
    for (size_t i = 0, count = parameter_count(); replaced && i < count; i++) {
        const tw_parameter *parameter = tw_parameter_at(i);
        if (!(keeps_bypass && parameter == bypass) && store_value(self, parameter, tw_rig_file_get(sound, parameter))) {
            changed |= (uint64_t)1 << i;
        }
    }
    self->changed_parameters |= changed;
    self->replacing = false;
    if (replaced) {
        midi_map_copy(&self->map, sound);
        show_files(self);
        show_rig_path(self, "");
        player_clear_error(self);
    }
    return replaced;
}

void note_edit(player *self)
{
    self->edited = true;
    self->keeps_refused = false;
    tw_buffer_free(&self->refused);
    self->state_changed = true;
    self->revision++;
}

/// Plays a whole sound that the user chose, and sets aside any edits that it replaces. It takes over `sound`.
static bool choose_sound(player *self, tw_rig_file *sound, const char *rig_path, const char *subject)
{
    char earlier_path[TW_PATH_SIZE];
    copy_rig_path(self, earlier_path);
    const bool edited = self->edited;
    tw_rig_file *earlier = edited ? copy_sound(self, subject) : NULL;
    if (edited && earlier == NULL) {
        tw_rig_file_free(sound);
        return false;
    }
    if (!replace_sound(self, sound, true, subject)) {
        tw_rig_file_free(earlier);
        return false;
    }
    show_rig_path(self, rig_path);
    if (edited) {
        tw_rig_file_free(self->set_aside);
        self->set_aside = earlier;
        memcpy(self->set_aside_path, earlier_path, TW_PATH_SIZE);
        show_undo(self, true);
    }
    note_edit(self);
    self->edited = false;
    show_attempts(self, PLAYER_MODEL, PLAYER_B_CABINET);
    return true;
}

bool player_choose_sound(player *self, tw_rig_file *sound, const char *subject)
{
    tw_mutex_lock(&self->work_lock);
    const bool replaced = choose_sound(self, sound, "", subject);
    tw_mutex_unlock(&self->work_lock);
    return replaced;
}

void player_undo(player *self)
{
    const topic about = {self, "cannot bring back the sound"};
    tw_mutex_lock(&self->work_lock);
    const tw_rig_file *kept = self->set_aside;
    tw_rig_file *sound = NULL;
    tw_error error;
    if (kept != NULL && succeeded_at(about, tw_rig_file_copy(kept, &sound, &error), &error) &&
        choose_sound(self, sound, self->set_aside_path, about.subject)) {
        self->edited = true;
        if (self->set_aside == kept) { // Otherwise newer edits have taken its place.
            tw_rig_file_free(self->set_aside);
            self->set_aside = NULL;
        }
        show_undo(self, self->set_aside != NULL);
    }
    tw_mutex_unlock(&self->work_lock);
}

bool player_restore_sound(player *self, tw_rig_file *sound, const char *subject)
{
    tw_mutex_lock(&self->work_lock);
    const bool replaced = replace_sound(self, sound, false, subject);
    if (replaced) {
        for (request outdated; requests_take(&self->requests, &outdated);) {
        }
        self->edited = true; // Only the project holds it.
        self->keeps_refused = false;
        tw_buffer_free(&self->refused);
        show_attempts(self, PLAYER_MODEL, PLAYER_B_CABINET);
    }
    tw_mutex_unlock(&self->work_lock);
    return replaced;
}

void load_request(player *self, const request *asked)
{
    const char *subject = asked->path[0] != '\0' ? asked->path : "cannot remove the file";
    tw_rig_file *sound = copy_sound(self, subject);
    const file_outcome outcome = sound != NULL ? player_read_file(self, &sound, asked->slot, asked->path) : FILE_FAILED;
    if (outcome == FILE_FAILED) {
        tw_rig_file_free(sound);
    } else if (outcome == FILE_FILLED_SLOT && apply(self, self->rig, sound, SOME_GEAR, subject)) {
        show_files(self);
        player_clear_error(self);
        note_edit(self);
    } else if (outcome == FILE_REPLACED_SOUND) {
        choose_sound(self, sound, asked->path, subject);
    }
    show_attempts(self, asked->slot, asked->slot);
}

void adjust_amp(player *self)
{
    const char *subject = "cannot change the quality, oversampling or pedal";
    self->adjusting = true;
    self->amp_changed = false;
    tw_rig_file *sound = copy_sound(self, subject);
    if (sound != NULL) {
        take_values(self, sound, true);
        if (apply(self, self->rig, sound, AMP_SETTINGS, subject)) {
            show_files(self);
        }
    }
    self->adjusting = false;
}

bool rebuild_rig(player *self, player_format format, const char *subject)
{
    tw_rig_options options = TW_RIG_OPTIONS_INIT;
    options.sample_rate = format.sample_rate;
    options.channels = format.inputs;
    options.output_channels = format.outputs;
    options.kernels = self->options.kernels;
    tw_rig *rig = NULL;
    tw_error error;
    const bool created = succeeded_at((topic){self, subject}, tw_rig_create(&options, &rig, &error), &error);
    tw_rig_file *sound = created ? copy_sound(self, subject) : NULL;
    if (sound == NULL || !apply(self, rig, sound, WHOLE_SOUND, subject)) {
        tw_rig_free(rig);
        return false;
    }
    tw_rig_reset(rig);
    tw_rig_collect(rig);
    tw_rig_free(self->rig);
    self->rig = rig;
    self->options.format = format;
    self->has_played = false;
    tuner_set_rate(&self->tuner, format.sample_rate);
    note_extent(self);
    show_files(self);
    return true;
}
