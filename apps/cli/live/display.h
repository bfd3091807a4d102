// The status line, with its meters, on a terminal's standard error.
#ifndef TW_CLI_LIVE_DISPLAY_H
#define TW_CLI_LIVE_DISPLAY_H

#include <stdbool.h>
#include <stddef.h>

#define CLEAR_LINE "\r\033[K"

typedef struct meter {
    double level;      ///< Follows the peaks up at once, and falls slowly.
    double clip_until; ///< In seconds.
} meter;

/// Zero is ready to use.
typedef struct display {
    meter input, output;
    double drawn_at;
    bool is_shown;
} display;

typedef struct readings {
    double input_peak, output_peak; ///< Since the last drawing.
    double load_percent;
    unsigned xruns;
    bool bypassed;
    size_t number, count; ///< Of the model, from 1.
    const char *path;
} readings;

/// Whether there is a terminal to draw on, and it is time to.
bool display_is_due(const display *shown);

void display_draw(display *shown, const readings *now);

/// Makes way for other output, until the next drawing.
void display_hide(display *shown);

#endif
