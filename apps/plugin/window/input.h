// What the mouse and the keys do to a panel.
#ifndef TW_PLUGIN_WINDOW_INPUT_H
#define TW_PLUGIN_WINDOW_INPUT_H

#include "plugin/window/panel.h"

typedef enum input_key {
    KEY_ENTER,
    KEY_ESCAPE,
    KEY_BACKSPACE,
    KEY_LEFT,
    KEY_UP,
    KEY_DOWN,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END
} input_key;

/// The left button. `time` is in seconds, by any clock, and tells a double click from two clicks.
void input_press(panel *self, point where, double time);
void input_release(panel *self);
void input_right_click(panel *self, point where);

/// `fine` is whether Shift is held.
void input_move(panel *self, point where, bool fine);
void input_scroll(panel *self, point where, double notches_up, bool fine);

void input_press_key(panel *self, input_key key);

/// Control characters and broken UTF-8 are passed over.
void input_type(panel *self, const char *text);

#endif
