#include "cli/live/session.h"

#include "cli/console/messages.h"
#include "cli/live/connect.h"
#include "cli/live/display.h"
#include "cli/live/keys.h"
#include "cli/live/knobs.h"
#include "cli/live/setlist.h"
#include "cli/live/stop.h"
#include "common/content.h"
#include "os/process.h"

/// How long a program change can wait to be seen.
enum { TICK_MS = 10 };

typedef struct session {
    live_client client;
    setlist set;
    knobs panel;
    keyboard keys;
    display status;
    jack_nframes_t rate, period;
    bool warned_of_overflow; ///< For the current sound.
} session;

static const char *current_path(const session *live)
{
    return live->set.files->paths[live->set.current];
}

static void announce_sound(session *live)
{
    printf("Playing %zu/%zu: ", live->set.current + 1, live->set.files->count);
    print_visibly(stdout, current_path(live));
    putchar('\n');
    fflush(stdout);
    live->warned_of_overflow = false;
    live->panel = (knobs){.chosen = live->panel.chosen};
}

static void choose(session *live, size_t index)
{
    display_hide(&live->status);
    if (index >= live->set.files->count) {
        say_warning(NULL, "there is no model or rig %zu; the last is %zu", index + 1, live->set.files->count);
    } else if ((index != live->set.current || live->panel.edited) &&
               setlist_choose(&live->set, live->client.player, index)) {
        announce_sound(live);
    }
}

static void step(session *live, bool forwards)
{
    display_hide(&live->status);
    if (setlist_step(&live->set, live->client.player, forwards)) {
        announce_sound(live);
    }
}

static void obey_key(session *live, int key)
{
    player *target = live->client.player;
    if (key == KEY_FORWARDS || key == 'n' || key == ' ') {
        step(live, true);
    } else if (key == KEY_BACKWARDS || key == 'p') {
        step(live, false);
    } else if (key >= '1' && key <= '9') {
        choose(live, (size_t)(key - '1'));
    } else if (key == 'b') {
        player_set_parameter(target, TW_PARAMETER_BYPASS, 1 - player_parameter(target, TW_PARAMETER_BYPASS),
                             PLAYER_FROM_USER);
    } else if (key == 't') {
        player_set_tuner(target, !player_get_tuning(target).on);
    } else if (key == 's') {
        display_hide(&live->status);
        live->panel.edited = !setlist_save(&live->set, target) && live->panel.edited;
    } else if (key == 'q') {
        stop_request();
    } else {
        knobs_obey(&live->panel, target, key);
    }
}

/// PipeWire can change even the rate while it runs.
static bool follow_server(session *live)
{
    const jack_nframes_t rate = jack.get_sample_rate(live->client.handle);
    const jack_nframes_t period = jack.get_buffer_size(live->client.handle);
    if (rate == live->rate && period == live->period) {
        return true;
    }
    display_hide(&live->status);
    if (rate != live->rate && !live_client_set_rate(&live->client, rate)) {
        return false;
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
    if (!display_is_due(&live->status) && live->status.is_shown) {
        return; // The peaks must wait for the next drawing.
    }
    const player_meters meters = player_take_meters(client->player);
    if (meters.overflowed && !live->warned_of_overflow) {
        display_hide(&live->status);
        say_warning(current_path(live), "the sound overflowed, and was muted for a moment");
        live->warned_of_overflow = true;
    }
    if (display_is_due(&live->status)) {
        const readings now = {.meters = meters,
                              .tuning = player_get_tuning(client->player),
                              .load_percent = (double)jack.cpu_load(client->handle),
                              .xruns = client->xruns,
                              .bypassed = player_parameter(client->player, TW_PARAMETER_BYPASS) > 0,
                              .edited = live->panel.edited,
                              .number = live->set.current + 1,
                              .count = live->set.files->count,
                              .path = current_path(live),
                              .notice = knobs_notice(&live->panel)};
        display_draw(&live->status, &now);
    }
}

static void offer_keys(session *live)
{
    if (keyboard_try_open(&live->keys)) {
        display_hide(&live->status);
        printf("Keys: %sb bypasses, t tunes, q quits\n"
               "      Tab picks a knob, + and - turn it, g and d switch gate and pedal, s saves\n",
               live->set.files->count > 1 ? "arrows or 1-9 change the sound, " : "");
    }
}

static bool play_until_stopped(session *live)
{
    while (!stop_is_requested() && !live->client.server_gone) {
        if (!follow_server(live)) {
            return false;
        }
        const int program = atomic_exchange(&live->client.program, PLAYER_NONE);
        if (program != PLAYER_NONE) {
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
    announce_sound(live);
    const bool stopped_by_user = play_until_stopped(live);
    keyboard_close(&live->keys);
    const unsigned xruns = live->client.xruns;
    printf("Stopped, after %u xrun%s\n", xruns, xruns == 1 ? "" : "s");
    fflush(stdout); // The deadline for stopping would not.
    return stopped_by_user;
}

static void say_report(void *status, const char *subject, const tw_error *found)
{
    display_hide(status);
    say_library(subject, found);
}

/// Loading at the likeliest rate finds a bad file before the server is troubled.
static bool prepare(session *live, const live_options *options)
{
    player *created = player_create(&(player_options){.format = {TW_ASSUMED_RATE, 1, 1},
                                                      .host_works = true,
                                                      .kernels = live->set.wanted->options.kernels,
                                                      .log = say_report,
                                                      .context = &live->status});
    live->client.player = created;
    if (created == NULL) {
        return false;
    }
    player_set_parameter(created, TW_PARAMETER_BYPASS, live->set.wanted->options.values[TW_PARAMETER_BYPASS],
                         PLAYER_FROM_USER);
    player_set_auto_quality(created, options->auto_quality);
    return setlist_begin(&live->set, created) &&
           (options->loop == NULL || loop_open(&live->client.take, options->loop));
}

/// With only one port to play into, both sides must be heard there.
static size_t count_outputs(const session *live, const live_options *options)
{
    return live->set.is_stereo && (options->outputs[0] == NULL || options->outputs[1] != NULL) ? 2 : 1;
}

int live_play(const live_options *options, const rig_setup *wanted, file_list *files)
{
    static session live; // A signal may come after this returns.
    live = (session){.set = {.wanted = wanted, .files = files}, .client.program = PLAYER_NONE};
    stop_catch_signals(&live.keys, &live.status);
    tw_survive_broken_pipes(); // JACK writes to its socket even after the server has gone.
    const bool played =
        prepare(&live, options) && live_client_open(&live.client, options, count_outputs(&live, options)) &&
        follow_server(&live) && live_client_start(&live.client) &&
        live_connect(&live.client, options, files->count > 1 || is_rig_file(current_path(&live))) && perform(&live);
    live_client_close(&live.client);
    return played ? EXIT_OK : EXIT_BAD_INPUT;
}
