// The parameters, and the events that pass between them and the host.
#include "plugin/clap/plugin.h"
#include "plugin/common/host_parameters.h"

#include <stdio.h>

/// Returns the bits of `mask` that the host had no room for, as does the next.
static uint64_t send_values(const clap_instance *self, uint64_t mask, uint32_t flags, const clap_output_events_t *out)
{
    for (clap_id id = 0; id < PLAYER_MOST_PARAMETERS; id++) {
        if ((mask & parameter_bit(id)) != 0) {
            const clap_event_param_value_t event = {
                .header = {sizeof event, 0, CLAP_CORE_EVENT_SPACE_ID, CLAP_EVENT_PARAM_VALUE, flags},
                .param_id = id,
                .note_id = -1,
                .port_index = -1,
                .channel = -1,
                .key = -1,
                .value = get_host_value(self->player, tw_parameter_at(id))};
            mask &= out->try_push(out, &event.header) ? ~parameter_bit(id) : UINT64_MAX;
        }
    }
    return mask;
}

static uint64_t send_gestures(uint64_t mask, uint16_t type, const clap_output_events_t *out)
{
    for (clap_id id = 0; id < PLAYER_MOST_PARAMETERS; id++) {
        if ((mask & parameter_bit(id)) != 0) {
            const clap_event_param_gesture_t event = {{sizeof event, 0, CLAP_CORE_EVENT_SPACE_ID, type, 0}, id};
            mask &= out->try_push(out, &event.header) ? ~parameter_bit(id) : UINT64_MAX;
        }
    }
    return mask;
}

/// Masks cannot overflow as a queue could, however long the host takes to ask. What it has no room for waits, so that
/// no gesture stays open for ever.
static void send_edits(clap_instance *self, const clap_output_events_t *out)
{
    const uint64_t held = self->held; // Read first, so that a gesture never ends before its last value.
    const uint64_t edited = atomic_exchange(&self->edited, 0);
    const uint64_t not_begun =
        send_gestures((held | edited) & ~self->open_gestures, CLAP_EVENT_PARAM_GESTURE_BEGIN, out);
    const uint64_t open = (self->open_gestures | held | edited) & ~not_begun;
    const uint64_t unsent = send_values(self, edited & open, 0, out) | (edited & not_begun);
    const uint64_t ending = open & ~held & ~unsent;
    self->open_gestures = (open & ~ending) | send_gestures(ending, CLAP_EVENT_PARAM_GESTURE_END, out);
    self->edited |= unsent;
}

void send_own_changes(clap_instance *self, uint64_t mask, const clap_output_events_t *out)
{
    // A host that recorded these would play them back against the MIDI that caused them.
    self->unsent_changes = send_values(self, self->unsent_changes | mask, CLAP_EVENT_DONT_RECORD, out);
}

static void take_event(clap_instance *self, const clap_event_header_t *header)
{
    if (header->type == CLAP_EVENT_PARAM_VALUE) {
        const clap_event_param_value_t *event = (const clap_event_param_value_t *)header;
        const tw_parameter *parameter = tw_parameter_at(event->param_id);
        if (parameter != NULL) {
            player_play_until(self->player, header->time);
            set_host_value(self->player, parameter, event->value);
        }
    } else if (header->type == CLAP_EVENT_MIDI) {
        const clap_event_midi_t *event = (const clap_event_midi_t *)header;
        player_play_until(self->player, header->time);
        player_midi(self->player, event->data, sizeof event->data);
    }
}

void exchange_events(clap_instance *self, const clap_input_events_t *in, const clap_output_events_t *out)
{
    send_edits(self, out);
    for (uint32_t i = 0, count = in->size(in); i < count; i++) {
        const clap_event_header_t *header = in->get(in, i);
        if (header->space_id == CLAP_CORE_EVENT_SPACE_ID) {
            take_event(self, header);
        }
    }
}

static uint32_t count(const clap_plugin_t *plugin)
{
    (void)plugin;
    return (uint32_t)host_parameter_count();
}

static bool get_info(const clap_plugin_t *plugin, uint32_t index, clap_param_info_t *info)
{
    if (index >= count(plugin)) {
        return false;
    }
    const tw_parameter *parameter = tw_parameter_at(index);
    const tw_range range = host_range(parameter);
    *info = (clap_param_info_t){.id = index,
                                .flags = CLAP_PARAM_IS_AUTOMATABLE,
                                .min_value = range.minimum,
                                .max_value = range.maximum,
                                .default_value = range.default_value};
    info->flags |= parameter->kind != TW_KIND_NUMBER ? CLAP_PARAM_IS_STEPPED : 0;
    info->flags |= parameter->kind == TW_KIND_CHOICE ? PARAMETER_IS_ENUM : 0;
    info->flags |= index == TW_PARAMETER_BYPASS ? CLAP_PARAM_IS_BYPASS : 0;
    snprintf(info->name, sizeof info->name, "%s", parameter->name);
    return true;
}

static bool get_value(const clap_plugin_t *plugin, clap_id id, double *value)
{
    if (id >= count(plugin)) {
        return false;
    }
    *value = get_host_value(instance_of(plugin)->player, tw_parameter_at(id));
    return true;
}

static bool value_to_text(const clap_plugin_t *plugin, clap_id id, double value, char *text, uint32_t capacity)
{
    if (id >= count(plugin) || capacity == 0) {
        return false;
    }
    host_value_to_text(tw_parameter_at(id), value, text, capacity);
    return true;
}

static bool text_to_value(const clap_plugin_t *plugin, clap_id id, const char *text, double *value)
{
    return id < count(plugin) && host_value_from_text(tw_parameter_at(id), text, value);
}

static void flush(const clap_plugin_t *plugin, const clap_input_events_t *in, const clap_output_events_t *out)
{
    exchange_events(instance_of(plugin), in, out);
}

const clap_plugin_params_t PARAMETERS = {count, get_info, get_value, value_to_text, text_to_value, flush};
