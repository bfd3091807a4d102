#include "cli/live/keys.h"

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/terminal.h"

enum { ESCAPE = 0x1B };

bool keyboard_try_open(keyboard *keys)
{
    if (keys->is_open || keys->is_gone || !tw_owns_terminal(TW_STDIN)) {
        return false;
    }
    keys->is_open = tw_terminal_enter_key_mode();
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
    if (!keys->is_open) {
        tw_sleep(milliseconds);
    }
    if (!keys->is_open || !tw_wait_for_input(milliseconds)) {
        return KEY_NONE;
    }
    unsigned char byte = 0;
    if (tw_read(TW_STDIN, &byte, 1) != 1) {
        keyboard_close(keys);
        keys->is_gone = true;
        return KEY_NONE;
    }
    return decode(keys, byte);
}

void keyboard_close(keyboard *keys)
{
    if (keys->is_open) {
        tw_terminal_leave_key_mode();
        keys->is_open = false;
    }
}
