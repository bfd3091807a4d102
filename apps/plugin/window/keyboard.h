// Sharing the keyboard with the host, whose space bar should still start and stop playing. pugl can only take it.
#ifndef TW_PLUGIN_WINDOW_KEYBOARD_H
#define TW_PLUGIN_WINDOW_KEYBOARD_H

#include <pugl/pugl.h>

/// It starts with only `view` set.
typedef struct keyboard {
    PuglView *view;
    bool is_borrowed;
    PuglNativeView lender; ///< What had the keys before.
} keyboard;

void keyboard_borrow(keyboard *self);

/// Does nothing if someone else has taken the keys since.
void keyboard_give_back(keyboard *self);

/// A key can come here just because the pointer is here. This sends it on to the host's window.
void keyboard_pass_on(const keyboard *self, const PuglKeyEvent *key);

#endif
