#include "cli/live/client.h"

#include "cli/console/messages.h"
#include "os/clock.h"

#include <string.h>

enum { CHANNEL_BITS = 0x0F, SERVER_EXIT_MS = 300 };

static void play_to_midi(live_client *client, jack_nframes_t frames)
{
    void *events = jack.port_get_buffer(client->midi, frames);
    const uint32_t count = jack.midi_get_event_count(events);
    for (uint32_t i = 0; i < count; i++) {
        jack_midi_event_t event;
        if (jack.midi_event_get(&event, events, i) == 0 && event.size > 1 &&
            (client->midi_channel == 0 || client->midi_channel == (event.buffer[0] & CHANNEL_BITS) + 1U)) {
            player_play_until(client->player, event.time);
            const int program = player_midi(client->player, event.buffer, event.size);
            if (program != PLAYER_NONE) {
                client->program = program;
            }
        }
    }
}

/// It keeps no buffer of its own, so the period may change at any time.
static int process(jack_nframes_t frames, void *context)
{
    live_client *client = context;
    const float *in = jack.port_get_buffer(client->in, frames);
    float *const out[] = {jack.port_get_buffer(client->outs[0], frames),
                          jack.port_get_buffer(client->outs[client->outputs - 1], frames)};
    client->is_playing = true;
    if (client->paused || frames > LOOP_LONGEST_PERIOD) {
        memset(out[0], 0, frames * sizeof(float));
        memset(out[1], 0, frames * sizeof(float));
    } else {
        if (client->take.played != NULL) {
            in = loop_play(&client->take, frames);
        }
        player_begin_block(client->player, &in, out, frames);
        play_to_midi(client, frames);
        player_end_block(client->player);
    }
    client->is_playing = false;
    return 0;
}

static void pass_on_latency(jack_latency_callback_mode_t mode, void *context)
{
    live_client *client = context;
    const jack_nframes_t own = client->latency;
    for (size_t i = 0; i < client->outputs; i++) {
        jack_latency_range_t range;
        jack.port_get_latency_range(mode == JackCaptureLatency ? client->in : client->outs[i], mode, &range);
        range.min += own;
        range.max += own;
        jack.port_set_latency_range(mode == JackCaptureLatency ? client->outs[i] : client->in, mode, &range);
    }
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

bool live_client_open(live_client *client, const live_options *options, size_t outputs)
{
    client->outputs = outputs;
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
    for (size_t i = 0; i < outputs; i++) {
        client->outs[i] = jack.port_register(client->handle, i == 0 ? "out" : "out_right", JACK_DEFAULT_AUDIO_TYPE,
                                             JackPortIsOutput, 0);
    }
    client->midi = jack.port_register(client->handle, "midi_in", JACK_DEFAULT_MIDI_TYPE, JackPortIsInput, 0);
    if (client->in == NULL || client->outs[0] == NULL || client->outs[outputs - 1] == NULL || client->midi == NULL) {
        say_error(NULL, "the JACK server has no room for more ports");
        return false;
    }
    return true;
}

bool live_client_set_rate(live_client *client, unsigned rate)
{
    client->paused = true;
    while (client->is_playing) {
        tw_sleep(1);
    }
    client->paused = !player_set_format(client->player, (player_format){rate, 1, client->outputs}) ||
                     !loop_set_rate(&client->take, rate);
    return !client->paused;
}

bool live_client_start(live_client *client)
{
    client->latency = (unsigned)player_latency(client->player);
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
    player_work(client->player);
    const unsigned latency = (unsigned)player_latency(client->player);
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
    player_free(client->player);
    loop_close(&client->take);
}
