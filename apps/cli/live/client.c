#include "cli/live/client.h"

#include "cli/console/messages.h"
#include "os/clock.h"

enum { PROGRAM_CHANGE = 0xC0, KIND_BITS = 0xF0, CHANNEL_BITS = 0x0F, LARGEST_DATA_BYTE = 0x7F };
enum { SERVER_EXIT_MS = 300 };

static void raise_peak(_Atomic float *peak, const float *samples, size_t frames)
{
    float highest = 0;
    for (size_t i = 0; i < frames; i++) {
        highest = fabsf(samples[i]) > highest ? fabsf(samples[i]) : highest;
    }
    // If the main thread zeroes it in between, a meter misses one period at worst.
    if (highest > *peak) {
        *peak = highest;
    }
}

static void read_midi(live_client *client, jack_nframes_t frames)
{
    void *events = jack.port_get_buffer(client->midi, frames);
    const uint32_t count = jack.midi_get_event_count(events);
    for (uint32_t i = 0; i < count; i++) {
        jack_midi_event_t event;
        if (jack.midi_event_get(&event, events, i) == 0 && event.size >= 2 &&
            (event.buffer[0] & KIND_BITS) == PROGRAM_CHANGE && event.buffer[1] <= LARGEST_DATA_BYTE &&
            (client->midi_channel == 0 || client->midi_channel == (event.buffer[0] & CHANNEL_BITS) + 1U)) {
            client->program = event.buffer[1];
        }
    }
}

/// It keeps no buffer of its own, so the period may change at any time.
static int process(jack_nframes_t frames, void *context)
{
    live_client *client = context;
    const float *in = jack.port_get_buffer(client->in, frames);
    float *out = jack.port_get_buffer(client->out, frames);
    read_midi(client, frames);
    raise_peak(&client->input_peak, in, frames);

    client->controls.bypass = client->bypass;
    client->is_playing = true;
    tw_rig *rig = client->rig;
    tw_rig_set_controls(rig, &client->controls);
    if (!tw_rig_process(rig, &in, &out, frames)) {
        client->overflowed = true;
    }
    client->is_playing = false;

    raise_peak(&client->output_peak, out, frames);
    return 0;
}

static void pass_on_latency(jack_latency_callback_mode_t mode, void *context)
{
    live_client *client = context;
    const jack_nframes_t own = client->latency;
    jack_latency_range_t range;
    jack.port_get_latency_range(mode == JackCaptureLatency ? client->in : client->out, mode, &range);
    range.min += own;
    range.max += own;
    jack.port_set_latency_range(mode == JackCaptureLatency ? client->out : client->in, mode, &range);
}

static int count_xrun(void *context)
{
    live_client *client = context;
    client->xruns++;
    return 0;
}

static void note_shutdown(void *context)
{
    live_client *client = context;
    client->server_gone = true;
}

static void drop_message(const char *message)
{
    (void)message;
}

static void show_message(const char *message)
{
    say_error("JACK", "%s", message);
}

static void say_why_not_open(const live_options *options, jack_status_t status)
{
    if ((status & JackServerFailed) == 0) {
        say_error(NULL, "the JACK server refused the client \"%s\"; try another --name, or --verbose for the cause",
                  options->name != NULL ? options->name : "tonewright");
        return;
    }
    say_error(options->server,
              "no JACK server is running%s. With PipeWire, run \"pw-jack tonewright live ...\" (from the package "
              "pipewire-jack). Otherwise start one first, as in \"jackd -d alsa -d hw:0 -r 48000 -p 128\"",
              options->server != NULL ? " under this name" : "");
}

void live_client_init(live_client *client, const tw_controls *controls, tw_rig *rig)
{
    *client = (live_client){.controls = *controls, .rig = rig, .program = NO_PROGRAM};
}

bool live_client_open(live_client *client, const live_options *options)
{
    client->midi_channel = options->midi_channel;
    if (!live_jack_load()) {
        return false;
    }
    jack.set_error_function(options->verbose ? show_message : drop_message);
    jack.set_info_function(options->verbose ? show_message : drop_message);
    // A server that started by itself could take the sound card from the desktop.
    const jack_options_t how = JackNoStartServer | (options->name != NULL ? JackUseExactName : 0) |
                               (options->server != NULL ? JackServerName : 0);
    jack_status_t status = 0;
    client->handle =
        jack.client_open(options->name != NULL ? options->name : "tonewright", how, &status, options->server);
    if (client->handle == NULL) {
        say_why_not_open(options, status);
        return false;
    }
    jack.on_shutdown(client->handle, note_shutdown, client);
    client->in = jack.port_register(client->handle, "in", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
    client->out = jack.port_register(client->handle, "out", JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 0);
    client->midi = jack.port_register(client->handle, "midi_in", JACK_DEFAULT_MIDI_TYPE, JackPortIsInput, 0);
    if (client->in == NULL || client->out == NULL || client->midi == NULL) {
        say_error(NULL, "the JACK server has no room for more ports");
        return false;
    }
    return true;
}

void live_client_give_rig(live_client *client, tw_rig *rig)
{
    tw_rig *old = atomic_exchange(&client->rig, rig);
    while (client->is_playing) {
        tw_sleep(1);
    }
    tw_rig_free(old);
}

bool live_client_start(live_client *client)
{
    client->latency = (unsigned)tw_rig_latency(client->rig);
    if (jack.set_process_callback(client->handle, process, client) != 0 ||
        jack.set_latency_callback(client->handle, pass_on_latency, client) != 0 ||
        jack.set_xrun_callback(client->handle, count_xrun, client) != 0 || jack.activate(client->handle) != 0) {
        say_error(NULL, "the JACK server would not start the client; --verbose shows the cause");
        return false;
    }
    return true;
}

void live_client_tend(live_client *client)
{
    tw_rig_collect(client->rig);
    const unsigned latency = (unsigned)tw_rig_latency(client->rig);
    if (atomic_exchange(&client->latency, latency) != latency) {
        jack.recompute_total_latencies(client->handle);
    }
}

void live_client_close(live_client *client)
{
    if (client->server_gone) {
        // jackd still writes to its clients as it stops, and dies of SIGPIPE, without tidying up, if one has left.
        tw_sleep(SERVER_EXIT_MS);
    }
    if (client->handle != NULL) {
        jack.client_close(client->handle);
    }
    tw_rig_free(client->rig);
}
