#include "plugin/window/pictures.h"

#include "plugin/window/panel.h"

#include <math.h>

enum { END = 100, LIFT = 101 };

/// Pairs of x and y about the centre, joined by lines. LIFT starts another line.
static const float ICON_LINES[][28] = {
    [ICON_NONE] = {END},
    [ICON_LEFT] = {2, -4.5F, -2.5F, 0, 2, 4.5F, END},
    [ICON_RIGHT] = {-2, -4.5F, 2.5F, 0, -2, 4.5F, END},
    [ICON_UP] = {-4.5F, -0.5F, 0, -5, 4.5F, -0.5F, LIFT, 0, -5, 0, 5, END},
    [ICON_CROSS] = {-4, -4, 4, 4, LIFT, -4, 4, 4, -4, END},
    [ICON_PLUS] = {-4.5F, 0, 4.5F, 0, LIFT, 0, -4.5F, 0, 4.5F, END},
    [ICON_POWER] = {0, -6, 0, -0.5F, END},
    [ICON_FOLDER] = {-6.5F, 4.5F, -6.5F, -5.5F, -2, -5.5F, 0, -3.5F, 6.5F, -3.5F, 6.5F, 4.5F, -6.5F, 4.5F, END},
    [ICON_FILE] = {-4.5F, -1, -4.5F, 1, LIFT, -1.5F, -5, -1.5F, 5, LIFT,
                   1.5F,  -3, 1.5F,  3, LIFT, 4.5F,  -1, 4.5F,  1, END},
    [ICON_TICK] = {-5, 0.5F, -1.5F, 4, 5, -3.5F, END},
    [ICON_SEARCH] = {2.5F, 2.5F, 5.5F, 5.5F, END},
    [ICON_TUNER] = {-3.5F, -6, -3.5F, -1, -2.2F, 1.2F, 0, 2, 2.2F, 1.2F, 3.5F, -1, 3.5F, -6, LIFT, 0, 2, 0, 6.5F, END},
    [ICON_SETTINGS] = {-6,    -3.5F, 6,     -3.5F, LIFT, -6,   3.5F, 6,    3.5F, LIFT,
                       -2.5F, -6,    -2.5F, -1,    LIFT, 2.5F, 1,    2.5F, 6,    END},
    [ICON_WARNING] = {0, -3.5F, 0, 0.5F, LIFT, 0, 3.4F, 0, 3.6F, END}};

void draw_icon(const canvas *self, icon shape, point centre, colour paint)
{
    NVGcontext *graphics = self->graphics;
    nvgBeginPath(graphics);
    if (shape == ICON_POWER) {
        nvgArc(graphics, centre.x, centre.y + 0.5F, 5.5F, nvgDegToRad(-50), nvgDegToRad(230), NVG_CW);
    } else if (shape == ICON_SEARCH) {
        nvgCircle(graphics, centre.x - 1, centre.y - 1, 4.5F);
    } else if (shape == ICON_WARNING) {
        nvgCircle(graphics, centre.x, centre.y, 7.5F);
    }
    bool lifted = true;
    for (const float *at = ICON_LINES[shape]; *at != END; at += lifted ? 1 : 2) {
        if (*at != LIFT) {
            (lifted ? nvgMoveTo : nvgLineTo)(graphics, centre.x + at[0], centre.y + at[1]);
        }
        lifted = *at == LIFT;
    }
    stroke_path(self, 1.5F, paint);
}

/// A sine wave, rounded off as an amp would.
void draw_logo(const canvas *self, box area)
{
    const point centre = centre_of(area);
    fill_box(self, area, 7, COLOUR_ACCENT);
    nvgBeginPath(self->graphics);
    for (int i = -16; i <= 16; i++) {
        const float part = (float)i / 16;
        (i == -16 ? nvgMoveTo : nvgLineTo)(self->graphics, centre.x + part * area.width * 0.3F,
                                           centre.y + tanhf(2 * sinf(part * NVG_PI)) * area.height * 0.2F);
    }
    stroke_path(self, 2.25F, COLOUR_BACKGROUND);
}

typedef struct picture {
    const canvas *canvas;
    point centre;
    colour body, line, detail, lamp;
} picture;

static point at(const picture *self, float x, float y)
{
    return (point){self->centre.x + x, self->centre.y + y};
}

static box part(const picture *self, float x, float y, float width, float height)
{
    return (box){self->centre.x + x, self->centre.y + y, width, height};
}

static void draw_case(const picture *self, box area, float radius)
{
    fill_box(self->canvas, area, radius, self->body);
    outline_box(self->canvas, area, radius, self->line);
}

static void draw_ring(const picture *self, point centre, float radius, colour paint)
{
    nvgBeginPath(self->canvas->graphics);
    nvgCircle(self->canvas->graphics, centre.x, centre.y, radius);
    stroke_path(self->canvas, 1, paint);
}

static void draw_dial(const picture *self, point centre, float degrees)
{
    const float angle = nvgDegToRad(degrees);
    fill_circle(self->canvas, centre, 5, self->detail);
    stroke_line(self->canvas, centre, (point){centre.x + 4 * sinf(angle), centre.y - 4 * cosf(angle)}, 1.25F,
                COLOUR_WELL);
}

static void draw_glow(const picture *self, point centre, float radius, float strength)
{
    NVGcontext *graphics = self->canvas->graphics;
    const NVGcolor light = nanovg_colour(COLOUR_ACCENT);
    if (self->lamp == COLOUR_ACCENT) {
        nvgBeginPath(graphics);
        nvgCircle(graphics, centre.x, centre.y, radius);
        nvgFillPaint(graphics, nvgRadialGradient(graphics, centre.x, centre.y, 0, radius,
                                                 nvgTransRGBAf(light, strength), nvgTransRGBAf(light, 0)));
        nvgFill(graphics);
    }
}

static void draw_lamp(const picture *self, point centre)
{
    draw_glow(self, centre, 8, 0.45F);
    fill_circle(self->canvas, centre, 2.5F, self->lamp);
}

static void draw_pedal(const picture *self)
{
    fill_box(self->canvas, part(self, -28, -8, 56, 10), 2, self->line);
    draw_case(self, part(self, -24, -38, 48, 76), 7);
    draw_dial(self, at(self, -11, -23), -40);
    draw_dial(self, at(self, 11, -23), 50);
    draw_lamp(self, at(self, 0, -7));
    draw_ring(self, at(self, 0, 20), 9, self->line);
    fill_circle(self->canvas, at(self, 0, 20), 5.5F, self->detail);
}

static void draw_amp(const picture *self)
{
    static const float settings[] = {40, -20, 10, 60, -50, 25};
    outline_box(self->canvas, part(self, -24, -40, 48, 14), 5, self->line);
    fill_box(self->canvas, part(self, -74, 34, 16, 6), 2, self->line);
    fill_box(self->canvas, part(self, 58, 34, 16, 6), 2, self->line);
    draw_case(self, part(self, -88, -34, 176, 71), 7);
    fill_box(self->canvas, part(self, -80, -26, 160, 32), 3, COLOUR_BACKGROUND);
    for (int i = 0; i < 4; i++) {
        const float x = -42 + 28 * (float)i;
        draw_glow(self, at(self, x, -9), 15, 0.4F);
        outline_box(self->canvas, part(self, x - 6, -21, 12, 23), 5, self->line);
        fill_box(self->canvas, part(self, x - 1, -14, 2, 11), 1, self->lamp);
    }
    draw_ring(self, at(self, -72, 21), 3.5F, self->detail);
    for (int i = 0; i < 6; i++) {
        draw_dial(self, at(self, -50 + 20 * (float)i, 21), settings[i]);
    }
    draw_lamp(self, at(self, 72, 21));
}

static void draw_cabinet(const picture *self)
{
    draw_case(self, part(self, -38, -38, 76, 76), 7);
    fill_box(self->canvas, part(self, -33, -33, 66, 66), 3, COLOUR_BACKGROUND);
    for (int i = 0; i < 4; i++) {
        const point speaker = at(self, i % 2 == 0 ? -16 : 16, i < 2 ? -16 : 16);
        fill_circle(self->canvas, speaker, 13, self->body);
        draw_ring(self, speaker, 13, self->line);
        draw_ring(self, speaker, 8.5F, COLOUR_BACKGROUND);
        fill_circle(self->canvas, speaker, 3.5F, i == 1 ? self->lamp : self->detail);
    }
}

void draw_gear_picture(const canvas *self, int slot, point centre, bool lit)
{
    const picture gear = lit ? (picture){self, centre, COLOUR_RAISED, COLOUR_FAINT, COLOUR_MUTED, COLOUR_ACCENT}
                             : (picture){self, centre, COLOUR_WELL_HOVER, COLOUR_HOVER, COLOUR_HOVER, COLOUR_HOVER};
    if (kind_of_slot(slot) == FILES_CABINETS) {
        draw_cabinet(&gear);
    } else if (slot == PLAYER_PEDAL || slot == PLAYER_B_PEDAL) {
        draw_pedal(&gear);
    } else {
        draw_amp(&gear);
    }
}
