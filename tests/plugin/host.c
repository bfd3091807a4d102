#include "plugin/host.h"

#include "support/play.h"
#include "support/test.h"

#include <limits.h>
#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>
#include <lv2/patch/patch.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_URIS = 256 };

static char *mapped_uris[MOST_URIS];

LV2_URID urid(const char *uri)
{
    LV2_URID number = 1;
    while (mapped_uris[number] != NULL && strcmp(mapped_uris[number], uri) != 0) {
        number++;
        assert_true(number < MOST_URIS);
    }
    if (mapped_uris[number] == NULL) {
        mapped_uris[number] = strdup(uri);
    }
    return number;
}

static LV2_URID map_uri(LV2_URID_Map_Handle handle, const char *uri)
{
    (void)handle;
    return urid(uri);
}

static const char *unmap_uri(LV2_URID_Unmap_Handle handle, LV2_URID number)
{
    (void)handle;
    return mapped_uris[number];
}

LilvWorld *world;
LV2_URID_Map urid_map = {NULL, map_uri};
LV2_URID_Unmap urid_unmap = {NULL, unmap_uri};

void open_world(const char *bundle)
{
    world = lilv_world_new();
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/", bundle);
    LilvNode *uri = lilv_new_file_uri(world, NULL, folder);
    lilv_world_load_bundle(world, uri);
    lilv_node_free(uri);
}

int close_world(void **state)
{
    (void)state;
    lilv_world_free(world);
    return 0;
}

const LilvPlugin *find_plugin(const char *uri)
{
    LilvNode *node = lilv_new_uri(world, uri);
    const LilvPlugin *plugin = lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world), node);
    lilv_node_free(node);
    assert_non_null(plugin);
    return plugin;
}

__attribute__((format(printf, 3, 0))) static int log_list(LV2_Log_Handle handle, LV2_URID type, const char *format,
                                                          va_list arguments)
{
    (void)type;
    host *self = handle;
    const size_t used = strlen(self->logged);
    return vsnprintf(self->logged + used, sizeof self->logged - used, format, arguments);
}

__attribute__((format(printf, 3, 4))) static int log_line(LV2_Log_Handle handle, LV2_URID type, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = log_list(handle, type, format, arguments);
    va_end(arguments);
    return length;
}

/// The plugin's calls are all alike, so the queue is only a count.
static LV2_Worker_Status schedule_work(LV2_Worker_Schedule_Handle handle, uint32_t size, const void *data)
{
    (void)size, (void)data;
    host *self = handle;
    if (self->mode == WORKER_FULL) {
        return LV2_WORKER_ERR_NO_SPACE;
    }
    self->requests++;
    self->queued++;
    if (self->mode == WORKER_IMMEDIATE) {
        host_work(self);
    }
    return LV2_WORKER_SUCCESS;
}

static LV2_Worker_Status refuse_response(LV2_Worker_Respond_Handle handle, uint32_t size, const void *data)
{
    (void)handle, (void)size, (void)data;
    return LV2_WORKER_ERR_NO_SPACE;
}

void host_work(host *self)
{
    const LV2_Worker_Interface *worker = lilv_instance_get_extension_data(self->instance, LV2_WORKER__interface);
    for (; self->queued > 0; self->queued--) {
        worker->work(lilv_instance_get_handle(self->instance), refuse_response, NULL, sizeof(uint32_t), &(uint32_t){0});
    }
}

static bool port_is(const host *self, uint32_t index, const char *kind)
{
    LilvNode *node = lilv_new_uri(world, kind);
    const bool is = lilv_port_is_a(self->plugin, lilv_plugin_get_port_by_index(self->plugin, index), node);
    lilv_node_free(node);
    return is;
}

static bool takes_midi(const host *self, uint32_t index)
{
    LilvNode *node = lilv_new_uri(world, LV2_MIDI__MidiEvent);
    const bool takes = lilv_port_supports_event(self->plugin, lilv_plugin_get_port_by_index(self->plugin, index), node);
    lilv_node_free(node);
    return takes;
}

void host_connect(host *self)
{
    const uint32_t count = lilv_plugin_get_num_ports(self->plugin);
    assert_true(count <= MOST_PORTS);
    lilv_plugin_get_port_ranges_float(self->plugin, NULL, NULL, self->values);
    size_t outputs = 0;
    self->channels = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_input = port_is(self, i, LV2_CORE__InputPort);
        if (port_is(self, i, LV2_CORE__ControlPort)) {
            lilv_instance_connect_port(self->instance, i, &self->values[i]);
        } else if (takes_midi(self, i)) {
            lilv_instance_connect_port(self->instance, i, &self->midi);
        } else if (port_is(self, i, LV2_ATOM__AtomPort)) {
            lilv_instance_connect_port(self->instance, i, is_input ? &self->control : &self->notify);
        } else if (is_input) {
            self->inputs[self->channels++] = i;
        } else {
            self->outputs[outputs++] = i;
        }
    }
}

static void clear_control(host *self)
{
    lv2_atom_forge_set_buffer(&self->forge, (uint8_t *)&self->control, sizeof self->control);
    lv2_atom_forge_sequence_head(&self->forge, &self->control_frame, 0);
    self->midi.sequence.atom = (LV2_Atom){sizeof self->midi.sequence.body, self->forge.Sequence};
}

host *host_create(const char *uri, double rate, worker_mode mode)
{
    host *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->plugin = find_plugin(uri);
    self->mode = mode;
    self->notify_capacity = ATOM_CAPACITY;
    self->schedule = (LV2_Worker_Schedule){self, schedule_work};
    self->log = (LV2_Log_Log){self, log_line, log_list};
    const LV2_Feature offered[] = {
        {LV2_URID__map, &urid_map}, {LV2_LOG__log, &self->log}, {LV2_WORKER__schedule, &self->schedule}};
    const LV2_Feature *const features[] = {&offered[0], &offered[1], mode != WORKER_ABSENT ? &offered[2] : NULL, NULL};
    self->instance = lilv_plugin_instantiate(self->plugin, rate, features);
    if (self->instance != NULL) {
        host_connect(self);
    }
    lv2_atom_forge_init(&self->forge, &urid_map);
    clear_control(self);
    return self;
}

host *host_start(void)
{
    host *self = host_create(URN("mono"), 48000, WORKER_QUEUED);
    assert_non_null(self->instance);
    lilv_instance_activate(self->instance);
    return self;
}

void host_free(host *self)
{
    lilv_instance_free(self->instance);
    free(self);
}

float *host_port(host *self, const char *symbol)
{
    LilvNode *node = lilv_new_string(world, symbol);
    const LilvPort *port = lilv_plugin_get_port_by_symbol(self->plugin, node);
    lilv_node_free(node);
    assert_non_null(port);
    return &self->values[lilv_port_get_index(self->plugin, port)];
}

static void begin_message(host *self, LV2_Atom_Forge_Frame *frame, const char *type, const char *parameter)
{
    lv2_atom_forge_frame_time(&self->forge, 0);
    lv2_atom_forge_object(&self->forge, frame, 0, urid(type));
    if (parameter != NULL) {
        lv2_atom_forge_key(&self->forge, urid(LV2_PATCH__property));
        lv2_atom_forge_urid(&self->forge, urid(parameter));
    }
}

void host_set_value(host *self, const char *parameter, const char *type, const void *value, size_t size)
{
    LV2_Atom_Forge_Frame frame;
    begin_message(self, &frame, LV2_PATCH__Set, parameter);
    lv2_atom_forge_key(&self->forge, urid(LV2_PATCH__value));
    lv2_atom_forge_atom(&self->forge, (uint32_t)size, urid(type));
    assert_true(lv2_atom_forge_write(&self->forge, value, (uint32_t)size) != 0);
    lv2_atom_forge_pop(&self->forge, &frame);
}

void host_set_file(host *self, const char *parameter, const char *name)
{
    char folder[PATH_MAX];
    char path[2 * PATH_MAX] = "";
    assert_non_null(getcwd(folder, sizeof folder));
    if (name[0] != '\0') {
        snprintf(path, sizeof path, "%s/%s", folder, name);
    }
    host_set_value(self, parameter, LV2_ATOM__Path, path, strlen(path) + 1);
}

void host_get(host *self, const char *parameter)
{
    LV2_Atom_Forge_Frame frame;
    begin_message(self, &frame, LV2_PATCH__Get, parameter);
    lv2_atom_forge_pop(&self->forge, &frame);
}

void host_move_controller(host *self, size_t frame, uint8_t controller, uint8_t position)
{
    const struct {
        LV2_Atom_Event event;
        uint8_t bytes[3];
    } message = {{{(int64_t)frame}, {sizeof message.bytes, urid(LV2_MIDI__MidiEvent)}},
                 {LV2_MIDI_MSG_CONTROLLER, controller, position}};
    assert_non_null(lv2_atom_sequence_append_event(&self->midi.sequence, ATOM_CAPACITY, &message.event));
}

void host_run(host *self, float *const *in, float *const *out, size_t frames)
{
    for (size_t i = 0; i < self->channels; i++) {
        lilv_instance_connect_port(self->instance, self->inputs[i], in[i]);
        lilv_instance_connect_port(self->instance, self->outputs[i], out[i]);
    }
    self->notify.sequence.atom = (LV2_Atom){self->notify_capacity, self->forge.Chunk};
    lilv_instance_run(self->instance, (uint32_t)frames);
    clear_control(self);
}

void host_poll(host *self)
{
    float *const none[2] = {NULL};
    host_run(self, none, none, 0);
}

void host_settle(host *self)
{
    for (host_poll(self); self->queued > 0; host_poll(self)) {
        host_work(self);
    }
    lilv_instance_deactivate(self->instance);
    lilv_instance_activate(self->instance);
}

float *host_play(host *self, const float *in, size_t frames, size_t block)
{
    float *dry = memcpy(zeroed_samples(frames), in, frames * sizeof(float));
    float *out = zeroed_samples(frames);
    for (size_t done = 0; done < frames; done += block) {
        host_run(self, (float *[2]){dry + done}, (float *[2]){out + done},
                 frames - done < block ? frames - done : block);
        host_work(self);
    }
    free(dry);
    return out;
}

static const LV2_Atom *property_of(const LV2_Atom_Object *message, const char *key)
{
    const LV2_Atom *value = NULL;
    lv2_atom_object_get(message, urid(key), &value, 0);
    assert_non_null(value);
    return value;
}

const LV2_Atom_Object *host_notification(const host *self, const char *type, const char *parameter)
{
    const LV2_Atom_Sequence *events = &self->notify.sequence;
    assert_int_equal(events->atom.type, self->forge.Sequence);
    assert_true(events->atom.size <= self->notify_capacity);
    for (const LV2_Atom_Event *event = lv2_atom_sequence_begin(&events->body);
         !lv2_atom_sequence_is_end(&events->body, events->atom.size, event); event = lv2_atom_sequence_next(event)) {
        const LV2_Atom_Object *message = (const LV2_Atom_Object *)&event->body;
        if (message->body.otype == urid(type) &&
            (parameter == NULL ||
             ((const LV2_Atom_URID *)property_of(message, LV2_PATCH__property))->body == urid(parameter))) {
            return message;
        }
    }
    return NULL;
}

const char *host_notified_path(const host *self, const char *parameter)
{
    const LV2_Atom_Object *message = host_notification(self, LV2_PATCH__Set, parameter);
    if (message == NULL) {
        return NULL;
    }
    const LV2_Atom *value = property_of(message, LV2_PATCH__value);
    assert_int_equal(value->type, self->forge.Path);
    return (const char *)(value + 1);
}

static const void *get_port_value(const char *symbol, void *context, uint32_t *size, uint32_t *type)
{
    *size = sizeof(float);
    *type = urid(LV2_ATOM__Float);
    return host_port(context, symbol);
}

static void set_port_value(const char *symbol, void *context, const void *value, uint32_t size, uint32_t type)
{
    assert_true(size == sizeof(float) && type == urid(LV2_ATOM__Float));
    memcpy(host_port(context, symbol), value, size);
}

void host_save(host *self, const char *folder)
{
    LilvState *state =
        lilv_state_new_from_instance(self->plugin, self->instance, &urid_map, NULL, folder, folder, folder,
                                     get_port_value, self, LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE, NULL);
    assert_non_null(state);
    assert_int_equal(lilv_state_save(world, &urid_map, &urid_unmap, state, NULL, folder, "state.ttl"), 0);
    lilv_state_free(state);
}

void host_restore(host *self, const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/state.ttl", folder);
    // A world of its own remembers nothing from an earlier load.
    LilvWorld *reader = lilv_world_new();
    LilvState *state = lilv_state_new_from_file(reader, &urid_map, NULL, path);
    assert_non_null(state);
    lilv_state_restore(state, self->instance, set_port_value, self, 0, NULL);
    lilv_state_free(state);
    lilv_world_free(reader);
}

LilvState *host_snapshot(host *self)
{
    return lilv_state_new_from_instance(self->plugin, self->instance, &urid_map, NULL, NULL, NULL, NULL, NULL, NULL, 0,
                                        NULL);
}
