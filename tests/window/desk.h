// A person at the window. One set of tests runs on two desks: desk_direct.c calls a panel, and desk_x11.c sends real
// clicks and keys to a real window. Each function returns once the window has acted and the player has done its work.
#ifndef TESTS_WINDOW_DESK_H
#define TESTS_WINDOW_DESK_H

#include "plugin/window/input.h"
#include "plugin/window/layout.h"

// What each desk provides. Points are in the layout's pixels.

const panel *desk_open(const window_options *options);
void desk_close(void);
void desk_settle(void);

typedef enum mouse_action { CLICK, DOUBLE_CLICK, RIGHT_CLICK, PRESS, RELEASE, MOVE, WHEEL_UP, WHEEL_DOWN } mouse_action;

void desk_mouse(mouse_action action, point where, bool shift);
void desk_key(input_key key);
void desk_type(const char *text);

/// Runs the tests in scenarios.c, and returns how many failed.
int run_scenarios(void);

#endif
