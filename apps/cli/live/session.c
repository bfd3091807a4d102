#include "cli/live/session.h"

#include "cli/console/messages.h"
#include "cli/live/connect.h"
#include "cli/live/display.h"
#include "cli/live/keys.h"
#include "cli/live/setlist.h"
#include "cli/live/stop.h"
#include "os/process.h"

/// How long a program change can wait to be seen.
enum { TICK_MS = 10 };

typedef struct session {
    live_client client;
    setlist models;
    keyboard keys;
    display status;
    jack_nframes_t rate, period;
    bool warned_of_overflow; ///< For the current model.
} session;

static const char *current_path(const session *live)
{
    return live->models.files->paths[live->models.current];
}

static void announce_model(session *live)
{
    printf("Playing %zu/%zu: ", live->models.current + 1, live->models.files->count);
    print_visibly(stdout, current_path(live));
    putchar('\n');
    fflush(stdout);
    live->warned_of_overflow = false;
}

static void choose(session *live, size_t index)
{
    display_hide(&live->status);
    if (index >= live->models.files->count) {
        say_warning(NULL, "there is no model %zu; the last is %zu", index + 1, live->models.files->count);
    } else if (index != live->models.current && setlist_choose(&live->models, live->client.rig, index)) {
        announce_model(live);
    }
}

static void step(session *live, bool forwards)
{
    display_hide(&live->status);
    if (setlist_step(&live->models, live->client.rig, forwards)) {
        announce_model(live);
    }
}

static void obey_key(session *live, int key)
{
    if (key == KEY_FORWARDS || key == 'n' || key == ' ') {
        step(live, true);
    } else if (key == KEY_BACKWARDS || key == 'p') {
        step(live, false);
    } else if (key >= '1' && key <= '9') {
        choose(live, (size_t)(key - '1'));
    } else if (key == 'b') {
        live->client.bypass = !live->client.bypass;
    } else if (key == 'q') {
        stop_request();
    }
}

/// PipeWire can change even the rate while it runs, and a rig is made for one rate.
static bool follow_server(session *live)
{
    const jack_nframes_t rate = jack.get_sample_rate(live->client.handle);
    const jack_nframes_t period = jack.get_buffer_size(live->client.handle);
    if (rate == live->rate && period == live->period) {
        return true;
    }
    display_hide(&live->status);
    if (rate != live->rate) {
        tw_rig *rig = setlist_create_rig(&live->models, rate);
        if (rig == NULL) {
            return false;
        }
        live_client_give_rig(&live->client, rig);
    }
    live->rate = rate;
    live->period = period;
    printf("The server runs at %u Hz, with periods of %u frames (%.1f ms)\n", rate, period, 1000.0 * period / rate);
    fflush(stdout);
    return true;
}

static void report(session *live)
{
    live_client *client = &live->client;
    if (atomic_exchange(&client->overflowed, false) && !live->warned_of_overflow) {
        display_hide(&live->status);
        say_warning(current_path(live), "the sound overflowed, and was muted for a moment");
        live->warned_of_overflow = true;
    }
    if (display_is_due(&live->status)) {
        const readings now = {.input_peak = (double)atomic_exchange(&client->input_peak, 0),
                              .output_peak = (double)atomic_exchange(&client->output_peak, 0),
                              .load_percent = (double)jack.cpu_load(client->handle),
                              .xruns = client->xruns,
                              .bypassed = client->bypass,
                              .number = live->models.current + 1,
                              .count = live->models.files->count,
                              .path = current_path(live)};
        display_draw(&live->status, &now);
    }
}

static void offer_keys(session *live)
{
    if (keyboard_try_open(&live->keys)) {
        display_hide(&live->status);
        printf("Keys: %sb bypasses, q quits\n",
               live->models.files->count > 1 ? "arrows or 1-9 change the model, " : "");
    }
}

static bool play_until_stopped(session *live)
{
    while (!stop_is_requested() && !live->client.server_gone) {
        if (!follow_server(live)) {
            return false;
        }
        const int program = atomic_exchange(&live->client.program, NO_PROGRAM);
        if (program != NO_PROGRAM) {
            choose(live, (size_t)program);
        }
        live_client_tend(&live->client);
        offer_keys(live);
        report(live);
        obey_key(live, keyboard_wait(&live->keys, TICK_MS));
    }
    display_hide(&live->status);
    if (!stop_is_requested()) {
        say_error(NULL, "the JACK server has stopped, or has dropped this client");
    }
    return stop_is_requested();
}

static bool perform(session *live)
{
    offer_keys(live);
    announce_model(live);
    const bool stopped_by_user = play_until_stopped(live);
    keyboard_close(&live->keys);
    const unsigned xruns = live->client.xruns;
    printf("Stopped, after %u xrun%s\n", xruns, xruns == 1 ? "" : "s");
    fflush(stdout); // The deadline for stopping would not.
    return stopped_by_user;
}

int live_play(const live_options *options, const rig_setup *wanted, const file_list *models)
{
    static session live; // A signal may come after this returns.
    live = (session){.models = {.wanted = wanted, .files = models}, .rate = TW_ASSUMED_RATE};
    stop_catch_signals(&live.keys, &live.status);
    tw_survive_broken_pipes(); // JACK writes to its socket even after the server has gone.
    // Making a rig for the likeliest rate finds a bad file before the server is troubled.
    tw_controls controls = TW_CONTROLS_INIT;
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        tw_parameter_set(tw_parameter_at(i), &controls, NULL, tw_rig_file_get(wanted->flags, tw_parameter_at(i)));
    }
    live_client_init(&live.client, &controls, setlist_create_rig(&live.models, live.rate));
    const bool played = live.client.rig != NULL && live_client_open(&live.client, options) && follow_server(&live) &&
                        live_client_start(&live.client) && live_connect(&live.client, options, models->count > 1) &&
                        perform(&live);
    live_client_close(&live.client);
    setlist_close(&live.models);
    return played ? EXIT_OK : EXIT_BAD_INPUT;
}
