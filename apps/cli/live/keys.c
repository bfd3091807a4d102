#include "cli/live/keys.h"

#include <poll.h>
#include <unistd.h>

enum { ESCAPE = 0x1B };

bool owns_terminal(int descriptor)
{
    // A terminal that does not control this process has no foreground to be out of.
    const pid_t foreground = tcgetpgrp(descriptor);
    return isatty(descriptor) && (foreground < 0 || foreground == getpgrp());
}

bool keyboard_try_open(keyboard *keys)
{
    if (keys->is_open || keys->is_gone || !owns_terminal(STDIN_FILENO) || tcgetattr(STDIN_FILENO, &keys->before) != 0) {
        return false;
    }
    struct termios mode = keys->before;
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    mode.c_cc[VSUSP] = _POSIX_VDISABLE; // A suspended client would stall the server's other clients too.
    keys->is_open = tcsetattr(STDIN_FILENO, TCSANOW, &mode) == 0;
    return keys->is_open;
}

/// An arrow is ESC [ or ESC O, and a letter from A to D. Other sequences are passed over whole.
static int decode(keyboard *keys, unsigned char byte)
{
    if (byte == ESCAPE) {
        keys->place = AFTER_ESCAPE;
    } else if (keys->place == AFTER_ESCAPE && (byte == '[' || byte == 'O')) {
        keys->place = IN_SEQUENCE;
    } else if (keys->place != IN_SEQUENCE) {
        keys->place = IN_TEXT;
        return byte;
    } else if (byte >= '@') {
        keys->place = IN_TEXT;
        if (byte >= 'A' && byte <= 'D') {
            return byte == 'B' || byte == 'C' ? KEY_FORWARDS : KEY_BACKWARDS;
        }
    }
    return KEY_NONE;
}

int keyboard_wait(keyboard *keys, int milliseconds)
{
    struct pollfd input = {.fd = keys->is_open ? STDIN_FILENO : -1, .events = POLLIN};
    if (poll(&input, 1, milliseconds) <= 0) {
        return KEY_NONE;
    }
    unsigned char byte = 0;
    if (read(STDIN_FILENO, &byte, 1) != 1) {
        keyboard_close(keys);
        keys->is_gone = true;
        return KEY_NONE;
    }
    return decode(keys, byte);
}

void keyboard_close(keyboard *keys)
{
    if (keys->is_open) {
        tcsetattr(STDIN_FILENO, TCSANOW, &keys->before);
        keys->is_open = false;
    }
}
