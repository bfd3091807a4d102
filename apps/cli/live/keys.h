// Single key presses from the terminal on standard input.
#ifndef TW_CLI_LIVE_KEYS_H
#define TW_CLI_LIVE_KEYS_H

#include <stdbool.h>

/// Any other key is its own character.
enum { KEY_NONE = -1, KEY_FORWARDS = 256, KEY_BACKWARDS };

/// Zero is closed.
typedef struct keyboard {
    bool is_open;
    bool is_gone; ///< Reading has failed, so it is not opened again.
    enum { IN_TEXT, AFTER_ESCAPE, IN_SEQUENCE } place;
} keyboard;

/// Opens it if the terminal has become this process's, as after the shell's `fg`, and then returns true. Until then it
/// gives no keys.
bool keyboard_try_open(keyboard *keys);

/// Waits up to `milliseconds` for a key, or until a signal comes.
int keyboard_wait(keyboard *keys, int milliseconds);

/// Puts the terminal back as it was. A signal handler may call it.
void keyboard_close(keyboard *keys);

#endif
