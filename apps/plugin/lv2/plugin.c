// The functions that an LV2 host calls.
#include "plugin/lv2/patch.h"
#include "plugin/lv2/state.h"
#include "plugin/lv2/triple_buffer.h"
#include "plugin/lv2/ui.h"

#include <lv2/atom/util.h>
#include <lv2/core/lv2_util.h>
#include <lv2/worker/worker.h>
#include <stdlib.h>

typedef struct plugin {
    ports ports;
    uris ids;
    bool has_ids; ///< Without them there are no messages and no state.
    LV2_Log_Logger logger;
    player *player;
    const LV2_Worker_Schedule *schedule; ///< NULL if the host has no worker.
    atomic_bool worker_called;           ///< One call is out at a time, so a swept knob cannot flood the host's queue.
    patch patch;
    triple_buffer files;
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
    const size_t channels = strcmp(descriptor->URI, STEREO_URI) == 0 ? 2 : 1;
    self->player = player_create(&(player_options){
        .format = {sample_rate, channels, channels}, .host_works = true, .log = log_player, .context = &self->logger});
    if (self->player == NULL) {
        free(self);
        return NULL;
    }
    self->schedule = schedule;
    ports_init(&self->ports, channels == 2);
    triple_buffer_init(&self->files);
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
    ports_connect(&self->ports, index, buffer);
}

static void activate(LV2_Handle instance)
{
    plugin *self = instance;
    player_reset(self->player);
    self->worker_called = false; // The host may have emptied its queue while the plugin was inactive.
}

/// The requests stay in the player, so a full queue loses nothing.
static void call_worker(plugin *self)
{
    if (self->schedule != NULL && !self->worker_called && player_needs_work(self->player)) {
        const uint32_t call = 0; // Some hosts drop an empty message.
        self->worker_called = true;
        if (self->schedule->schedule_work(self->schedule->handle, sizeof call, &call) != LV2_WORKER_SUCCESS) {
            self->worker_called = false;
        }
    }
}

static void play_midi(plugin *self, const LV2_Atom_Sequence *events)
{
    for (const LV2_Atom_Event *event = lv2_atom_sequence_begin(&events->body);
         !lv2_atom_sequence_is_end(&events->body, events->atom.size, event); event = lv2_atom_sequence_next(event)) {
        if (event->body.type == self->ids.midi_event) {
            player_play_until(self->player, event->time.frames > 0 ? (size_t)event->time.frames : 0);
            player_midi(self->player, (const uint8_t *)(event + 1), event->body.size);
        }
    }
}

static void run(LV2_Handle instance, uint32_t frames)
{
    plugin *self = instance;
    void *const *buffers = self->ports.buffers;
    ports_read(&self->ports, self->player);
    if (self->has_ids && buffers[PORT_CONTROL] != NULL) {
        patch_receive(&self->patch, buffers[PORT_CONTROL], self->player);
    }
    call_worker(self); // Before playing, because a host that renders offline does the work at once.
    const float *const in[] = {buffers[PORT_IN], buffers[PORT_IN_RIGHT]};
    float *const out[] = {buffers[PORT_OUT], buffers[PORT_OUT_RIGHT]};
    player_begin_block(self->player, in, out, frames);
    if (self->has_ids && buffers[PORT_MIDI] != NULL) {
        play_midi(self, buffers[PORT_MIDI]);
    }
    player_end_block(self->player);
    if (buffers[PORT_LATENCY] != NULL) {
        *(float *)buffers[PORT_LATENCY] = (float)player_latency(self->player);
    }
    if (self->has_ids && buffers[PORT_NOTIFY] != NULL) {
        patch_notify(&self->patch, buffers[PORT_NOTIFY], triple_buffer_read(&self->files),
                     player_take_changes(self->player).state);
    }
}

static void cleanup(LV2_Handle instance)
{
    plugin *self = instance;
    player_free(self->player);
    triple_buffer_destroy(&self->files);
    free(self);
}

static LV2_Worker_Status work(LV2_Handle instance, LV2_Worker_Respond_Function respond,
                              LV2_Worker_Respond_Handle handle, uint32_t size, const void *data)
{
    (void)respond, (void)handle, (void)size, (void)data;
    plugin *self = instance;
    player_work(self->player);
    triple_buffer_write(&self->files, self->player);
    self->worker_called = false;
    return LV2_WORKER_SUCCESS;
}

/// The interface requires it, but the worker never responds: the player and the triple buffer carry its results.
static LV2_Worker_Status work_response(LV2_Handle instance, uint32_t size, const void *data)
{
    (void)instance, (void)size, (void)data;
    return LV2_WORKER_SUCCESS;
}

static LV2_State_Status use_state(plugin *self, LV2_State_Status (*use)(state_owner, archive *), archive *host)
{
    if (!self->has_ids) {
        return LV2_STATE_ERR_NO_FEATURE;
    }
    const LV2_State_Status status = use((state_owner){self->player, &self->ports, &self->logger}, host);
    triple_buffer_write(&self->files, self->player);
    return status;
}

static LV2_State_Status save(LV2_Handle instance, LV2_State_Store_Function store, LV2_State_Handle handle,
                             uint32_t flags, const LV2_Feature *const *features)
{
    (void)flags;
    plugin *self = instance;
    archive host = {.ids = &self->ids, .handle = handle, .features = features, .store = store};
    return use_state(self, state_save, &host);
}

static LV2_State_Status restore(LV2_Handle instance, LV2_State_Retrieve_Function retrieve, LV2_State_Handle handle,
                                uint32_t flags, const LV2_Feature *const *features)
{
    (void)flags;
    plugin *self = instance;
    archive host = {.ids = &self->ids, .handle = handle, .features = features, .retrieve = retrieve};
    return use_state(self, state_restore, &host);
}

static player *player_of(LV2_Handle instance)
{
    return ((plugin *)instance)->player;
}

static const void *extension_data(const char *uri)
{
    static const LV2_Worker_Interface worker = {work, work_response, NULL};
    static const LV2_State_Interface state = {save, restore};
    static const player_access access = {PLAYER_ACCESS_VERSION, player_of};
    if (strcmp(uri, PLAYER_ACCESS_URI) == 0) {
        return &access;
    }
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
