// Changing what plays.
#include "player/internal.h"

static tw_controls controls_of(const player *self, const tw_rig_file *sound)
{
    tw_controls controls = TW_CONTROLS_INIT;
    for (size_t i = 0, count = parameter_count(); i < count; i++) {
        tw_parameter_set(tw_parameter_at(i), &controls, NULL, tw_rig_file_get(sound, tw_parameter_at(i)));
    }
    controls.output_db += self->volume_db;
    return controls;
}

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

/// Plays the gear of `sound`, and frees whichever sound is then not needed. `controls` may be NULL.
static bool change_gear(player *self, tw_rig_file *sound, const tw_controls *controls, const char *subject)
{
    const gear wanted = gear_of(sound, self->reduced);
    tw_error error;
    if (!succeeded_at((topic){self, subject}, gear_change(self->rig, &self->gear, &wanted, controls, &error), &error)) {
        tw_rig_file_free(sound);
        return false;
    }
    tw_rig_file_free(self->sound);
    self->sound = sound;
    self->gear = wanted;
    return true;
}

static bool replace_sound(player *self, tw_rig_file *sound, bool keeps_bypass, const char *subject)
{
    const tw_parameter *bypass = tw_parameter_at(TW_PARAMETER_BYPASS);
    if (keeps_bypass) {
        tw_rig_file_set(sound, bypass, self->values[TW_PARAMETER_BYPASS]);
    }
    self->replacing = true;
    const tw_controls controls = controls_of(self, sound);
    const bool replaced = change_gear(self, sound, &controls, subject);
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
    self->keeps_refused = false;
    tw_buffer_free(&self->refused);
    self->state_changed = true;
    self->revision++;
}

bool player_choose_sound(player *self, tw_rig_file *sound, const char *subject)
{
    tw_mutex_lock(&self->work_lock);
    const bool replaced = replace_sound(self, sound, true, subject);
    if (replaced) {
        show_attempts(self, PLAYER_MODEL, PLAYER_B_CABINET);
        note_edit(self);
    }
    tw_mutex_unlock(&self->work_lock);
    return replaced;
}

bool player_restore_sound(player *self, tw_rig_file *sound, const char *subject)
{
    tw_mutex_lock(&self->work_lock);
    const bool replaced = replace_sound(self, sound, false, subject);
    if (replaced) {
        for (request outdated; requests_take(&self->requests, &outdated);) {
        }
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
    } else if (outcome == FILE_FILLED_SLOT && change_gear(self, sound, NULL, subject)) {
        show_files(self);
        player_clear_error(self);
        note_edit(self);
    } else if (outcome == FILE_REPLACED_SOUND && replace_sound(self, sound, true, subject)) {
        show_rig_path(self, asked->path);
        show_attempts(self, PLAYER_MODEL, PLAYER_B_CABINET);
        note_edit(self);
    }
    show_attempts(self, asked->slot, asked->slot);
}

void adjust_amp(player *self)
{
    const char *subject = "cannot change the quality, oversampling or pedal";
    const bool was_loading = atomic_exchange(&self->loading, true); // So that an offline block waits for it.
    self->amp_changed = false;
    const double quality = self->gear.amps[0].quality;
    tw_rig_file *sound = copy_sound(self, subject);
    if (sound != NULL) {
        take_values(self, sound, true);
        if (change_gear(self, sound, NULL, subject) && self->gear.amps[0].quality != quality) {
            show_files(self);
        }
    }
    self->loading = was_loading;
    self->revision++;
}

bool rebuild_rig(player *self, player_format format, const char *subject)
{
    tw_rig_options options = TW_RIG_OPTIONS_INIT;
    options.sample_rate = format.sample_rate;
    options.channels = format.inputs;
    options.output_channels = format.outputs;
    options.kernels = self->options.kernels;
    const topic about = {self, subject};
    const gear wanted = gear_of(self->sound, self->reduced);
    const tw_controls controls = current_controls(self);
    tw_rig *rig = NULL;
    tw_error error;
    if (!succeeded_at(about, tw_rig_create(&options, &rig, &error), &error) ||
        !succeeded_at(about, gear_change(rig, &(const gear){0}, &wanted, &controls, &error), &error)) {
        tw_rig_free(rig);
        return false;
    }
    tw_rig_reset(rig);
    tw_rig_collect(rig);
    tw_rig_free(self->rig);
    self->rig = rig;
    self->gear = wanted;
    self->options.format = format;
    self->has_played = false;
    tuner_set_rate(&self->tuner, format.sample_rate);
    note_extent(self);
    show_files(self);
    return true;
}
