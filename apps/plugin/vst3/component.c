// An instance's life, its buses and its state.
#include "base/numbers.h"
#include "plugin/common/hosted_player.h"
#include "plugin/vst3/plugin.h"

#include <stdlib.h>

enum { MIDI_CHANNELS = 16 };

v3_result V3_API initialize(void *self, struct v3_funknown **context)
{
    set_host_context(object_of(self), context);
    return V3_OK;
}

v3_result V3_API terminate(void *self)
{
    set_handler(object_of(self), NULL);
    set_host_context(object_of(self), NULL);
    return V3_OK;
}

/// With none, the host asks this object for its controller.
static v3_result V3_API get_controller_class_id(void *self, v3_tuid class_id)
{
    (void)self;
    memset(class_id, 0, sizeof(v3_tuid));
    return V3_NOT_IMPLEMENTED;
}

static v3_result V3_API set_io_mode(void *self, int32_t mode)
{
    (void)self;
    (void)mode;
    return V3_NOT_IMPLEMENTED;
}

/// The input for events only tells a host that it may send controllers, which midi.c deals with.
static int32_t V3_API get_bus_count(void *self, int32_t media, int32_t direction)
{
    (void)self;
    return (media == V3_AUDIO && direction == V3_OUTPUT) ||
           ((media == V3_AUDIO || media == V3_EVENT) && direction == V3_INPUT);
}

static v3_result V3_API activate_bus(void *self, int32_t media, int32_t direction, int32_t index, v3_bool on)
{
    (void)on; // Each block shows which buffers there are.
    return index >= 0 && index < get_bus_count(self, media, direction) ? V3_OK : V3_INVALID_ARG;
}

static v3_result V3_API get_bus_info(void *self, int32_t media, int32_t direction, int32_t index,
                                     struct v3_bus_info *info)
{
    if (index < 0 || index >= get_bus_count(self, media, direction)) {
        return V3_INVALID_ARG;
    }
    const vst3_instance *plugin = object_of(self);
    const size_t channels = direction == V3_INPUT ? plugin->wanted.inputs : plugin->wanted.outputs;
    *info = (struct v3_bus_info){.media_type = media,
                                 .direction = direction,
                                 .channel_count = media == V3_EVENT ? MIDI_CHANNELS : (int32_t)channels,
                                 .bus_type = V3_MAIN,
                                 .flags = V3_DEFAULT_ACTIVE};
    const char *audio_name = direction == V3_INPUT ? "Input" : "Output";
    to_utf16(media == V3_EVENT ? "Controllers" : audio_name, info->bus_name, TW_COUNT_OF(info->bus_name));
    return V3_OK;
}

static v3_result V3_API get_routing_info(void *self, struct v3_routing_info *input, struct v3_routing_info *output)
{
    (void)self;
    (void)input;
    (void)output;
    return V3_NOT_IMPLEMENTED;
}

static v3_result V3_API set_active(void *self, v3_bool on)
{
    vst3_instance *plugin = object_of(self);
    plugin->active = false;
    plugin->processing = false;
    if (!on) {
        return V3_OK;
    }
    if (!activate_player(plugin->player, plugin->wanted)) {
        return V3_FALSE;
    }
    plugin->format = plugin->wanted;
    plugin->active = true;
    return V3_OK;
}

/// Some hosts answer "false" at the end of a stream, and some "true" with no bytes.
static int32_t read_stream(void *stream, void *bytes, int32_t size)
{
    struct v3_bstream **in = stream;
    int32_t moved = 0;
    const v3_result result = (*in)->read(in, bytes, size, &moved);
    return result == V3_OK || result == V3_FALSE ? moved : -1;
}

static int32_t write_stream(void *stream, const void *bytes, int32_t size)
{
    struct v3_bstream **out = stream;
    void *unchanged = NULL; // VST3 leaves out the const.
    memcpy(&unchanged, &bytes, sizeof bytes);
    int32_t moved = 0;
    return (*out)->write(out, unchanged, size, &moved) == V3_OK ? moved : -1;
}

static v3_result V3_API set_state(void *self, struct v3_bstream **stream)
{
    vst3_instance *plugin = object_of(self);
    if (stream == NULL || !load_state_from_stream(plugin->player, read_stream, stream)) {
        return V3_FALSE;
    }
    player_take_changes(plugin->player); // The host's own state does not make its project dirty.
    show_player_values(plugin);
    plugin->restored = true; // The host hears of it later: Ardour 7 deadlocks if it is called back from here.
    return V3_OK;
}

static v3_result V3_API get_state(void *self, struct v3_bstream **stream)
{
    const vst3_instance *plugin = object_of(self);
    return stream != NULL && save_state_to_stream(plugin->player, write_stream, stream) ? V3_OK : V3_FALSE;
}

static void destroy(void *object)
{
    vst3_instance *plugin = object;
    set_handler(plugin, NULL);
    player_free(plugin->player);
    free(plugin);
}

void *create_instance(size_t inputs, size_t outputs)
{
    static const struct v3_component functions = {OBJECT_FUNCTIONS,
                                                  .initialize = initialize,
                                                  .terminate = terminate,
                                                  .get_controller_class_id = get_controller_class_id,
                                                  .set_io_mode = set_io_mode,
                                                  .get_bus_count = get_bus_count,
                                                  .get_bus_info = get_bus_info,
                                                  .get_routing_info = get_routing_info,
                                                  .activate_bus = activate_bus,
                                                  .set_active = set_active,
                                                  .set_state = set_state,
                                                  .get_state = get_state};
    vst3_instance *plugin = calloc(1, sizeof *plugin);
    if (plugin == NULL) {
        return NULL;
    }
    plugin->wanted = (player_format){48000, inputs, outputs};
    plugin->player = hosted_player_create(inputs, outputs);
    if (plugin->player == NULL) {
        free(plugin);
        return NULL;
    }
    show_player_values(plugin);
    vst3_object *object = &plugin->object;
    object->references = 1;
    object->destroy = destroy;
    void *component = add_interface(object, v3_component_iid, &functions);
    add_interface(object, v3_plugin_base_iid, &functions);
    add_interface(object, v3_audio_processor_iid, &PROCESSOR);
    add_interface(object, v3_process_context_requirements_iid, &CONTEXT_REQUIREMENTS);
    add_interface(object, v3_edit_controller_iid, &CONTROLLER);
    add_interface(object, v3_midi_mapping_iid, &MIDI_MAPPING);
    add_interface(object, v3_midi_learn_iid, &MIDI_LEARNING);
    plugin->timer = add_interface(object, v3_timer_handler_iid, &TIMER);
    return component;
}
