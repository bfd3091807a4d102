// A virtual screen, and a mouse and keyboard for it.
#ifndef TESTS_WINDOW_SCREEN_H
#define TESTS_WINDOW_SCREEN_H

#include "support/child.h"

#include <X11/Xlib.h>

/// The test's own connection to the screen.
extern Display *display;

/// Ends the program as skipped, unless each of these words is a command.
void require_programs(const char *names);

/// Starts Xvfb on a free display, and sets DISPLAY to that.
void start_screen(child *server, const char *options);
void stop_screen(child *server);

/// When it returns, the server has sent the events on. Its output is in `printed`.
__attribute__((format(printf, 1, 2))) void xdotool(const char *format, ...);

enum { ACCENT = 0xFFAE42, ALARM = 0xFF6257 };

/// As 0xRRGGBB. It is 0 while the window is hidden, or too small to have that pixel.
unsigned long colour_at(Window id, int x, int y);

/// The window that gets the keys.
Window focused_window(void);

#endif
