#include "os/terminal.h"

#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static struct termios usual_mode;

bool tw_is_terminal(int descriptor)
{
    return isatty(descriptor) != 0;
}

bool tw_owns_terminal(int descriptor)
{
    // This fails for a terminal that does not control the process, which then cannot be in its background.
    const pid_t foreground = tcgetpgrp(descriptor);
    return tw_is_terminal(descriptor) && (foreground < 0 || foreground == getpgrp());
}

int tw_terminal_columns(int descriptor)
{
    struct winsize size = {0};
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool tw_terminal_enter_key_mode(void)
{
    if (tcgetattr(STDIN_FILENO, &usual_mode) != 0) {
        return false;
    }
    struct termios mode = usual_mode;
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    // Disable Ctrl-Z: a suspended audio client would stall the server's other clients too.
    mode.c_cc[VSUSP] = _POSIX_VDISABLE;
    return tcsetattr(STDIN_FILENO, TCSANOW, &mode) == 0;
}

void tw_terminal_leave_key_mode(void)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &usual_mode);
}

bool tw_wait_for_input(int milliseconds)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

void tw_print_without_waiting(const char *text)
{
    if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) > 0) {
        const ssize_t ignored = write(STDERR_FILENO, text, strlen(text));
        (void)ignored;
    }
}
