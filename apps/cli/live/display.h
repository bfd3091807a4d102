// The status line, with its meters or the tuner, on a terminal's standard error.
#ifndef TW_CLI_LIVE_DISPLAY_H
#define TW_CLI_LIVE_DISPLAY_H

#include "player/player.h"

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
    player_meters meters; ///< Since the last drawing.
    player_tuning tuning;
    double load_percent;
    unsigned xruns;
    bool bypassed, edited;
    size_t number, count; ///< Of the sound, from 1.
    const char *path;
    const char *notice; ///< NULL, or shown in place of the sound's number and name.
} readings;

/// Whether there is a terminal to draw on, and it is time to.
bool display_is_due(const display *shown);

void display_draw(display *shown, const readings *now);

/// Makes way for other output, until the next drawing.
void display_hide(display *shown);

#endif
