// A virtual screen, and a mouse and keyboard for it.
#ifndef TESTS_WINDOW_SCREEN_H
#define TESTS_WINDOW_SCREEN_H

#include "support/child.h"
#include "support/shell.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

/// Ends the program as skipped, unless each of these words is a command.
static inline void require_programs(const char *names)
{
    char line[256];
    snprintf(line, sizeof line, "for name in %s; do command -v $name >/dev/null || echo $name; done", names);
    run(line, 0, NULL);
    if (printed[0] != '\0') {
        printf("Skipped: it needs %s", printed);
        exit(EXIT_SKIPPED);
    }
}

/// Starts Xvfb on a free display, and sets DISPLAY to that. It outlasts its clients' coming and going.
static inline void start_screen(child *server, const char *options)
{
    char line[256];
    snprintf(line, sizeof line, "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 2048x1280x24 %s 2>>xvfb.log", options);
    child_start(server, line, false);
    child_await(server, "\n");
    snprintf(line, sizeof line, ":%ld", strtol(server->said, NULL, 10));
    setenv("DISPLAY", line, 1);
}

/// The server has the events when this returns.
#define XDOTOOL(...)                                                       \
    do {                                                                   \
        char xdotool_line[512];                                            \
        snprintf(xdotool_line, sizeof xdotool_line, "xdotool " __VA_ARGS__); \
        run(xdotool_line, 0, NULL);                                        \
    } while (0)

#endif
