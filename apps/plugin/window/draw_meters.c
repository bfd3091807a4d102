// What is measured: the levels, the CPU use and the pitch.
#include "plugin/window/painting.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void paint_meter(const painting *p)
{
    const bool clipped = p->widget->on;
    const box heading = band(p->box, 6, 16);
    const box bar = band(p->box, 28, 10);
    draw_heading(p->on, heading, COLOUR_MUTED, p->widget->label);
    if (clipped) {
        draw_text(p->on, heading, bold(SMALL, COLOUR_ALARM, ALIGN_RIGHT), "Clipping");
    }
    for (int i = 0; i < METER_SEGMENTS; i++) {
        fill_box(p->on, (box){bar.x + 5 * (float)i, bar.y, 3, bar.height}, 0,
                 i < p->widget->reading ? COLOUR_ACCENT : COLOUR_RAISED);
    }
    fill_box(p->on, indented(bar, 5 * METER_SEGMENTS + 4, 0), 2, clipped ? COLOUR_ALARM : COLOUR_RAISED);
}

void paint_cpu(const painting *p)
{
    char text[32];
    snprintf(text, sizeof text, "CPU %d%%", p->from->cpu_percent);
    draw_text(p->on, p->box, style(SMALL, p->from->cpu_percent >= 90 ? COLOUR_ALARM : COLOUR_MUTED, ALIGN_RIGHT), text);
}

static void draw_tuner_scale(const canvas *on, point centre, const player_tuning *tuning, colour paint)
{
    const float pixels_per_cent = 7;
    for (int cents = -50; cents <= 50; cents += 2) {
        const float height = cents % 10 == 0 ? 28 : 12;
        fill_box(on, (box){centre.x + (float)cents * pixels_per_cent - 1, centre.y - height / 2, 2, height}, 1,
                 COLOUR_HOVER);
    }
    fill_box(on, (box){centre.x - 1, centre.y - 36, 2, 72}, 1, COLOUR_MUTED);
    const box ends = {centre.x - 50 * pixels_per_cent, centre.y + 32, 100 * pixels_per_cent, 20};
    draw_text(on, ends, style(SMALL, COLOUR_MUTED, ALIGN_LEFT), "Flat");
    draw_text(on, ends, style(SMALL, COLOUR_MUTED, ALIGN_RIGHT), "Sharp");
    if (tuning->frequency > 0) {
        fill_box(on, (box){centre.x + tuning->cents * pixels_per_cent - 3, centre.y - 30, 6, 60}, 3, paint);
    }
}

void paint_tuner(const painting *p)
{
    static const char *const notes[] = {"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"};
    const player_tuning *tuning = &p->from->tuning;
    const long cents = lroundf(tuning->cents);
    const colour paint = fabsf(tuning->cents) < 2.5F ? COLOUR_ACCENT : COLOUR_TEXT;
    const box note = band(p->box, 32, 128);
    const box reading = band(p->box, 296, 24);
    draw_tuner_scale(p->on, centre_of(band(p->box, 196, 72)), tuning, paint);
    draw_text(p->on, band(p->box, 324, 20), style(SMALL, COLOUR_MUTED, ALIGN_CENTRE),
              "The output is muted. A is 440 Hz.");
    if (tuning->frequency <= 0 || tuning->note < 0) {
        fill_box(p->on, (box){centre_of(note).x - 28, centre_of(note).y - 5, 56, 10}, 5, COLOUR_HOVER);
        draw_text(p->on, reading, style(17, COLOUR_TEXT, ALIGN_CENTRE), "Play one string");
        return;
    }
    char text[64];
    const float width = draw_text(p->on, note, bold(104, paint, ALIGN_CENTRE), notes[tuning->note % 12]);
    snprintf(text, sizeof text, "%d", tuning->note / 12 - 1);
    draw_text(p->on, (box){centre_of(note).x + width / 2 + 4, note.y + 76, 60, 32}, style(28, COLOUR_MUTED, ALIGN_LEFT),
              text);
    const long tenths = lroundf(10 * tuning->frequency);
    snprintf(text, sizeof text, "%ld cents %s \xC2\xB7 %ld.%ld Hz", labs(cents), cents < 0 ? "flat" : "sharp",
             tenths / 10, tenths % 10);
    if (paint == COLOUR_ACCENT) {
        snprintf(text, sizeof text, "In tune \xC2\xB7 %ld.%ld Hz", tenths / 10, tenths % 10);
    }
    draw_text(p->on, reading, style(17, paint, ALIGN_CENTRE), text);
}
