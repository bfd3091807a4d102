#include "plugin/lv2/gear.h"

#include "common/demo/demo.h"

#include <stdlib.h>
#include <string.h>
#include <tonewright/info.h>

static tw_amp_options amp_of(const gear *self, const setup *wanted)
{
    const tw_model *chosen = wanted->assets[ROLE_MODEL].model;
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    amp.model = chosen != NULL ? chosen : self->built_in;
    amp.pedal = wanted->settings.pedal_on ? wanted->assets[ROLE_PEDAL].model : NULL;
    amp.quality = (double)wanted->settings.quality;
    amp.oversampling = (size_t)wanted->settings.oversampling;
    return amp;
}

static bool set_amp(gear *self, const setup *wanted, const char *subject)
{
    const tw_amp_options amp = amp_of(self, wanted);
    tw_error error;
    return log_unless_ok((reporter){self->logger, subject}, tw_rig_set_amp(self->rig, &amp, &error), &error);
}

static bool set_cabinet(gear *self, const setup *wanted, const char *subject)
{
    const tw_cabinet_options cabinet = impulse_as_cabinet(&wanted->assets[ROLE_CABINET].cabinet);
    tw_error error;
    return log_unless_ok((reporter){self->logger, subject}, tw_rig_set_cabinet(self->rig, &cabinet, &error), &error);
}

static bool load_built_in(gear *self, reporter to)
{
    char *text = demo_amp_create();
    if (text == NULL) {
        log_error(to, "out of memory");
        return false;
    }
    tw_error error;
    const tw_status status = tw_model_load_memory(text, strlen(text), NULL, &self->built_in, &error);
    free(text);
    return log_unless_ok(to, status, &error);
}

bool gear_open(gear *self, double sample_rate, size_t channels, LV2_Log_Logger *logger)
{
    self->logger = logger;
    self->current.settings = amp_settings_default();
    triple_buffer_init(&self->files);
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.sample_rate = sample_rate;
    format.channels = channels;
    const reporter to = {logger, "cannot start"};
    tw_error error;
    if (log_unless_ok(to, tw_rig_create(&format, &self->rig, &error), &error) && load_built_in(self, to) &&
        set_amp(self, &self->current, to.subject)) {
        tw_mutex_init(&self->lock);
        return true;
    }
    tw_rig_free(self->rig);
    tw_model_free(self->built_in);
    return false;
}

void gear_close(gear *self)
{
    tw_mutex_destroy(&self->lock);
    setup_free(&self->current);
    tw_model_free(self->built_in);
    tw_rig_free(self->rig);
}

/// On success it exchanges `*loaded` with the part that it replaces.
static bool fit(gear *self, role kind, asset *loaded, const char *subject)
{
    setup wanted = self->current;
    wanted.assets[kind] = *loaded;
    if (!(kind == ROLE_CABINET ? set_cabinet : set_amp)(self, &wanted, subject)) {
        return false;
    }
    *loaded = self->current.assets[kind];
    self->current = wanted;
    return true;
}

bool gear_choose(gear *self, role kind, const char *path, unsigned restores)
{
    asset loaded;
    const bool readable = asset_load_file(&loaded, kind, path, self->logger);
    gear_hold(self);
    const bool fitted = readable && restores == self->restores && fit(self, kind, &loaded, path);
    if (fitted) {
        self->counts.edits++;
    }
    // After a failure too, so that the host goes back to showing the file that plays.
    self->counts.attempts[kind]++;
    triple_buffer_write(&self->files, self->current.assets, self->counts);
    gear_release(self);
    asset_free(&loaded);
    return fitted;
}

/// Identifies the size of `model` that plays at `quality`, by the quality at which the next size takes over.
static double size_at(const tw_model *model, double quality)
{
    tw_size_info size = TW_SIZE_INFO_INIT;
    if (model != NULL) {
        tw_model_get_size(model, quality, &size, NULL);
    }
    return size.next_quality;
}

/// A crossfade doubles the work, which is not worth it for the same sound.
static bool sound_alike(tw_amp_options a, tw_amp_options b)
{
    return a.model == b.model && a.pedal == b.pedal && a.oversampling == b.oversampling &&
           size_at(a.model, a.quality) == size_at(b.model, b.quality) &&
           size_at(a.pedal, a.quality) == size_at(b.pedal, b.quality);
}

void gear_adjust(gear *self, amp_settings settings, unsigned restores)
{
    setup wanted = *gear_hold(self);
    wanted.settings = settings;
    if (restores == self->restores && (sound_alike(amp_of(self, &wanted), amp_of(self, &self->current)) ||
                                       set_amp(self, &wanted, "cannot change the quality, oversampling or pedal"))) {
        self->current.settings = settings;
    }
    gear_release(self);
}

bool gear_restore(gear *self, setup *wanted)
{
    const setup before = *gear_hold(self);
    bool restored = set_cabinet(self, wanted, "the saved cabinet");
    if (restored && !set_amp(self, wanted, "the saved amp")) {
        set_cabinet(self, &before, "the cabinet");
        restored = false;
    }
    if (restored) {
        self->current = *wanted;
        *wanted = before;
        self->restores++;
        for (role kind = 0; kind < ROLE_COUNT; kind++) {
            self->counts.attempts[kind]++;
        }
        triple_buffer_write(&self->files, self->current.assets, self->counts);
    }
    gear_release(self);
    return restored;
}

const setup *gear_hold(gear *self)
{
    tw_mutex_lock(&self->lock);
    return &self->current;
}

void gear_release(gear *self)
{
    tw_mutex_unlock(&self->lock);
}

void setup_free(setup *unused)
{
    for (role kind = 0; kind < ROLE_COUNT; kind++) {
        asset_free(&unused->assets[kind]);
    }
}
