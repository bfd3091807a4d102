// Sharing the keyboard with the host, whose space bar should still start and stop playing. pugl can only take it.
#ifndef TW_PLUGIN_WINDOW_KEYBOARD_H
#define TW_PLUGIN_WINDOW_KEYBOARD_H

#include <pugl/pugl.h>

/// It starts with only the first three members set, and must not move while the view exists.
typedef struct keyboard {
    PuglView *view;
    void (*type)(void *context, const char *text); ///< Gets what is typed, where pugl's own events would garble it.
    void *context;
    bool is_borrowed;
    PuglNativeView lender; ///< What had the keys before.
    struct {
        intptr_t pugls_procedure;
        uintptr_t key; ///< With the next two, the latest message about a key.
        intptr_t details;
        unsigned message;
        uint16_t high_surrogate;
    } windows;
} keyboard;

/// Call it once the view is realised.
void keyboard_start(keyboard *self);

void keyboard_borrow(keyboard *self);

/// Does nothing if someone else has taken the keys since.
void keyboard_give_back(keyboard *self);

/// A key can come here just because the pointer is here. This sends it on to the host's window.
void keyboard_pass_on(const keyboard *self, const PuglKeyEvent *key);

#endif
