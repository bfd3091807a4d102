#include "live/studio.h"

#include "support/child.h"
#include "support/test.h"

#include <jack/midiport.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CONTROL_CHANGE = 0xB0 };

static char server_name[64];
static child server;

static struct studio {
    jack_client_t *source, *sink;
    jack_port_t *out, *midi, *in;
    const float *take_in;
    float *take_out;
    atomic_size_t take_frames, played, recorded, periods;
    _Atomic float held, latest, largest_step;
    atomic_uint message;
    bool is_frozen;
} studio;

static void drop_message(const char *message)
{
    (void)message;
}

void studio_isolate(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(server_name, sizeof server_name, "tw-test-%ld-%ld", (long)getpid(), now.tv_nsec);
    setenv("JACK_DEFAULT_SERVER", server_name, 1);
    setenv("PIPEWIRE_REMOTE", server_name, 1);
    setenv("JACK_NO_AUDIO_RESERVATION", "1", 1);
    signal(SIGPIPE, SIG_IGN);
    jack_set_error_function(drop_message);
    jack_set_info_function(drop_message);
}

static int play(jack_nframes_t frames, void *context)
{
    (void)context;
    float *out = jack_port_get_buffer(studio.out, frames);
    const size_t take_frames = studio.take_frames;
    for (size_t i = 0; i < frames; i++) {
        out[i] = studio.played < take_frames ? studio.take_in[studio.played++] : studio.held;
    }
    void *events = jack_port_get_buffer(studio.midi, frames);
    jack_midi_clear_buffer(events);
    const unsigned message = atomic_exchange(&studio.message, 0);
    if (message != 0) {
        const jack_midi_data_t bytes[] = {(uint8_t)(message >> 16U), (uint8_t)(message >> 8U), (uint8_t)message};
        jack_midi_event_write(events, 0, bytes, bytes[0] == CONTROL_CHANGE ? 3 : 2);
    }
    return 0;
}

/// It runs after the source in each period, so it records as far as that has played.
static int record(jack_nframes_t frames, void *context)
{
    (void)context;
    const float *in = jack_port_get_buffer(studio.in, frames);
    for (size_t i = 0; i < frames; i++) {
        if (studio.recorded < studio.played) {
            studio.take_out[studio.recorded] = in[i];
            studio.recorded++;
        }
        const float step = isnan(in[i]) ? INFINITY : fabsf(in[i] - studio.latest);
        if (step > studio.largest_step) {
            studio.largest_step = step;
        }
        studio.latest = in[i];
    }
    studio.periods++;
    return 0;
}

static jack_client_t *join(const char *name, JackProcessCallback process)
{
    jack_client_t *client = NULL;
    for (unsigned waits = 0;
         (client = jack_client_open(name, JackNoStartServer | JackServerName, NULL, server_name)) == NULL;) {
        keep_waiting(&waits, "jackd to start");
    }
    jack_set_process_callback(client, process, NULL);
    return client;
}

void studio_open(int rate)
{
    // With its usual number of ports it fills 103 MB of /dev/shm, and a container often has only 64.
    char line[256];
    snprintf(line, sizeof line,
             "jackd --name %s --no-realtime --sync --timeout 20000 --port-max 32 "
             "-d dummy --rate %d --period 256 >>jackd.log 2>&1",
             server_name, rate);
    child_start(&server, line, false);
    studio.source = join("source", play);
    studio.sink = join("sink", record);
    studio.out = jack_port_register(studio.source, "out", JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 0);
    studio.midi =
        jack_port_register(studio.source, "midi", JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput | JackPortIsPhysical, 0);
    studio.in = jack_port_register(studio.sink, "in", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
    assert_true(studio.out != NULL && studio.midi != NULL && studio.in != NULL);
    assert_true(jack_activate(studio.source) == 0 && jack_activate(studio.sink) == 0);
}

static void close_clients(void)
{
    if (studio.sink != NULL) {
        jack_client_close(studio.sink);
    }
    if (studio.source != NULL) {
        jack_client_close(studio.source);
    }
    studio = (struct studio){0};
}

/// Returns whether the server tidied up after itself.
static bool stop_server(void)
{
    // Once thawed, a synchronous server would wait for minutes on a client that left meanwhile.
    const int ending = studio.is_frozen ? SIGKILL : SIGTERM;
    close_clients();
    const bool tidy = server.pid == 0 || child_finish(&server, ending) == 0;
    child_dispose(&server);
    return tidy;
}

void studio_close(void)
{
    // A server that dies keeps one of the machine's eight places, until another of the same name takes it over.
    if (!stop_server()) {
        studio_open(48000);
        stop_server();
    }
    // It never removes the semaphore of a client that outlives it.
    char semaphore[128];
    snprintf(semaphore, sizeof semaphore, "/jack_sem.%u_%s_tonewright", (unsigned)getuid(), server_name);
    shm_unlink(semaphore);
}

void studio_freeze(void)
{
    close_clients();
    studio.is_frozen = true;
    assert_int_equal(kill(server.pid, SIGSTOP), 0);
    assert_int_equal(waitpid(server.pid, NULL, WUNTRACED), server.pid);
}

void studio_set_period(jack_nframes_t frames)
{
    assert_int_equal(jack_set_buffer_size(studio.sink, frames), 0);
}

void studio_let_pass(void)
{
    const size_t until = studio.periods + 3;
    for (unsigned waits = 0; studio.periods < until;) {
        keep_waiting(&waits, "a period");
    }
}

const char *studio_connections(const char *port)
{
    static char text[512];
    text[0] = '\0';
    studio_let_pass();
    const jack_port_t *found = jack_port_by_name(studio.sink, port);
    assert_non_null(found);
    const char **names = jack_port_get_all_connections(studio.sink, found);
    for (size_t i = 0; names != NULL && names[i] != NULL; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s ", names[i]);
    }
    jack_free(names);
    return text;
}

jack_nframes_t studio_latency(const char *port)
{
    jack_latency_range_t range;
    jack_port_get_latency_range(jack_port_by_name(studio.sink, port), JackCaptureLatency, &range);
    return range.max;
}

void studio_begin_take(const float *in, float *out, size_t frames)
{
    studio_let_pass();
    studio.take_in = in;
    studio.take_out = out;
    studio.take_frames = frames;
}

void studio_await_frames(size_t frames)
{
    for (unsigned waits = 0; studio.recorded < frames;) {
        keep_waiting(&waits, "the recording");
    }
}

void studio_hold(float level)
{
    studio.held = level;
}

float studio_await_level(float level)
{
    for (unsigned waits = 0; !(fabsf(studio.latest - level) <= 1e-6F);) {
        keep_waiting(&waits, "the output's level");
    }
    studio_let_pass();
    return atomic_exchange(&studio.largest_step, 0);
}

void studio_send_midi(unsigned char status, unsigned char data)
{
    studio.message = (unsigned)status << 16U | (unsigned)data << 8U;
    studio_let_pass();
}

void studio_move_controller(unsigned char controller, unsigned char position)
{
    studio.message = (unsigned)CONTROL_CHANGE << 16U | (unsigned)controller << 8U | position;
    studio_let_pass();
}
