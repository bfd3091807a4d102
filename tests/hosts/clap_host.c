#include "hosts/clap_host.h"

#include "hosts/native.h"
#include "plugin/clap/plugin.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TIMER_ID = 42 };

const char ENTRY_POINTS[] = "clap_entry\n";

static host *owner(const clap_host_t *clap)
{
    return clap->host_data;
}

static const void *extension(const host *self, const char *id)
{
    const void *found = self->plugin->get_extension(self->plugin, id);
    assert_non_null(found);
    return found;
}

static void request_restart(const clap_host_t *clap)
{
    owner(clap)->heard.latency++;
}

static void request_callback(const clap_host_t *clap)
{
    owner(clap)->wants_callback = true;
}

static void ignore_request(const clap_host_t *clap)
{
    (void)clap;
}

static void latency_changed(const clap_host_t *clap)
{
    assert_false(owner(clap)->active);
    owner(clap)->latency_changed = true;
}

static void tail_changed(const clap_host_t *clap)
{
    owner(clap)->tail_changes++;
}

static void rescan(const clap_host_t *clap, clap_param_rescan_flags flags)
{
    assert_int_equal(flags, CLAP_PARAM_RESCAN_VALUES);
    owner(clap)->heard.values++;
}

static void mark_dirty(const clap_host_t *clap)
{
    owner(clap)->heard.dirty++;
}

static bool register_timer(const clap_host_t *clap, uint32_t period, clap_id *id)
{
    assert_in_range(period, 10, 40);
    owner(clap)->heard.timers++;
    *id = TIMER_ID;
    return true;
}

static bool unregister_timer(const clap_host_t *clap, clap_id id)
{
    assert_int_equal(id, TIMER_ID);
    owner(clap)->heard.timers--;
    return true;
}

static bool request_resize(const clap_host_t *clap, uint32_t width, uint32_t height)
{
    owner(clap)->heard.width = width;
    owner(clap)->heard.height = height;
    return true;
}

static const void *get_extension(const clap_host_t *clap, const char *id)
{
    (void)clap;
    static const clap_host_gui_t gui = {.request_resize = request_resize};
    static const clap_host_latency_t latency = {latency_changed};
    static const clap_host_params_t parameters = {.rescan = rescan, .request_flush = ignore_request};
    static const clap_host_state_t state = {mark_dirty};
    static const clap_host_tail_t tail = {tail_changed};
    static const clap_host_timer_support_t timer = {register_timer, unregister_timer};
    static const void *const known[][2] = {{CLAP_EXT_GUI, &gui},           {CLAP_EXT_LATENCY, &latency},
                                           {CLAP_EXT_PARAMS, &parameters}, {CLAP_EXT_STATE, &state},
                                           {CLAP_EXT_TAIL, &tail},         {CLAP_EXT_TIMER_SUPPORT, &timer}};
    for (size_t i = 0; i < COUNT_OF(known) - !HOST_OFFERS_TIMER; i++) {
        if (strcmp(id, known[i][0]) == 0) {
            return known[i][1];
        }
    }
    return NULL;
}

host *host_create(size_t inputs, size_t outputs)
{
    host *self = calloc(1, sizeof *self);
    self->clap = (clap_host_t){CLAP_VERSION_INIT, self,           "Test",          "", "", "1", get_extension,
                               request_restart,   ignore_request, request_callback};
    self->library = dlopen(BINARY, RTLD_NOW);
    assert_non_null(self->library);
    self->entry = dlsym(self->library, "clap_entry");
    assert_true(self->entry->init(BINARY));
    const clap_plugin_factory_t *factory = self->entry->get_factory(CLAP_PLUGIN_FACTORY_ID);
    static const char *const ids[] = {"org.tonewright.mono", "org.tonewright.mono-to-stereo", "org.tonewright.stereo"};
    self->plugin = factory->create_plugin(factory, &self->clap, ids[inputs + outputs - 2]);
    assert_true(self->plugin->init(self->plugin));
    self->parameters = extension(self, CLAP_EXT_PARAMS);

    const clap_plugin_audio_ports_t *ports = extension(self, CLAP_EXT_AUDIO_PORTS);
    clap_audio_port_info_t port;
    assert_true(ports->get(self->plugin, 0, true, &port) && port.channel_count == inputs);
    assert_true(ports->get(self->plugin, 0, false, &port) && port.channel_count == outputs);
    self->inputs = inputs;
    self->outputs = outputs;
    return self;
}

player *host_player(host *self)
{
    return instance_of(self->plugin)->player;
}

static void deactivate(host *self)
{
    if (self->active) {
        self->plugin->stop_processing(self->plugin);
        self->plugin->deactivate(self->plugin);
        self->active = false;
    }
}

void host_free(host *self)
{
    deactivate(self);
    self->plugin->destroy(self->plugin);
    assert_int_equal(self->heard.timers, 0);
    self->entry->deinit();
    dlclose(self->library);
    free(self);
}

bool host_activate(host *self, double rate)
{
    deactivate(self);
    self->active =
        self->plugin->activate(self->plugin, rate, 1, 1U << 16U) && self->plugin->start_processing(self->plugin);
    if (self->latency_changed) {
        self->latency = ((const clap_plugin_latency_t *)extension(self, CLAP_EXT_LATENCY))->get(self->plugin);
        self->latency_changed = false;
    }
    return self->active;
}

void host_set_offline(host *self, bool offline)
{
    const clap_plugin_render_t *render = extension(self, CLAP_EXT_RENDER);
    assert_true(render->set(self->plugin, offline ? CLAP_RENDER_OFFLINE : CLAP_RENDER_REALTIME));
}

size_t host_latency(host *self)
{
    return self->latency;
}

size_t host_tail(host *self)
{
    return ((const clap_plugin_tail_t *)extension(self, CLAP_EXT_TAIL))->get(self->plugin);
}

static uint32_t count_events(const clap_input_events_t *list)
{
    return (uint32_t)((const host *)list->ctx)->event_count;
}

static const clap_event_header_t *get_event(const clap_input_events_t *list, uint32_t index)
{
    return ((const host *)list->ctx)->events[index];
}

static bool hear_event(const clap_output_events_t *list, const clap_event_header_t *header)
{
    host *self = list->ctx;
    notices *heard = &self->heard;
    if (self->takes_one_event && self->events_taken++ > 0) {
        return false;
    }
    heard->begun += header->type == CLAP_EVENT_PARAM_GESTURE_BEGIN;
    heard->ended += header->type == CLAP_EVENT_PARAM_GESTURE_END;
    if (header->type == CLAP_EVENT_PARAM_VALUE) {
        heard->edited = ((const clap_event_param_value_t *)header)->param_id;
        heard->value = ((const clap_event_param_value_t *)header)->value;
        if ((header->flags & CLAP_EVENT_DONT_RECORD) != 0) {
            self->unrecorded++;
        } else {
            ++*(heard->begun > heard->ended ? &heard->edits : &heard->strays);
        }
    }
    return true;
}

void host_process_events(host *self, float **in, float **out, size_t frames, const clap_event_header_t *const *events,
                         size_t count)
{
    for (self->event_count = 0; self->event_count < count; self->event_count++) {
        self->events[self->event_count] = events[self->event_count];
    }
    self->events_taken = 0;
    const clap_input_events_t to_plugin = {self, count_events, get_event};
    const clap_output_events_t from_plugin = {self, hear_event};
    if (frames == 0) {
        self->parameters->flush(self->plugin, &to_plugin, &from_plugin);
        return;
    }
    const clap_audio_buffer_t input = {.data32 = in, .channel_count = (uint32_t)self->inputs};
    clap_audio_buffer_t output = {.data32 = out, .channel_count = (uint32_t)self->outputs};
    self->plugin->process(
        self->plugin, &(clap_process_t){-1, (uint32_t)frames, NULL, &input, &output, 1, 1, &to_plugin, &from_plugin});
}

void host_process(host *self, float **in, float **out, size_t frames, const change *changes, size_t count)
{
    clap_event_param_value_t values[MOST_CHANGES];
    const clap_event_header_t *events[MOST_CHANGES];
    for (size_t i = 0; i < count; i++) {
        values[i] = (clap_event_param_value_t){.header = {sizeof values[i], (uint32_t)changes[i].frame,
                                                          CLAP_CORE_EVENT_SPACE_ID, CLAP_EVENT_PARAM_VALUE, 0},
                                               .param_id = changes[i].id,
                                               .value = changes[i].value};
        events[i] = &values[i].header;
    }
    host_process_events(self, in, out, frames, events, count);
}

void host_idle(host *self)
{
    run_system_timers();
    if (atomic_exchange(&self->wants_callback, false)) {
        self->plugin->on_main_thread(self->plugin);
    }
    if (self->heard.timers > 0) {
        ((const clap_plugin_timer_support_t *)extension(self, CLAP_EXT_TIMER_SUPPORT))
            ->on_timer(self->plugin, TIMER_ID);
    }
}

notices *host_notices(host *self)
{
    return &self->heard;
}

bool host_list_parameter(host *self, size_t index, listed_parameter *listed)
{
    clap_param_info_t info;
    const bool exists = self->parameters->get_info(self->plugin, (uint32_t)index, &info);
    assert_int_equal(exists, index < self->parameters->count(self->plugin));
    if (exists) {
        *listed = (listed_parameter){.id = info.id,
                                     .range = {info.min_value, info.max_value, info.default_value},
                                     .stepped = (info.flags & CLAP_PARAM_IS_STEPPED) != 0,
                                     .bypass = (info.flags & CLAP_PARAM_IS_BYPASS) != 0};
        snprintf(listed->name, sizeof listed->name, "%.127s", info.name);
    }
    return exists;
}

double host_get(host *self, uint32_t id)
{
    double value = 0;
    assert_true(self->parameters->get_value(self->plugin, id, &value));
    return value;
}

void host_text_of(host *self, uint32_t id, double value, char text[128])
{
    assert_true(self->parameters->value_to_text(self->plugin, id, value, text, 128));
}

bool host_value_of(host *self, uint32_t id, const char *text, double *value)
{
    return self->parameters->text_to_value(self->plugin, id, text, value);
}

static int64_t read_bytes(const clap_istream_t *from, void *bytes, uint64_t size)
{
    return stream_read(from->ctx, bytes, (size_t)size);
}

static int64_t write_bytes(const clap_ostream_t *to, const void *bytes, uint64_t size)
{
    return stream_write(to->ctx, bytes, (size_t)size);
}

bool host_save(host *self, stream *to)
{
    const clap_plugin_state_t *state = extension(self, CLAP_EXT_STATE);
    return state->save(self->plugin, &(clap_ostream_t){to, write_bytes});
}

bool host_load(host *self, stream *from)
{
    const clap_plugin_state_t *state = extension(self, CLAP_EXT_STATE);
    from->position = 0;
    return state->load(self->plugin, &(clap_istream_t){from, read_bytes});
}

bool host_open_window(host *self, uintptr_t parent, double scale)
{
    const clap_plugin_gui_t *gui = self->plugin->get_extension(self->plugin, CLAP_EXT_GUI);
    if (gui == NULL) {
        return false;
    }
    assert_false(gui->is_api_supported(self->plugin, CLAP_WINDOW_API_WAYLAND, false));
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const clap_window_t native = WINDOW_IS_HWND ? (clap_window_t){.api = CLAP_WINDOW_API_WIN32, .win32 = (void *)parent}
                                                : (clap_window_t){.api = CLAP_WINDOW_API_X11, .x11 = (clap_xwnd)parent};
    assert_true(gui->create(self->plugin, native.api, false));
    uint32_t width = 0;
    uint32_t height = 0;
    assert_true(gui->set_scale(self->plugin, scale) && gui->get_size(self->plugin, &width, &height));
    request_resize(&self->clap, width, height);
    if (!gui->set_parent(self->plugin, &native)) {
        gui->destroy(self->plugin);
        return false;
    }
    return gui->show(self->plugin);
}

void host_scale_window(host *self, double scale)
{
    assert_true(((const clap_plugin_gui_t *)extension(self, CLAP_EXT_GUI))->set_scale(self->plugin, scale));
}

void host_close_window(host *self)
{
    const clap_plugin_gui_t *gui = extension(self, CLAP_EXT_GUI);
    assert_true(gui->hide(self->plugin));
    gui->destroy(self->plugin);
}
