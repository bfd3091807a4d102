// Single key presses from the terminal on standard input.
#ifndef TW_CLI_LIVE_KEYS_H
#define TW_CLI_LIVE_KEYS_H

#include <stdbool.h>
#include <termios.h>

/// Any other key is its own character.
enum { KEY_NONE = -1, KEY_FORWARDS = 256, KEY_BACKWARDS };

typedef struct keyboard {
    bool is_open;
    struct termios before;
    enum { IN_TEXT, AFTER_ESCAPE, IN_SEQUENCE } place;
} keyboard;

/// Whether this process may use the terminal `descriptor`: one that runs in the background may not.
bool owns_terminal(int descriptor);

/// Without a terminal it stays closed, and gives no keys.
void keyboard_open(keyboard *keys);

/// Waits up to `milliseconds` for a key, or until a signal comes.
int keyboard_wait(keyboard *keys, int milliseconds);

/// Puts the terminal back as it was.
void keyboard_close(keyboard *keys);

#endif
