#include "cli/live/stop.h"

#include "cli/commands/command.h"
#include "os/process.h"
#include "os/terminal.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { DEADLINE_SECONDS = 1 };

static atomic_bool requested;
static keyboard *keys_to_close;
static const display *status_to_hide;

static void on_deadline(void)
{
    keyboard_close(keys_to_close);
    tw_print_without_waiting(status_to_hide->is_shown ? CLEAR_LINE : "");
    tw_print_without_waiting(
        "tonewright: warning: stopping took too long, and was cut short; is the JACK server frozen?\n");
    _Exit(EXIT_OK);
}

void stop_catch_signals(keyboard *keys, const display *status)
{
    keys_to_close = keys;
    status_to_hide = status;
    tw_on_stop_signal(stop_request);
}

void stop_request(void)
{
    if (!atomic_exchange(&requested, true)) {
        tw_set_alarm(DEADLINE_SECONDS, on_deadline);
    }
}

bool stop_is_requested(void)
{
    return requested;
}
