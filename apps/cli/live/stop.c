#include "cli/live/stop.h"

#include "cli/commands/command.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { DEADLINE_SECONDS = 1 };

static atomic_bool requested;
static keyboard *keys_to_close;
static const display *status_to_hide;

/// A signal handler cannot use stdio, and this one must not wait for a full pipe or a paused terminal.
static void say_without_waiting(const char *text)
{
    struct pollfd output = {.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&output, 1, 0) > 0) {
        const ssize_t ignored = write(STDERR_FILENO, text, strlen(text));
        (void)ignored;
    }
}

static void on_deadline(int signal_number)
{
    (void)signal_number;
    keyboard_close(keys_to_close);
    say_without_waiting(status_to_hide->is_shown ? CLEAR_LINE : "");
    say_without_waiting("tonewright: warning: stopping took too long, and was cut short; is the JACK server frozen?\n");
    _exit(EXIT_OK);
}

static void on_ending_signal(int signal_number)
{
    (void)signal_number;
    stop_request();
}

static void catch_signal(int signal_number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

void stop_catch_signals(keyboard *keys, const display *status)
{
    keys_to_close = keys;
    status_to_hide = status;
    catch_signal(SIGALRM, on_deadline);
    catch_signal(SIGINT, on_ending_signal);
    catch_signal(SIGTERM, on_ending_signal);
    catch_signal(SIGQUIT, on_ending_signal);
    struct sigaction inherited;
    if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) { // As under nohup.
        catch_signal(SIGHUP, on_ending_signal);
    }
}

void stop_request(void)
{
    if (!atomic_exchange(&requested, true)) {
        alarm(DEADLINE_SECONDS);
    }
}

bool stop_is_requested(void)
{
    return requested;
}
