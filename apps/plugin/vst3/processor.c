// The audio processor: channels, blocks and automation.
#include "base/numbers.h"
#include "plugin/common/hosted_player.h"
#include "plugin/vst3/plugin.h"

/// An arrangement has one bit for each speaker.
static size_t count_speakers(v3_speaker_arrangement speakers)
{
    return (size_t)__builtin_popcountll(speakers);
}

/// If it has to refuse, it takes the nearest that it can play, which the host then reads back.
// NOLINTBEGIN(readability-non-const-parameter): the interface leaves out the const.
static v3_result V3_API set_bus_arrangements(void *self, v3_speaker_arrangement *inputs, int32_t input_count,
                                             v3_speaker_arrangement *outputs, int32_t output_count)
// NOLINTEND(readability-non-const-parameter)
{
    if (input_count != 1 || output_count != 1) {
        return V3_FALSE;
    }
    vst3_instance *plugin = object_of(self);
    player_format *wanted = &plugin->wanted;
    if (!plugin->active) { // Ardour also asks while it plays, from its audio thread.
        wanted->outputs = count_speakers(*outputs) == 1 ? 1 : 2;
        wanted->inputs = count_speakers(*inputs) == 1 ? 1 : wanted->outputs;
    }
    return wanted->inputs == count_speakers(*inputs) && wanted->outputs == count_speakers(*outputs) ? V3_OK : V3_FALSE;
}

static v3_result V3_API get_bus_arrangement(void *self, int32_t direction, int32_t index,
                                            v3_speaker_arrangement *speakers)
{
    const vst3_instance *plugin = object_of(self);
    const size_t channels = direction == V3_INPUT ? plugin->wanted.inputs : plugin->wanted.outputs;
    *speakers = channels == 1 ? V3_SPEAKER_M : V3_SPEAKER_L | V3_SPEAKER_R;
    return index == 0 ? V3_OK : V3_INVALID_ARG;
}

static v3_result V3_API can_process_sample_size(void *self, int32_t size)
{
    (void)self;
    return size == V3_SAMPLE_32 ? V3_OK : V3_FALSE;
}

static uint32_t V3_API get_latency_samples(void *self)
{
    vst3_instance *plugin = object_of(self);
    const size_t latency = player_latency(plugin->player);
    plugin->latency = latency;
    return (uint32_t)latency;
}

static uint32_t V3_API get_tail_samples(void *self)
{
    const vst3_instance *plugin = object_of(self);
    return (uint32_t)tw_min(player_tail(plugin->player), UINT32_MAX);
}

static v3_result V3_API setup_processing(void *self, struct v3_process_setup *setup)
{
    vst3_instance *plugin = object_of(self);
    plugin->wanted.sample_rate = setup->sample_rate;
    player_set_offline(plugin->player, setup->process_mode == V3_OFFLINE); // For the reset before the first block.
    return can_process_sample_size(self, setup->symbolic_sample_size);
}

static v3_result V3_API set_processing(void *self, v3_bool on)
{
    vst3_instance *plugin = object_of(self);
    if (!atomic_exchange(&plugin->processing, on != 0) && on && plugin->active) {
        player_reset(plugin->player);
    }
    return V3_OK;
}

/// The host's points for one parameter, and the next of them.
typedef struct automation {
    struct v3_param_value_queue **queue;
    const tw_parameter *parameter;
    int32_t taken, count, frame;
    double value;
} automation;

static bool fetch_point(automation *lane)
{
    return lane->taken < lane->count &&
           (*lane->queue)->get_point(lane->queue, lane->taken++, &lane->frame, &lane->value) == V3_OK;
}

static size_t find_automation(struct v3_param_changes **changes, automation lanes[PLAYER_MOST_PARAMETERS])
{
    const int32_t queues = changes != NULL ? (*changes)->get_param_count(changes) : 0;
    size_t count = 0;
    for (int32_t i = 0; i < queues && count < PLAYER_MOST_PARAMETERS; i++) {
        struct v3_param_value_queue **queue = (*changes)->get_param_data(changes, i);
        if (queue != NULL) {
            lanes[count] = (automation){.queue = queue,
                                        .parameter = tw_parameter_at((*queue)->get_param_id(queue)),
                                        .count = (*queue)->get_point_count(queue)};
            count += lanes[count].parameter != NULL && fetch_point(&lanes[count]);
        }
    }
    return count;
}

/// The points come sorted by parameter, and have to be played in the order of time.
static void play_automation(vst3_instance *plugin, struct v3_param_changes **changes, bool in_block)
{
    automation lanes[PLAYER_MOST_PARAMETERS];
    for (size_t count = find_automation(changes, lanes); count > 0;) {
        automation *next = lanes;
        for (size_t i = 1; i < count; i++) {
            next = lanes[i].frame < next->frame ? &lanes[i] : next;
        }
        if (in_block && next->frame > 0) {
            player_play_until(plugin->player, (size_t)next->frame);
        }
        set_host_value(plugin->player, next->parameter, denormalize(next->parameter, next->value));
        if (!fetch_point(next)) {
            *next = lanes[--count];
        }
    }
}

static host_bus bus_of(const struct v3_audio_bus_buffers *buses, int32_t count)
{
    return count > 0 && buses != NULL && buses->num_channels > 0
               ? (host_bus){buses->channel_buffers_32, (size_t)buses->num_channels}
               : (host_bus){0};
}

static v3_result V3_API process(void *self, struct v3_process_data *block)
{
    vst3_instance *plugin = object_of(self);
    if (block->nframes <= 0) { // This is how a host passes parameters while it is not playing.
        play_automation(plugin, block->input_params, false);
        return V3_OK;
    }
    if (!plugin->active || block->symbolic_sample_size != V3_SAMPLE_32) {
        return V3_FALSE;
    }
    plugin->processing = true; // Not every host says so.
    player_set_offline(plugin->player, block->process_mode == V3_OFFLINE);
    const host_bus out = bus_of(block->outputs, block->num_output_buses);
    begin_host_block(plugin->player, plugin->format, bus_of(block->inputs, block->num_input_buses), out,
                     (size_t)block->nframes);
    play_automation(plugin, block->input_params, true);
    player_end_block(plugin->player);
    if (out.count > 0) {
        block->outputs->channel_silence_bitset = 0;
    }
    return V3_OK;
}

/// It needs neither the tempo nor the position.
static uint32_t V3_API get_context_requirements(void *self)
{
    (void)self;
    return 0;
}

const struct v3_audio_processor PROCESSOR = {OBJECT_FUNCTIONS,
                                             .set_bus_arrangements = set_bus_arrangements,
                                             .get_bus_arrangement = get_bus_arrangement,
                                             .can_process_sample_size = can_process_sample_size,
                                             .get_latency_samples = get_latency_samples,
                                             .setup_processing = setup_processing,
                                             .set_processing = set_processing,
                                             .process = process,
                                             .get_tail_samples = get_tail_samples};
const struct v3_process_context_requirements CONTEXT_REQUIREMENTS = {
    OBJECT_FUNCTIONS, .get_process_context_requirements = get_context_requirements};
