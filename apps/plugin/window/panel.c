#include "plugin/window/panel.h"

#include "player/sound.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double METER_PERIOD = 0.03, CPU_PERIOD = 1, CLIP_LIGHT_SECONDS = 3;
static const float METER_FALL_DB_PER_SECOND = 30;

const char *panel_path_of(const panel *self, int slot)
{
    return slot == SLOT_RIG ? self->snapshot.rig_path : self->snapshot.files[slot].path;
}

static void read_snapshot(panel *self)
{
    self->revision = player_revision(self->player);
    player_get_snapshot(self->player, &self->snapshot);
    for (int slot = 0; slot < SLOT_COUNT && !self->snapshot.loading; slot++) {
        const char *path = panel_path_of(self, slot);
        if (strcmp(path, self->last_loaded[slot]) != 0) {
            snprintf(self->last_loaded[slot], TW_PATH_SIZE, "%s", path);
            snprintf(self->asked_for[slot], TW_PATH_SIZE, "%s", path);
        }
    }
    self->needs_drawing = true;
}

panel *panel_create(const window_options *options)
{
    panel *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    self->player = options->player;
    self->host = options->host;
    self->has_midi = options->has_midi;
    self->learning = self->gesture.parameter = self->menu_parameter = self->typed_parameter = PLAYER_NONE;
    self->input.level_db = self->output.level_db = METER_FLOOR_DB;
    self->last_click.time = -HUGE_VAL;
    self->pointer = (point){-1, -1};
    player_take_meters(self->player); // These peaks are from before the window opened.
    read_snapshot(self);
    panel_refresh(self, 0);
    return self;
}

void panel_free(panel *self)
{
    if (self != NULL) {
        panel_end_gesture(self);
        panel_leave_unattended(self);
        folder_release(&self->browser.list);
        free(self);
    }
}

static void move_meter(meter *self, float peak, bool clipped, double now, double elapsed)
{
    const float fallen = self->level_db - METER_FALL_DB_PER_SECOND * (float)elapsed;
    self->level_db = fmaxf(METER_FLOOR_DB, fminf(fmaxf(20 * log10f(peak), fallen), 0));
    self->clipped_at = clipped ? now : self->clipped_at;
    self->clipped = clipped || (self->clipped && now < self->clipped_at + CLIP_LIGHT_SECONDS);
}

static void read_meters(panel *self)
{
    const double elapsed = self->now - self->meters_at;
    if (elapsed < METER_PERIOD) {
        return;
    }
    const player_meters meters = player_take_meters(self->player);
    self->meters_at = self->now;
    move_meter(&self->input, meters.input_peak, meters.input_clipped, self->now, elapsed);
    move_meter(&self->output, meters.output_peak, meters.output_clipped || meters.overflowed, self->now, elapsed);
    self->volume_pedal_db = (int)lroundf(meters.volume_db);

    const int percent = (int)lroundf(100 * fminf(meters.cpu, 9.99F));
    if (percent != self->cpu_percent && self->now >= self->cpu_at + CPU_PERIOD) {
        self->cpu_percent = percent;
        self->cpu_at = self->now;
    }
}

void panel_refresh(panel *self, double now)
{
    self->now = now;
    if (!self->gesture.dragging && now >= self->gesture.ends_at) {
        panel_end_gesture(self);
    }
    if (player_revision(self->player) != self->revision) {
        read_snapshot(self);
    }
    for (size_t i = 0; i < PLAYER_MOST_PARAMETERS; i++) {
        self->values[i] = player_parameter(self->player, i);
    }
    const int learning = player_learning(self->player);
    self->needs_drawing |= learning != self->learning;
    self->learning = learning;
    self->tuning = player_get_tuning(self->player);
    read_meters(self);
}

void panel_show_page(panel *self, page wanted)
{
    self->page = wanted;
    self->needs_drawing = true;
    player_set_tuner(self->player, wanted == PAGE_TUNER);
}

void panel_leave_unattended(panel *self)
{
    if (self->page == PAGE_TUNER) {
        panel_show_page(self, PAGE_CHAIN);
    }
    if (player_learning(self->player) != PLAYER_NONE) {
        player_learn(self->player, PLAYER_NONE);
    }
}

bool panel_wants_keys(const panel *self)
{
    return self->typed_parameter != PLAYER_NONE || self->page == PAGE_CHOOSE || self->page == PAGE_SAVE;
}

int panel_controller_of(const panel *self, int parameter)
{
    return self->has_midi ? player_controller_of(self->player, (size_t)parameter) : PLAYER_NONE;
}

void panel_begin_gesture(panel *self, int parameter)
{
    if (self->gesture.parameter != parameter) {
        panel_end_gesture(self);
        self->gesture.parameter = parameter;
        if (self->host.begin_edit != NULL) {
            self->host.begin_edit(self->host.context, (size_t)parameter);
        }
    }
}

void panel_set_in_gesture(panel *self, double value)
{
    const size_t parameter = (size_t)self->gesture.parameter;
    if (value != player_parameter(self->player, parameter)) {
        player_set_parameter(self->player, parameter, value, PLAYER_FROM_USER);
        self->values[parameter] = value;
        if (self->host.edit != NULL) {
            self->host.edit(self->host.context, parameter, value);
        }
    }
}

void panel_end_gesture(panel *self)
{
    const int parameter = self->gesture.parameter;
    if (parameter != PLAYER_NONE) {
        self->gesture = (gesture){.parameter = PLAYER_NONE};
        if (self->host.end_edit != NULL) {
            self->host.end_edit(self->host.context, (size_t)parameter);
        }
    }
}

void panel_set(panel *self, int parameter, double value)
{
    panel_begin_gesture(self, parameter);
    panel_set_in_gesture(self, value);
    panel_end_gesture(self);
}

file_kind kind_of_slot(int slot)
{
    if (slot == SLOT_RIG) {
        return FILES_RIGS;
    }
    return slot == PLAYER_CABINET || slot == PLAYER_B_CABINET ? FILES_CABINETS : FILES_MODELS;
}

/// The output mode stays, because each format of plugin starts with its own.
static void remove_rig(panel *self)
{
    static const char subject[] = "cannot remove the rig";
    tw_rig_file *sound = player_default_sound(self->player, subject);
    if (sound != NULL) {
        tw_rig_file_set(sound, tw_parameter_at(TW_PARAMETER_OUTPUT_MODE), self->values[TW_PARAMETER_OUTPUT_MODE]);
        player_choose_sound(self->player, sound, subject);
    }
}

void panel_load(panel *self, int slot, const char *path)
{
    panel_clear_error(self);
    snprintf(self->asked_for[slot], TW_PATH_SIZE, "%s", path);
    if (slot == SLOT_RIG) {
        self->shows_paths = self->shows_b = false; // The new sound may have no path b.
    }
    if (slot == SLOT_RIG && *path == '\0') {
        remove_rig(self);
        return;
    }
    player_request_file(self->player, slot == SLOT_RIG ? PLAYER_MODEL : (player_slot)slot, path);
}

void panel_step(panel *self, int slot, int direction)
{
    char path[TW_PATH_SIZE];
    if (neighbouring_file(self->asked_for[slot], kind_of_slot(slot), direction, path)) {
        panel_load(self, slot, path);
    } else {
        const char *reason = strerror(errno);
        parent_of(self->asked_for[slot], path);
        panel_fail(self, path, reason);
    }
}

void panel_fail(panel *self, const char *subject, const char *problem)
{
    char visible[200];
    const char *rest = make_visible(subject, visible, sizeof visible);
    snprintf(self->error, sizeof self->error, "%s%s: %s", visible, *rest == '\0' ? "" : "...", problem);
    self->needs_drawing = true;
}

const char *panel_error(const panel *self)
{
    return self->error[0] != '\0' ? self->error : self->snapshot.error;
}

void panel_clear_error(panel *self)
{
    self->error[0] = '\0';
    player_clear_error(self->player);
    read_snapshot(self);
}
