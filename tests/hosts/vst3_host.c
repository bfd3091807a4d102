#include "hosts/vst3_host.h"

#include "hosts/native.h"
#include "plugin/vst3/plugin.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define CALL(object, function, ...) (*(object))->function(object, __VA_ARGS__)
#define CALL0(object, function) (*(object))->function(object)
#define REQUIRE(object, function, ...) assert_int_equal(CALL(object, function, __VA_ARGS__), V3_OK)

#if defined(_WIN32)
#define ENTER "InitDll"
#define LEAVE "ExitDll"
const char ENTRY_POINTS[] = LEAVE "\nGetPluginFactory\n" ENTER "\n";
#else
#define ENTER "ModuleEntry"
#define LEAVE "ModuleExit"
const char ENTRY_POINTS[] = "GetPluginFactory\n" ENTER "\n" LEAVE "\n";
#endif

static host *owner(void *part)
{
    return ((host_part *)part)->owner;
}

static uint32_t ref(void *part)
{
    return (uint32_t)++owner(part)->references;
}

static uint32_t unref(void *part)
{
    return (uint32_t)--owner(part)->references;
}

static v3_result query(void *part, const v3_tuid id, void **found)
{
    host *self = owner(part);
    *found = NULL;
    if (HOST_OFFERS_TIMER && v3_tuid_match(id, v3_run_loop_iid) &&
        (part == &self->frame || (part == &self->context && self->context_has_run_loop))) {
        *found = &self->run_loop;
    } else if (v3_tuid_match(id, v3_component_handler2_iid) && part == &self->handler) {
        *found = &self->project;
    } else {
        return V3_NO_INTERFACE;
    }
    ref(part);
    return V3_OK;
}

#define UNKNOWN .query_interface = query, .ref = ref, .unref = unref

static v3_result begin_edit(void *part, v3_param_id id)
{
    (void)id;
    owner(part)->heard.begun++;
    return V3_OK;
}

static v3_result perform_edit(void *part, v3_param_id id, double normalized)
{
    notices *heard = &owner(part)->heard;
    heard->edited = id;
    heard->value = CALL(owner(part)->controller, normalised_parameter_to_plain, id, normalized);
    ++*(heard->begun > heard->ended ? &heard->edits : &heard->strays);
    return V3_OK;
}

static v3_result end_edit(void *part, v3_param_id id)
{
    (void)id;
    owner(part)->heard.ended++;
    return V3_OK;
}

static v3_result restart_component(void *part, int32_t flags)
{
    host *self = owner(part);
    const bool on_main_thread = pthread_equal(pthread_self(), self->main_thread) != 0;
    assert_false(on_main_thread && self->is_loading); // Ardour 7 would deadlock.
    self->calls_from_other_threads += !on_main_thread;
    self->heard.latency += (flags & V3_RESTART_LATENCY_CHANGED) != 0;
    self->midi_map_changes += (flags & V3_RESTART_MIDI_CC_ASSIGNMENT_CHANGED) != 0;
    self->heard.values += (flags & V3_RESTART_PARAM_VALUES_CHANGED) != 0;
    return V3_OK;
}

static v3_result set_dirty(void *part, v3_bool dirty)
{
    owner(part)->heard.dirty += dirty;
    return V3_OK;
}

static v3_result resize_view(void *part, struct v3_plugin_view **view, struct v3_view_rect *area)
{
    owner(part)->heard.width = (unsigned)(area->right - area->left);
    owner(part)->heard.height = (unsigned)(area->bottom - area->top);
    return CALL(view, on_size, area);
}

static v3_result register_timer(void *part, struct v3_timer_handler **timer, uint64_t period)
{
    host *self = owner(part);
    assert_in_range(period, 10, 40);
    assert_true(self->heard.timers < COUNT_OF(self->timers));
    CALL0(timer, ref);
    self->timers[self->heard.timers++] = timer;
    return V3_OK;
}

static v3_result unregister_timer(void *part, struct v3_timer_handler **timer)
{
    host *self = owner(part);
    assert_true(self->heard.timers > 0);
    assert_ptr_equal(self->timers[--self->heard.timers], timer);
    CALL0(timer, unref);
    return V3_OK;
}

void *interface_of(void *object, const v3_tuid id)
{
    void *found = NULL;
    REQUIRE((struct v3_funknown **)object, query_interface, id, &found);
    return found;
}

/// ISO C has no cast from dlsym()'s result to a function.
static void find_function(const host *self, const char *name, void *function)
{
    void *address = dlsym(self->library, name);
    assert_non_null(address);
    memcpy(function, &address, sizeof address);
}

static struct v3_component **create_component(host *self)
{
    self->library = dlopen(BINARY, RTLD_NOW);
    assert_non_null(self->library);
    bool (*enter)(void *) = NULL;
    struct v3_plugin_factory **(*get_factory)(void) = NULL;
    find_function(self, ENTER, &enter);
    find_function(self, "GetPluginFactory", &get_factory);
    assert_true(enter(self->library));
    struct v3_plugin_factory **factory = get_factory();
    void *component = NULL;
    static const v3_tuid ids[] = {V3_ID(0x546F6E65, 0x77726967, 0x6874A1C4, 0x5E0D3B72),
                                  V3_ID(0x546F6E65, 0x77726967, 0x6874A1C4, 0x5E0D3B74),
                                  V3_ID(0x546F6E65, 0x77726967, 0x6874A1C4, 0x5E0D3B73)};
    REQUIRE(factory, create_instance, ids[self->inputs + self->outputs - 2], v3_component_iid, &component);
    assert_int_equal(CALL0(factory, unref), 0);
    return component;
}

host *host_create_with(size_t inputs, size_t outputs, bool context_has_run_loop)
{
    static const struct v3_funknown context = {UNKNOWN};
    static const struct v3_component_handler handler = {UNKNOWN, begin_edit, perform_edit, end_edit, restart_component};
    static const struct v3_component_handler2 project = {UNKNOWN, .set_dirty = set_dirty};
    static const struct v3_plugin_frame frame = {UNKNOWN, resize_view};
    static const struct v3_run_loop run_loop = {UNKNOWN, .register_timer = register_timer,
                                                .unregister_timer = unregister_timer};
    host *self = malloc(sizeof *self);
    *self = (host){.context = {&context, self},
                   .handler = {&handler, self},
                   .project = {&project, self},
                   .frame = {&frame, self},
                   .run_loop = {&run_loop, self},
                   .context_has_run_loop = context_has_run_loop,
                   .main_thread = pthread_self(),
                   .inputs = inputs,
                   .outputs = outputs};
    self->component = create_component(self);
    REQUIRE(self->component, initialize, (void *)&self->context);
    self->processor = interface_of(self->component, v3_audio_processor_iid);
    self->controller = interface_of(self->component, v3_edit_controller_iid);
    REQUIRE(self->controller, set_component_handler, (void *)&self->handler);
    struct v3_bus_info bus;
    REQUIRE(self->component, get_bus_info, V3_AUDIO, V3_INPUT, 0, &bus);
    assert_int_equal(bus.channel_count, inputs);
    REQUIRE(self->component, get_bus_info, V3_AUDIO, V3_OUTPUT, 0, &bus);
    assert_int_equal(bus.channel_count, outputs);
    return self;
}

host *host_create(size_t inputs, size_t outputs)
{
    return host_create_with(inputs, outputs, true);
}

player *host_player(host *self)
{
    return ((vst3_instance *)object_of(self->component))->player;
}

static void deactivate(host *self)
{
    if (self->active) {
        REQUIRE(self->processor, set_processing, false);
        REQUIRE(self->component, set_active, false);
        self->active = false;
    }
}

void host_free(host *self)
{
    deactivate(self);
    assert_int_equal(CALL0(self->component, terminate), V3_OK);
    CALL0(self->controller, unref);
    CALL0(self->processor, unref);
    assert_int_equal(CALL0(self->component, unref), 0);
    assert_int_equal(self->references, 0);
    assert_int_equal(self->heard.timers, 0);
    assert_true(!self->context_has_run_loop || self->calls_from_other_threads == 0);
    bool (*leave)(void) = NULL;
    find_function(self, LEAVE, &leave);
    assert_true(leave());
    dlclose(self->library);
    free(self);
}

bool host_activate(host *self, double rate)
{
    deactivate(self);
    struct v3_process_setup setup = {self->offline ? V3_OFFLINE : V3_REALTIME, V3_SAMPLE_32, 1 << 16, rate};
    REQUIRE(self->processor, setup_processing, &setup);
    self->active = CALL(self->component, set_active, true) == V3_OK;
    if (self->active) {
        host_latency(self);
        REQUIRE(self->processor, set_processing, true);
    }
    return self->active;
}

void host_set_offline(host *self, bool offline)
{
    self->offline = offline;
}

size_t host_latency(host *self)
{
    return CALL0(self->processor, get_latency_samples);
}

size_t host_tail(host *self)
{
    return CALL0(self->processor, get_tail_samples);
}

typedef struct point_queue {
    const struct v3_param_value_queue *functions;
    v3_param_id id;
    int32_t count;
    int32_t frames[MOST_CHANGES];
    double values[MOST_CHANGES];
} point_queue;

typedef struct queue_list {
    const struct v3_param_changes *functions;
    int32_t count;
    point_queue queues[MOST_CHANGES];
} queue_list;

static v3_param_id get_queue_id(void *queue)
{
    return ((point_queue *)queue)->id;
}

static int32_t count_points(void *queue)
{
    return ((point_queue *)queue)->count;
}

static v3_result get_point(void *queue, int32_t index, int32_t *frame, double *value)
{
    *frame = ((point_queue *)queue)->frames[index];
    *value = ((point_queue *)queue)->values[index];
    return V3_OK;
}

static int32_t count_queues(void *list)
{
    return ((queue_list *)list)->count;
}

/// Last first, so that the plugin cannot rely on their order.
static struct v3_param_value_queue **get_queue(void *list, int32_t index)
{
    return (void *)&((queue_list *)list)->queues[count_queues(list) - 1 - index];
}

static void add_point(queue_list *list, v3_param_id id, size_t frame, double normalized)
{
    static const struct v3_param_value_queue functions = {
        .get_param_id = get_queue_id, .get_point_count = count_points, .get_point = get_point};
    point_queue *queue = list->queues;
    while (queue != list->queues + list->count && queue->id != id) {
        queue++;
    }
    if (queue == list->queues + list->count) {
        *queue = (point_queue){.functions = &functions, .id = id};
        list->count++;
    }
    queue->frames[queue->count] = (int32_t)frame;
    queue->values[queue->count++] = normalized;
}

void host_process(host *self, float **in, float **out, size_t frames, const change *changes, size_t count)
{
    static const struct v3_param_changes functions = {.get_param_count = count_queues, .get_param_data = get_queue};
    queue_list list = {.functions = &functions};
    for (const change *each = changes; count > 0; each++, count--) {
        const double normalized = CALL(self->controller, plain_parameter_to_normalised, each->id, each->value);
        add_point(&list, each->id, each->frame, normalized);
        if (frames == 0) {
            CALL(self->controller, set_parameter_normalised, each->id, normalized);
        }
    }
    struct v3_audio_bus_buffers input = {.num_channels = (int32_t)self->inputs, .channel_buffers_32 = in};
    struct v3_audio_bus_buffers output = {.num_channels = (int32_t)self->outputs, .channel_buffers_32 = out};
    struct v3_process_data block = {.process_mode = self->offline ? V3_OFFLINE : V3_REALTIME,
                                    .nframes = (int32_t)frames,
                                    .num_input_buses = frames > 0,
                                    .num_output_buses = frames > 0,
                                    .inputs = frames > 0 ? &input : NULL,
                                    .outputs = frames > 0 ? &output : NULL,
                                    .input_params = (void *)&list};
    CALL(self->processor, process, &block);
}

void host_idle(host *self)
{
    run_system_timers();
    for (size_t i = 0; i < self->heard.timers; i++) {
        CALL0(self->timers[i], on_timer);
    }
}

notices *host_notices(host *self)
{
    return &self->heard;
}

static void narrow(const v3_str_128 wide, char text[128])
{
    size_t i = 0;
    do {
        text[i] = (char)wide[i];
    } while (wide[i++] != 0);
}

bool host_list_parameter(host *self, size_t index, listed_parameter *listed)
{
    struct v3_param_info info;
    const bool exists = CALL(self->controller, get_parameter_info, (int32_t)index, &info) == V3_OK;
    assert_int_equal(exists, index < (size_t)CALL0(self->controller, get_parameter_count));
    if (exists) {
        const v3_param_id id = info.param_id;
        *listed = (listed_parameter){
            .id = id,
            .range = {CALL(self->controller, normalised_parameter_to_plain, id, 0),
                      CALL(self->controller, normalised_parameter_to_plain, id, 1),
                      CALL(self->controller, normalised_parameter_to_plain, id, info.default_normalised_value)},
            .stepped = info.step_count > 0,
            .bypass = (info.flags & V3_PARAM_IS_BYPASS) != 0};
        assert_true(!listed->stepped || info.step_count == listed->range.maximum);
        narrow(info.title, listed->name);
    }
    return exists;
}

double host_get(host *self, uint32_t id)
{
    return CALL(self->controller, normalised_parameter_to_plain, id,
                CALL(self->controller, get_parameter_normalised, id));
}

void host_text_of(host *self, uint32_t id, double value, char text[128])
{
    v3_str_128 wide;
    REQUIRE(self->controller, get_parameter_string_for_value, id,
            CALL(self->controller, plain_parameter_to_normalised, id, value), wide);
    narrow(wide, text);
}

bool host_value_of(host *self, uint32_t id, const char *text, double *value)
{
    v3_str_128 wide = {0};
    for (size_t i = 0; text[i] != '\0'; i++) {
        wide[i] = (unsigned char)text[i];
    }
    double normalized = 0;
    const bool read = CALL(self->controller, get_parameter_value_for_string, id, wide, &normalized) == V3_OK;
    *value = CALL(self->controller, normalised_parameter_to_plain, id, normalized);
    return read;
}

typedef struct byte_stream {
    const struct v3_bstream *functions;
    stream *bytes;
} byte_stream;

static v3_result read_bytes(void *from, void *bytes, int32_t size, int32_t *moved)
{
    *moved = stream_read(((byte_stream *)from)->bytes, bytes, (size_t)size);
    return *moved >= 0 ? V3_OK : V3_INTERNAL_ERR;
}

static v3_result write_bytes(void *to, void *bytes, int32_t size, int32_t *moved)
{
    *moved = stream_write(((byte_stream *)to)->bytes, bytes, (size_t)size);
    return *moved >= 0 ? V3_OK : V3_INTERNAL_ERR;
}

static const struct v3_bstream STREAM = {.read = read_bytes, .write = write_bytes};

bool host_save(host *self, stream *to)
{
    byte_stream wrapped = {&STREAM, to};
    return CALL(self->component, get_state, (void *)&wrapped) == V3_OK;
}

bool host_load(host *self, stream *from)
{
    byte_stream wrapped = {&STREAM, from};
    from->position = 0;
    self->is_loading = true;
    const bool loaded = CALL(self->component, set_state, (void *)&wrapped) == V3_OK;
    if (loaded) {
        from->position = 0;
        REQUIRE(self->controller, set_component_state, (void *)&wrapped);
    }
    self->is_loading = false;
    return loaded;
}

void host_scale_window(host *self, double scale)
{
    struct v3_plugin_view_content_scale **scaling = interface_of(self->view, v3_plugin_view_content_scale_iid);
    REQUIRE(scaling, set_content_scale_factor, (float)scale);
    CALL0(scaling, unref);
}

static void release_view(host *self)
{
    REQUIRE(self->view, set_frame, NULL);
    assert_int_equal(CALL0(self->view, unref), 0);
}

bool host_open_window(host *self, uintptr_t parent, double scale)
{
    self->view = CALL(self->controller, create_view, "editor");
    if (self->view == NULL) {
        return false;
    }
    assert_int_equal(CALL(self->view, is_platform_type_supported, V3_VIEW_PLATFORM_TYPE_NSVIEW), V3_FALSE);
    REQUIRE(self->view, set_frame, (void *)&self->frame);
    host_scale_window(self, scale);
    const char *native = WINDOW_IS_HWND ? V3_VIEW_PLATFORM_TYPE_HWND : V3_VIEW_PLATFORM_TYPE_X11;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): VST3 passes the window's number as a pointer.
    if (CALL(self->view, attached, (void *)parent, native) != V3_OK) {
        release_view(self);
        return false;
    }
    return true;
}

void host_close_window(host *self)
{
    assert_int_equal(CALL0(self->view, removed), V3_OK);
    release_view(self);
}
