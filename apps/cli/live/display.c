#include "cli/live/display.h"

#include "base/error.h"
#include "cli/files/paths.h"
#include "common/text.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "os/terminal.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FLOOR_DB = -60,
    FALL_DB_PER_SECOND = 30,
    CLIP_SECONDS = 2,
    DRAWINGS_PER_SECOND = 20,
    USUAL_COLUMNS = 80,
    TEXT_COLUMNS = 60, ///< All but the bars, with room for a short name.
    SHORTEST_BAR = 4,
    LONGEST_BAR = 30,
    NEEDLE_REACH = 14
};

bool display_is_due(const display *shown)
{
    const char *terminal = getenv("TERM");
    return tw_seconds_now() - shown->drawn_at >= 1.0 / DRAWINGS_PER_SECOND && tw_owns_terminal(TW_STDERR) &&
           (terminal == NULL || strcmp(terminal, "dumb") != 0);
}

/// In a narrow terminal there are no bars, which would push the load and the xruns off the line.
static int bar_length(void)
{
    const int columns = tw_terminal_columns(TW_STDERR);
    const int length = ((columns > 0 ? columns : USUAL_COLUMNS) - TEXT_COLUMNS) / 3;
    if (length < SHORTEST_BAR) {
        return 0;
    }
    return length < LONGEST_BAR ? length : LONGEST_BAR;
}

static void move_meter(meter *moved, float peak, bool clipped, double now, double elapsed)
{
    moved->level = fmax(fmin((double)peak, 1), moved->level * pow(10, -FALL_DB_PER_SECOND * elapsed / 20));
    if (clipped) {
        moved->clip_until = now + CLIP_SECONDS;
    }
}

/// Room for the meters, and for a file's name with every byte escaped.
typedef struct status_line {
    char text[2048];
} status_line;

TW_PRINTF(2) static void add(status_line *line, const char *format, ...)
{
    const size_t used = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + used, sizeof line->text - used, format, arguments);
    va_end(arguments);
}

static void print_meter(status_line *line, const char *label, const meter *printed, double now)
{
    const double decibels = fmax(20 * log10(printed->level), FLOOR_DB);
    const int length = bar_length();
    const int filled = (int)ceil(length * (1 - decibels / FLOOR_DB));
    add(line, length > 0 ? "%s [" : "%s ", label);
    for (int i = 0; i < length; i++) {
        add(line, "%c", i < filled ? '#' : ' ');
    }
    add(line, "%s", length > 0 ? "] " : "");
    if (now < printed->clip_until) {
        add(line, "\033[7m CLIP \033[m  ");
    } else if (decibels > FLOOR_DB) {
        add(line, "%3ld dB  ", lround(decibels));
    } else {
        add(line, " -- dB  ");
    }
}

static void print_status(status_line *line, const display *shown, const readings *now)
{
    print_meter(line, "in", &shown->input, shown->drawn_at);
    print_meter(line, "out", &shown->output, shown->drawn_at);
    add(line, "DSP %2.0f%%  xruns %u  %s", now->load_percent, now->xruns, now->bypassed ? "BYPASS " : "");
    if (now->notice != NULL) {
        add(line, "%s", now->notice);
        return;
    }
    add(line, "%s", now->meters.reduced ? "LITE " : "");
    if (now->meters.volume_db < 0) {
        add(line, "vol %.0f ", fmax((double)now->meters.volume_db, FLOOR_DB));
    }
    if (now->count > 1) {
        add(line, "%zu/%zu ", now->number, now->count);
    }
    char name[sizeof line->text * 3 / 4];
    make_visible(last_part_of(now->path), name, sizeof name);
    add(line, "%s%s", now->edited ? "*" : "", name);
}

/// The needle is right of the middle when the string is sharp.
static void print_tuner(status_line *line, player_tuning tuning)
{
    static const char *const names[] = {"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"};
    if (tuning.frequency == 0) {
        add(line, "Tuner (muted)  play one string, or press t to go back");
        return;
    }
    char note[16];
    snprintf(note, sizeof note, "%s%d", names[tuning.note % 12], tuning.note / 12 - 1);
    const double cents = (double)tuning.cents;
    const bool in_tune = fabs(cents) <= 1;
    // The root spreads out the last few cents, which matter most.
    const long needle = in_tune ? 0 : lround(copysign(NEEDLE_REACH * sqrt(fabs(cents) / 50), cents));
    add(line, "Tuner (muted)  %s%-3s%s %+5.1f cents  [", in_tune ? "\033[7m" : "", note, in_tune ? "\033[m" : "",
        cents);
    for (long i = -NEEDLE_REACH; i <= NEEDLE_REACH; i++) {
        const char *scale = i == 0 ? "|" : "-";
        add(line, "%s", i == needle ? "#" : scale);
    }
    add(line, "]  %.2f Hz", (double)tuning.frequency);
}

void display_draw(display *shown, const readings *now)
{
    const double time = tw_seconds_now();
    move_meter(&shown->input, now->meters.input_peak, now->meters.input_clipped, time, time - shown->drawn_at);
    move_meter(&shown->output, now->meters.output_peak, now->meters.output_clipped, time, time - shown->drawn_at);
    shown->drawn_at = time;

    // One write does not flicker. With wrapping off, the terminal itself cuts the line to its width.
    status_line line = {"\r\033[?7l"};
    if (now->tuning.on) {
        print_tuner(&line, now->tuning);
    } else {
        print_status(&line, shown, now);
    }
    add(&line, " \033[K\033[?7h"); // What does not fit piles up in the last column, and the space goes on top.
    fputs(line.text, stderr);
    shown->is_shown = true;
}

void display_hide(display *shown)
{
    if (shown->is_shown) {
        fputs(CLEAR_LINE, stderr);
        shown->is_shown = false;
    }
}
