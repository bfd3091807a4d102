// One audio input, one audio output, and an input for MIDI controllers.
#include "plugin/clap/plugin.h"

#include <stdio.h>

static uint32_t count_audio_ports(const clap_plugin_t *plugin, bool is_input)
{
    (void)plugin;
    (void)is_input;
    return 1;
}

static bool describe_audio_port(const clap_plugin_t *plugin, uint32_t index, bool is_input,
                                clap_audio_port_info_t *info)
{
    const player_format format = instance_of(plugin)->format;
    const size_t channels = is_input ? format.inputs : format.outputs;
    *info = (clap_audio_port_info_t){.flags = CLAP_AUDIO_PORT_IS_MAIN,
                                     .channel_count = (uint32_t)channels,
                                     .port_type = channels == 1 ? CLAP_PORT_MONO : CLAP_PORT_STEREO,
                                     .in_place_pair = format.inputs == format.outputs ? 0 : CLAP_INVALID_ID};
    snprintf(info->name, sizeof info->name, "%s", is_input ? "Input" : "Output");
    return index == 0;
}

static uint32_t count_note_ports(const clap_plugin_t *plugin, bool is_input)
{
    (void)plugin;
    return is_input ? 1 : 0;
}

static bool describe_note_port(const clap_plugin_t *plugin, uint32_t index, bool is_input, clap_note_port_info_t *info)
{
    *info = (clap_note_port_info_t){.supported_dialects = CLAP_NOTE_DIALECT_MIDI,
                                    .preferred_dialect = CLAP_NOTE_DIALECT_MIDI,
                                    .name = "Controllers"};
    return index < count_note_ports(plugin, is_input);
}

const clap_plugin_audio_ports_t AUDIO_PORTS = {count_audio_ports, describe_audio_port};
const clap_plugin_note_ports_t NOTE_PORTS = {count_note_ports, describe_note_port};
