#include "plugin/lv2/state.h"

#include "base/numbers.h"
#include "player/sound.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLE_BYTES = 4, ANCHOR_BYTES = 8, MOST_CABINET_FRAMES = TW_LONGEST_CABINET_SECONDS * TW_HIGHEST_RATE };

static const char *const SUBJECT = "cannot restore the state";
static const char *const FILE_SUBJECTS[KEYED_SLOT_COUNT] = {"the saved model", "the saved pedal", "the saved cabinet"};

/// One restore. Each step does nothing once an earlier one has failed.
typedef struct restoring {
    state_owner owner;
    archive *host;
    tw_rig_file *sound;
    anchors held;
    bool names_bad_file; ///< That is no fault of the state, which then holds nothing worth keeping.
} restoring;

static bool has_failed(const restoring *self)
{
    return self->host->status != LV2_STATE_SUCCESS;
}

static void require(restoring *self, bool succeeded)
{
    archive_note(self->host, succeeded ? LV2_STATE_SUCCESS : LV2_STATE_ERR_UNKNOWN);
}

static void check_version(restoring *self)
{
    int32_t version = FIRST_STATE_VERSION;
    archive_get_number(self->host, self->host->ids->state_version, self->host->ids->atom_int, &version);
    if (version > RIG_STATE_VERSION) {
        log_error((reporter){self->owner.logger, SUBJECT},
                  "a newer Tonewright saved it (state version %d, and this one reads %d); update the plugin",
                  (int)version, RIG_STATE_VERSION);
        require(self, false);
    }
}

/// For a state without a rig. Ports cannot be read during a restore, and without these copies it would start with the
/// wrong sound and latency. Their failures are dropped, because the ports will put a damaged one right.
static void get_settings(restoring *self)
{
    archive host = *self->host;
    float quality = NAN;
    int32_t oversampling = 1;
    int32_t pedal_on = true;
    archive_get_number(&host, host.ids->quality, host.ids->atom_float, &quality);
    archive_get_number(&host, host.ids->oversampling, host.ids->atom_int, &oversampling);
    archive_get_number(&host, host.ids->pedal_on, host.ids->atom_bool, &pedal_on);
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        tw_rig_file_set(self->sound, tw_parameter_at(i), player_parameter(self->owner.player, i));
    }
    tw_rig_file_set(self->sound, tw_parameter_at(TW_PARAMETER_QUALITY), (double)quality);
    tw_rig_file_set(self->sound, tw_parameter_at(TW_PARAMETER_OVERSAMPLING), oversampling);
    tw_rig_file_set(self->sound, tw_parameter_at(TW_PARAMETER_PEDAL_ON), pedal_on != 0);
}

static void get_rig(restoring *self)
{
    const uris *ids = self->host->ids;
    size_t size = 0;
    const void *text = archive_get(self->host, ids->rig, ids->atom_chunk, &size);
    if (has_failed(self)) {
        return;
    }
    self->sound = text != NULL ? player_read_state(self->owner.player, text, size, "the saved rig")
                               : player_default_sound(self->owner.player, SUBJECT);
    require(self, self->sound != NULL);
    if (self->sound != NULL && text == NULL) {
        get_settings(self);
    }
    const uint8_t *places = archive_get(self->host, ids->anchors, ids->atom_chunk, &size);
    for (size_t i = 0; places != NULL && i < tw_min(size / ANCHOR_BYTES, PLAYER_MOST_PARAMETERS); i++) {
        self->held.at[i] = tw_bytes_f64((tw_bytes){places, size}, i * ANCHOR_BYTES);
    }
}

static tw_status decode_cabinet(tw_rig_file *sound, const char *path, tw_bytes saved, int32_t rate, tw_error *error)
{
    const size_t frames = saved.size / SAMPLE_BYTES;
    if (saved.size % SAMPLE_BYTES != 0 || frames > MOST_CABINET_FRAMES) {
        return TW_FAIL(error, TW_ERR_DAMAGED, "it is damaged: %zu bytes cannot be an impulse response", saved.size);
    }
    float *samples = calloc(frames + 1, sizeof *samples);
    if (samples == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < frames; i++) {
        samples[i] = tw_bytes_f32(saved, i * SAMPLE_BYTES);
    }
    const tw_impulse_response cabinet = {samples, NULL, frames, rate};
    const tw_status status = tw_rig_file_set_cabinet(sound, TW_SLOT_CABINET, path, 1, &cabinet, error);
    free(samples);
    return status;
}

static tw_status decode_model(tw_rig_file *sound, player_slot slot, const char *path, tw_bytes saved, tw_error *error)
{
    tw_model *model = NULL;
    TW_TRY(tw_model_load_memory(saved.data, saved.size, NULL, &model, error));
    return tw_rig_file_set_model(sound, (tw_file_slot)slot, path, model, error);
}

static tw_status decode_file(tw_rig_file *sound, player_slot slot, const char *path, tw_bytes saved, int32_t rate,
                             tw_error *error)
{
    const char *name = strlen(path) < TW_PATH_SIZE ? path : NULL;
    // Hosts give back a link in a folder of their own, where the window would find no other files.
    char real[TW_PATH_SIZE];
    if (tw_real_path(path, real)) {
        name = real;
    } else if (errno == ENOMEM) {
        return TW_FAIL_MEMORY(error);
    }
    return slot == PLAYER_CABINET ? decode_cabinet(sound, name, saved, rate, error)
                                  : decode_model(sound, slot, name, saved, error);
}

static void read_named_file(restoring *self, player_slot slot, const char *path)
{
    const file_outcome outcome = player_read_file(self->owner.player, &self->sound, slot, path);
    self->names_bad_file = outcome == FILE_FAILED;
    require(self, outcome != FILE_FAILED);
    if (outcome == FILE_REPLACED_SOUND) {
        self->held = anchors_all_at((double)INFINITY);
    }
}

/// The saved bytes come first, because the file may have changed. A preset that was written by hand has only a path.
static void get_file(restoring *self, player_slot slot)
{
    archive *host = self->host;
    const uris *ids = host->ids;
    archive naming = *host;
    host_path path = {""};
    for (size_t i = 0; i < FILE_PARAMETER_COUNT; i++) {
        if (ids->parameters[i].slot == slot) {
            archive_get_path(&naming, ids->parameters[i].uri, &path);
        }
    }
    int32_t present = true;
    int32_t rate = 0;
    tw_bytes saved = {0};
    if ((size_t)slot < KEYED_SLOT_COUNT) {
        archive_get_number(host, ids->has[slot], ids->atom_bool, &present);
        archive_get_number(host, ids->cabinet_rate, ids->atom_int, &rate);
        saved.data = archive_get(host, ids->data[slot], ids->atom_chunk, &saved.size); // Last: they are not copied.
    }
    // Beside the bytes a path is only a name, so whatever a host has made of it must not cost the sound.
    if (saved.data == NULL) {
        archive_note(host, naming.status);
    }
    if (has_failed(self) || (saved.data != NULL ? !present : path.text[0] == '\0')) {
        return; // Bytes that are not present are left over from an earlier save.
    }
    if (saved.data == NULL) {
        read_named_file(self, slot, path.text);
        return;
    }
    tw_error error;
    const tw_status status = decode_file(self->sound, slot, path.text, saved, rate, &error);
    require(self, log_unless_ok((reporter){self->owner.logger, FILE_SUBJECTS[slot]}, status, &error));
}

static void keep_refused(state_owner owner, archive *host)
{
    tw_buffer copy = {0};
    archive_get_copy(host, &copy);
    if (!copy.failed) {
        player_keep_refused_state(owner.player, copy.data, copy.size);
    }
    tw_buffer_free(&copy);
}

LV2_State_Status state_restore(state_owner owner, archive *host)
{
    restoring self = {.owner = owner, .host = host, .held = anchors_all_at((double)NAN)};
    check_version(&self);
    get_rig(&self);
    for (player_slot slot = 0; slot < PLAYER_SLOT_COUNT && !has_failed(&self); slot++) {
        get_file(&self, slot);
    }
    if (host->status == LV2_STATE_ERR_BAD_TYPE) {
        log_error((reporter){owner.logger, SUBJECT}, "it is damaged: a value has the wrong type or size");
    }
    if (has_failed(&self)) {
        tw_rig_file_free(self.sound);
    } else {
        tw_rig_file_set(self.sound, tw_parameter_at(TW_PARAMETER_BYPASS),
                        player_parameter(owner.player, TW_PARAMETER_BYPASS));
        require(&self, player_restore_sound(owner.player, self.sound, "the saved sound"));
    }
    if (!has_failed(&self)) {
        ports_set_anchors(owner.ports, &self.held);
    } else if (!self.names_bad_file) {
        keep_refused(owner, host);
    }
    return host->status;
}
