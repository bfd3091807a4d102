#include "window/screen.h"

#include "support/shell.h"
#include "support/test.h"

#include <X11/Xutil.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

Display *display;

void require_programs(const char *names)
{
    char line[256];
    snprintf(line, sizeof line, "for name in %s; do command -v $name >/dev/null || echo $name; done", names);
    run(line, 0, NULL);
    if (printed[0] != '\0') {
        printf("Skipped: it needs %s", printed);
        exit(EXIT_SKIPPED);
    }
}

void start_screen(child *server, const char *options)
{
    char line[256];
    // Without -r, a key would repeat whenever xdotool is held up between pressing and releasing it.
    snprintf(line, sizeof line, "Xvfb -r -displayfd 1 -nolisten tcp -screen 0 2048x1280x24 %s 2>>xvfb.log", options);
    child_start(server, line, false);
    child_await(server, "\n");
    snprintf(line, sizeof line, ":%ld", strtol(server->said, NULL, 10));
    setenv("DISPLAY", line, 1);
    display = XOpenDisplay(NULL);
    assert_non_null(display);
}

void stop_screen(child *server)
{
    XCloseDisplay(display);
    child_finish(server, SIGTERM);
    unsetenv("DISPLAY");
}

void xdotool(const char *format, ...)
{
    char line[512] = "xdotool ";
    const size_t start = sizeof "xdotool";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + start, sizeof line - start, format, arguments);
    va_end(arguments);
    run(line, 0, NULL);
    XSync(display, False);
}

unsigned long colour_at(Window id, int x, int y)
{
    unsigned long colour = 0;
    XWindowAttributes attributes;
    XGrabServer(display); // X11 ends a program that reads from a window which has just been hidden.
    XGetWindowAttributes(display, id, &attributes);
    if (attributes.map_state == IsViewable && x < attributes.width && y < attributes.height) {
        XImage *image = XGetImage(display, id, x, y, 1, 1, AllPlanes, ZPixmap);
        colour = XGetPixel(image, 0, 0) & 0xFFFFFFU;
        XDestroyImage(image);
    }
    XUngrabServer(display);
    XSync(display, False);
    return colour;
}

Window focused_window(void)
{
    Window focus = None;
    int revert = 0;
    XGetInputFocus(display, &focus, &revert);
    return focus;
}
