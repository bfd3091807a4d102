#include "cli/live/display.h"

#include "cli/clock.h"
#include "cli/live/keys.h"
#include "cli/messages.h"
#include "cli/paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    FLOOR_DB = -60,
    FALL_DB_PER_SECOND = 30,
    CLIP_SECONDS = 2,
    DRAWINGS_PER_SECOND = 20,
    USUAL_COLUMNS = 80,
    TEXT_COLUMNS = 60, ///< All but the bars, with room for a short name.
    SHORTEST_BAR = 4,
    LONGEST_BAR = 30
};

/// A converter's highest sample is a little under 1.
static const double CLIPPING = 0.999;

bool display_is_due(const display *shown)
{
    const char *terminal = getenv("TERM");
    return seconds_now() - shown->drawn_at >= 1.0 / DRAWINGS_PER_SECOND && owns_terminal(STDERR_FILENO) &&
           (terminal == NULL || strcmp(terminal, "dumb") != 0);
}

/// In a narrow terminal there are no bars, which would push the load and the xruns off the line.
static int bar_length(void)
{
    struct winsize size = {0};
    const int columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
    const int length = (columns - TEXT_COLUMNS) / 3;
    if (length < SHORTEST_BAR) {
        return 0;
    }
    return length < LONGEST_BAR ? length : LONGEST_BAR;
}

static void move_meter(meter *moved, double peak, double now, double elapsed)
{
    moved->level = fmax(fmin(peak, 1), moved->level * pow(10, -FALL_DB_PER_SECOND * elapsed / 20));
    if (peak >= CLIPPING) {
        moved->clip_until = now + CLIP_SECONDS;
    }
}

static void print_meter(FILE *line, const char *label, const meter *printed, double now)
{
    const double decibels = fmax(20 * log10(printed->level), FLOOR_DB);
    const int length = bar_length();
    const int filled = (int)ceil(length * (1 - decibels / FLOOR_DB));
    fprintf(line, length > 0 ? "%s [" : "%s ", label);
    for (int i = 0; i < length; i++) {
        fputc(i < filled ? '#' : ' ', line);
    }
    fputs(length > 0 ? "] " : "", line);
    if (now < printed->clip_until) {
        fputs("\033[7m CLIP \033[m  ", line);
    } else if (decibels > FLOOR_DB) {
        fprintf(line, "%3ld dB  ", lround(decibels));
    } else {
        fputs(" -- dB  ", line);
    }
}

static void print_status(FILE *line, const display *shown, const readings *now)
{
    print_meter(line, "in", &shown->input, shown->drawn_at);
    print_meter(line, "out", &shown->output, shown->drawn_at);
    fprintf(line, "DSP %2.0f%%  xruns %u  %s", now->load_percent, now->xruns, now->bypassed ? "BYPASS " : "");
    if (now->count > 1) {
        fprintf(line, "%zu/%zu ", now->number, now->count);
    }
    print_visibly(line, last_part_of(now->path));
}

void display_draw(display *shown, const readings *now)
{
    const double time = seconds_now();
    move_meter(&shown->input, now->input_peak, time, time - shown->drawn_at);
    move_meter(&shown->output, now->output_peak, time, time - shown->drawn_at);
    shown->drawn_at = time;

    // One write does not flicker. With wrapping off, the terminal itself cuts the line to its width.
    char *text = NULL;
    size_t size = 0;
    FILE *line = open_memstream(&text, &size);
    if (line != NULL) {
        fputs("\r\033[?7l", line);
        print_status(line, shown, now);
        fputs(" \033[K\033[?7h", line); // What does not fit piles up in the last column, and the space goes on top.
        if (fclose(line) == 0) {
            fwrite(text, 1, size, stderr);
            shown->is_shown = true;
        }
        free(text);
    }
}

void display_hide(display *shown)
{
    if (shown->is_shown) {
        fputs(CLEAR_LINE, stderr);
        shown->is_shown = false;
    }
}
