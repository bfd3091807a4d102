// The functions that an LV2 host calls.
#include "plugin/lv2/patch.h"
#include "plugin/lv2/state.h"

#include <lv2/core/lv2_util.h>
#include <stdlib.h>

#define MONO_URI URI_PREFIX "mono"
#define STEREO_URI URI_PREFIX "stereo"

typedef struct plugin {
    ports ports;
    uris ids;
    bool has_ids; ///< Without them there are no messages and no state.
    LV2_Log_Logger logger;
    gear gear;
    jobs jobs;
    patch patch;
    bool has_played; ///< Since it was activated.
} plugin;

static LV2_Handle instantiate(const LV2_Descriptor *descriptor, double sample_rate, const char *bundle,
                              const LV2_Feature *const *features)
{
    (void)bundle;
    LV2_URID_Map *map = lv2_features_data(features, LV2_URID__map);
    const LV2_Worker_Schedule *schedule = lv2_features_data(features, LV2_WORKER__schedule);
    LV2_Log_Logger logger = {0};
    lv2_log_logger_init(&logger, map, lv2_features_data(features, LV2_LOG__log));
    plugin *self = calloc(1, sizeof *self);
    if (self == NULL) {
        log_error((reporter){&logger, "cannot start"}, "out of memory");
        return NULL;
    }
    self->logger = logger;
    if (!gear_open(&self->gear, sample_rate, strcmp(descriptor->URI, STEREO_URI) == 0 ? 2 : 1, &self->logger)) {
        free(self);
        return NULL;
    }
    jobs_init(&self->jobs, &self->gear, schedule);
    if (map == NULL) {
        log_warning((reporter){&logger, "the host has no urid:map"}, "only the built-in amp can play");
        return self;
    }
    self->has_ids = true;
    self->ids = uris_map(map);
    patch_init(&self->patch, &self->ids, map);
    if (schedule == NULL) {
        log_warning((reporter){&logger, "the host has no worker"},
                    "the files, quality, oversampling and pedal switch can be changed only by restoring a state");
    }
    return self;
}

static void connect_port(LV2_Handle instance, uint32_t index, void *buffer)
{
    plugin *self = instance;
    if (index < PORT_COUNT) {
        self->ports.buffers[index] = buffer;
    }
}

static void activate(LV2_Handle instance)
{
    plugin *self = instance;
    tw_rig_reset(self->gear.rig);
    tw_rig_collect(self->gear.rig);
    jobs_resume(&self->jobs);
    self->has_played = false;
}

static void play(plugin *self, uint32_t frames)
{
    void *const *buffers = self->ports.buffers;
    tw_rig *rig = self->gear.rig;
    const tw_controls controls = ports_controls(&self->ports);
    tw_rig_set_controls(rig, &controls);
    if (frames > 0) {
        const float *const in[] = {buffers[PORT_IN], buffers[PORT_IN_RIGHT]};
        float *const out[] = {buffers[PORT_OUT], buffers[PORT_OUT_RIGHT]};
        tw_rig_process(rig, in, out, frames);
        self->has_played = true;
    } else if (!self->has_played) {
        tw_rig_reset(rig); // A host asks for the latency with an empty run, so waiting gear has to be taken up.
    }
    if (buffers[PORT_LATENCY] != NULL) {
        *(float *)buffers[PORT_LATENCY] = (float)tw_rig_latency(rig);
    }
}

static void run(LV2_Handle instance, uint32_t frames)
{
    plugin *self = instance;
    void *const *buffers = self->ports.buffers;
    jobs_begin(&self->jobs, ports_amp_settings(&self->ports));
    if (self->has_ids && buffers[PORT_CONTROL] != NULL) {
        patch_receive(&self->patch, buffers[PORT_CONTROL], &self->jobs);
    }
    jobs_send(&self->jobs); // Before playing, because a host that renders offline does the work at once.
    play(self, frames);
    if (self->has_ids && buffers[PORT_NOTIFY] != NULL) {
        patch_notify(&self->patch, buffers[PORT_NOTIFY], triple_buffer_read(&self->gear.files));
    }
}

static void cleanup(LV2_Handle instance)
{
    plugin *self = instance;
    gear_close(&self->gear);
    free(self);
}

static LV2_Worker_Status work(LV2_Handle instance, LV2_Worker_Respond_Function respond,
                              LV2_Worker_Respond_Handle handle, uint32_t size, const void *data)
{
    (void)respond, (void)handle, (void)size, (void)data;
    plugin *self = instance;
    jobs_work(&self->jobs);
    return LV2_WORKER_SUCCESS;
}

/// The interface requires it, but the worker never responds: the rig and the triple buffer carry its results.
static LV2_Worker_Status work_response(LV2_Handle instance, uint32_t size, const void *data)
{
    (void)instance, (void)size, (void)data;
    return LV2_WORKER_SUCCESS;
}

static LV2_State_Status save(LV2_Handle instance, LV2_State_Store_Function store, LV2_State_Handle handle,
                             uint32_t flags, const LV2_Feature *const *features)
{
    (void)flags;
    plugin *self = instance;
    return self->has_ids ? state_save(&self->gear, &self->ids, store, handle, features) : LV2_STATE_ERR_NO_FEATURE;
}

static LV2_State_Status restore(LV2_Handle instance, LV2_State_Retrieve_Function retrieve, LV2_State_Handle handle,
                                uint32_t flags, const LV2_Feature *const *features)
{
    (void)flags;
    plugin *self = instance;
    return self->has_ids ? state_restore(&self->gear, &self->ids, retrieve, handle, features)
                         : LV2_STATE_ERR_NO_FEATURE;
}

static const void *extension_data(const char *uri)
{
    static const LV2_Worker_Interface worker = {work, work_response, NULL};
    static const LV2_State_Interface state = {save, restore};
    if (strcmp(uri, LV2_WORKER__interface) == 0) {
        return &worker;
    }
    return strcmp(uri, LV2_STATE__interface) == 0 ? &state : NULL;
}

LV2_SYMBOL_EXPORT const LV2_Descriptor *lv2_descriptor(uint32_t index)
{
    static const LV2_Descriptor descriptors[] = {
        {MONO_URI, instantiate, connect_port, activate, run, NULL, cleanup, extension_data},
        {STEREO_URI, instantiate, connect_port, activate, run, NULL, cleanup, extension_data},
    };
    return index < sizeof descriptors / sizeof descriptors[0] ? &descriptors[index] : NULL;
}
