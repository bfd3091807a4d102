// An instance's life: starting, playing, its latency and tail, and its state.
#include "plugin/clap/plugin.h"

#include "base/numbers.h"
#include "plugin/common/hosted_player.h"

#include <stdlib.h>
#include <string.h>

static bool init(const clap_plugin_t *plugin)
{
    clap_instance *self = instance_of(plugin);
    const clap_host_t *host = self->host;
    self->host_latency = host->get_extension(host, CLAP_EXT_LATENCY);
    self->host_params = host->get_extension(host, CLAP_EXT_PARAMS);
    self->host_state = host->get_extension(host, CLAP_EXT_STATE);
    self->host_tail = host->get_extension(host, CLAP_EXT_TAIL);
    self->host_timer = host->get_extension(host, CLAP_EXT_TIMER_SUPPORT);
    self->player = hosted_player_create(self->format.inputs, self->format.outputs);
    return self->player != NULL;
}

static void destroy(const clap_plugin_t *plugin)
{
    clap_instance *self = instance_of(plugin);
#ifdef TW_HAVE_WINDOW
    GUI.destroy(plugin);
#endif
    player_free(self->player);
    free(self);
}

static bool activate(const clap_plugin_t *plugin, double sample_rate, uint32_t fewest_frames, uint32_t most_frames)
{
    (void)fewest_frames;
    (void)most_frames;
    clap_instance *self = instance_of(plugin);
    self->format.sample_rate = sample_rate;
    if (!activate_player(self->player, self->format)) {
        return false;
    }
    self->active = true;
    self->restart_wanted = false;
    self->restart_requested = false;
    self->tail = player_tail(self->player);
    if (self->latency != player_latency(self->player)) {
        self->latency = player_latency(self->player);
        if (self->host_latency != NULL) {
            self->host_latency->changed(self->host);
        }
    }
    return true;
}

static void deactivate(const clap_plugin_t *plugin)
{
    instance_of(plugin)->active = false;
}

static bool start_processing(const clap_plugin_t *plugin)
{
    (void)plugin;
    return true;
}

static void stop_processing(const clap_plugin_t *plugin)
{
    (void)plugin;
}

static void reset(const clap_plugin_t *plugin)
{
    player_reset(instance_of(plugin)->player);
}

static host_bus bus_of(const clap_audio_buffer_t *buffers, uint32_t count)
{
    return count > 0 ? (host_bus){buffers->data32, buffers->channel_count} : (host_bus){0};
}

static void ask_main_thread(clap_instance *self, atomic_bool *request)
{
    if (!atomic_exchange(request, true)) {
        self->host->request_callback(self->host);
    }
}

static clap_process_status process(const clap_plugin_t *plugin, const clap_process_t *block)
{
    clap_instance *self = instance_of(plugin);
    begin_host_block(self->player, self->format, bus_of(block->audio_inputs, block->audio_inputs_count),
                     bus_of(block->audio_outputs, block->audio_outputs_count), block->frames_count);
    exchange_events(self, block->in_events, block->out_events);
    player_end_block(self->player);
    if (block->audio_outputs_count > 0) {
        block->audio_outputs->constant_mask = 0;
    }

    const player_changes changes = player_take_changes(self->player);
    send_own_changes(self, changes.parameters, block->out_events);
    if (changes.state) {
        ask_main_thread(self, &self->state_changed);
    }
    if (self->latency != player_latency(self->player)) {
        ask_main_thread(self, &self->restart_wanted);
    }
    if (self->tail != player_tail(self->player) && self->host_tail != NULL) {
        self->tail = player_tail(self->player);
        self->host_tail->changed(self->host);
    }
    return CLAP_PROCESS_CONTINUE; // Asleep, it would not take up new gear or move its meters.
}

static void rescan_values(const clap_instance *self)
{
    if (self->host_params != NULL) {
        self->host_params->rescan(self->host, CLAP_PARAM_RESCAN_VALUES);
    }
}

void report_changes(clap_instance *self)
{
    const player_changes changes = player_take_changes(self->player);
    if (changes.parameters != 0) {
        rescan_values(self);
    }
    if ((atomic_exchange(&self->state_changed, false) || changes.state) && self->host_state != NULL) {
        self->host_state->mark_dirty(self->host);
    }
    if (self->active && self->restart_wanted && !self->restart_requested) {
        self->restart_requested = true;
        self->host->request_restart(self->host);
    }
}

static void on_main_thread(const clap_plugin_t *plugin)
{
    report_changes(instance_of(plugin));
}

static uint32_t get_latency(const clap_plugin_t *plugin)
{
    return (uint32_t)instance_of(plugin)->latency;
}

static uint32_t get_tail(const clap_plugin_t *plugin)
{
    return (uint32_t)tw_min(player_tail(instance_of(plugin)->player), INT32_MAX);
}

static bool needs_real_time(const clap_plugin_t *plugin)
{
    (void)plugin;
    return false;
}

static bool set_render_mode(const clap_plugin_t *plugin, int32_t mode)
{
    player_set_offline(instance_of(plugin)->player, mode == CLAP_RENDER_OFFLINE);
    return true;
}

static int32_t write_stream(void *stream, const void *bytes, int32_t size)
{
    const clap_ostream_t *out = *(const clap_ostream_t **)stream;
    return (int32_t)out->write(out, bytes, (uint64_t)size);
}

static int32_t read_stream(void *stream, void *bytes, int32_t size)
{
    const clap_istream_t *in = *(const clap_istream_t **)stream;
    return (int32_t)in->read(in, bytes, (uint64_t)size);
}

static bool save(const clap_plugin_t *plugin, const clap_ostream_t *stream)
{
    return save_state_to_stream(instance_of(plugin)->player, write_stream, &stream);
}

static bool load(const clap_plugin_t *plugin, const clap_istream_t *stream)
{
    clap_instance *self = instance_of(plugin);
    const bool loaded = load_state_from_stream(self->player, read_stream, &stream);
    if (loaded) {
        player_take_changes(self->player); // The host's own state does not make its project dirty.
        rescan_values(self);
    }
    return loaded;
}

static const void *get_extension(const clap_plugin_t *plugin, const char *id)
{
    (void)plugin;
    static const clap_plugin_latency_t latency = {get_latency};
    static const clap_plugin_render_t render = {needs_real_time, set_render_mode};
    static const clap_plugin_state_t state = {save, load};
    static const clap_plugin_tail_t tail = {get_tail};
    static const struct {
        const char *id;
        const void *functions;
    } extensions[] = {
        {CLAP_EXT_AUDIO_PORTS, &AUDIO_PORTS},
        {CLAP_EXT_LATENCY, &latency},
        {CLAP_EXT_NOTE_PORTS, &NOTE_PORTS},
        {CLAP_EXT_PARAMS, &PARAMETERS},
        {CLAP_EXT_RENDER, &render},
        {CLAP_EXT_STATE, &state},
        {CLAP_EXT_TAIL, &tail},
#ifdef TW_HAVE_WINDOW
        {CLAP_EXT_GUI, &GUI},
        {CLAP_EXT_TIMER_SUPPORT, &TIMER},
#endif
    };
    for (size_t i = 0; i < TW_COUNT_OF(extensions); i++) {
        if (strcmp(id, extensions[i].id) == 0) {
            return extensions[i].functions;
        }
    }
    return NULL;
}

const clap_plugin_t *create_instance(const clap_host_t *host, const clap_plugin_descriptor_t *descriptor, size_t inputs,
                                     size_t outputs)
{
    clap_instance *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    self->plugin =
        (clap_plugin_t){descriptor,      self,  init,    destroy,       activate,      deactivate, start_processing,
                        stop_processing, reset, process, get_extension, on_main_thread};
    self->host = host;
    self->format = (player_format){.inputs = inputs, .outputs = outputs};
    return &self->plugin;
}
