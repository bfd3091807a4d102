#include "plugin/window/canvas.h"

#include "plugin/window/characters.h"

#include <math.h>
#include <string.h>

#define ELLIPSIS "\xE2\x80\xA6"

enum { MAX_LINES = 4 };

static const float CAPITAL_HEIGHT = 0.73F, LINE_HEIGHT = 1.25F; ///< In ems.

NVGcolor nanovg_colour(colour which)
{
    const unsigned bits = (unsigned)which;
    return nvgRGB((uint8_t)(bits >> 16U), (uint8_t)(bits >> 8U), (uint8_t)bits);
}

/// The nearest edge of a pixel on the screen, which keeps things sharp at any scale.
static float snapped(const canvas *self, float length)
{
    return roundf(length * self->scale) / self->scale;
}

static void trace_box(const canvas *self, box area, float radius, float inset)
{
    const float x = snapped(self, area.x) + inset;
    const float y = snapped(self, area.y) + inset;
    nvgBeginPath(self->graphics);
    nvgRoundedRect(self->graphics, x, y, snapped(self, area.x + area.width) - inset - x,
                   snapped(self, area.y + area.height) - inset - y, radius);
}

static void fill_path(const canvas *self, colour paint)
{
    nvgFillColor(self->graphics, nanovg_colour(paint));
    nvgFill(self->graphics);
}

void fill_box(const canvas *self, box area, float radius, colour paint)
{
    trace_box(self, area, radius, 0);
    fill_path(self, paint);
}

void outline_box(const canvas *self, box area, float radius, colour paint)
{
    const float width = snapped(self, 1);
    trace_box(self, area, radius, width / 2);
    stroke_path(self, width, paint);
}

void fill_circle(const canvas *self, point centre, float radius, colour paint)
{
    nvgBeginPath(self->graphics);
    nvgCircle(self->graphics, centre.x, centre.y, radius);
    fill_path(self, paint);
}

void stroke_path(const canvas *self, float width, colour paint)
{
    nvgLineCap(self->graphics, NVG_ROUND);
    nvgLineJoin(self->graphics, NVG_ROUND);
    nvgStrokeWidth(self->graphics, width);
    nvgStrokeColor(self->graphics, nanovg_colour(paint));
    nvgStroke(self->graphics);
}

void stroke_line(const canvas *self, point from, point to, float width, colour paint)
{
    nvgBeginPath(self->graphics);
    nvgMoveTo(self->graphics, from.x, from.y);
    nvgLineTo(self->graphics, to.x, to.y);
    stroke_path(self, width, paint);
}

static float width_between(const canvas *self, const char *start, const char *end)
{
    return nvgTextBounds(self->graphics, 0, 0, start, end, NULL);
}

float text_width(const canvas *self, text_style style, const char *text)
{
    fonts_cover(self->fonts, text);
    fonts_use(self->fonts, style.bold, style.size);
    return width_between(self, text, NULL);
}

/// How many bytes at the text's start, or at its end, fit in `room`. The whole does not.
static size_t bytes_that_fit(const canvas *self, const char *text, bool from_end, float room)
{
    const size_t length = strlen(text);
    size_t best = 0;
    for (size_t low = 0, high = length; low + 1 < high;) {
        const size_t middle = (low + high) / 2;
        size_t whole = middle;
        while (whole > 0 && continues_character(text[from_end ? length - whole : whole])) {
            whole--;
        }
        const char *start = from_end ? text + length - whole : text;
        if (width_between(self, start, start + whole) <= room) {
            low = middle;
            best = whole;
        } else {
            high = middle;
        }
    }
    return best;
}

/// Draws `length` bytes of `text`, and then two more pieces.
static float draw_line(const canvas *self, box area, text_style style, const char *text, size_t length, const char *gap,
                       const char *end)
{
    const float first = width_between(self, text, text + length);
    const float second = width_between(self, gap, NULL);
    const float width = first + second + width_between(self, end, NULL);
    const float y = snapped(self, centre_of(area).y + style.size * CAPITAL_HEIGHT / 2);
    const float x = snapped(self, area.x + (area.width - width) * (float)style.align / 2);
    nvgFillColor(self->graphics, nanovg_colour(style.colour));
    nvgText(self->graphics, x, y, text, text + length);
    if (*gap != '\0') {
        nvgText(self->graphics, x + first, y, gap, NULL);
        nvgText(self->graphics, x + first + second, y, end, NULL);
    }
    return width;
}

float draw_text(const canvas *self, box area, text_style style, const char *text)
{
    if (text_width(self, style, text) <= area.width) {
        return draw_line(self, area, style, text, strlen(text), "", "");
    }
    // The end always stays, because that is where the names of an amp's captures differ.
    const float room = area.width - width_between(self, ELLIPSIS, NULL);
    const char *end = text + strlen(text) - bytes_that_fit(self, text, true, style.keeps_end ? room : room / 3);
    const size_t start = style.keeps_end ? 0 : bytes_that_fit(self, text, false, room - width_between(self, end, NULL));
    return draw_line(self, area, style, text, start, ELLIPSIS, end);
}

/// Where the first line ends: after a space or a dash if it can, as file names often have only those.
static const char *end_of_line(const canvas *self, const char *text, float room)
{
    const size_t most = bytes_that_fit(self, text, false, room);
    for (size_t length = most; length > most / 3; length--) {
        if (text[length] == ' ' || text[length - 1] == '-' || text[length - 1] == '_') {
            return text + length;
        }
    }
    return text + most;
}

void draw_paragraph(const canvas *self, box area, text_style style, const char *text)
{
    const float height = roundf(style.size * LINE_HEIGHT);
    const size_t most = (size_t)fminf(area.height / height, MAX_LINES);
    const char *starts[MAX_LINES];
    const char *ends[MAX_LINES];
    size_t count = 0; // Of the lines before the last.
    for (; count + 1 < most && text_width(self, style, text) > area.width; count++) {
        starts[count] = text;
        ends[count] = end_of_line(self, text, area.width);
        text = ends[count] + strspn(ends[count], " ");
    }
    box line = {area.x, centre_of(area).y - height * (float)(count + 1) / 2, area.width, height};
    for (size_t i = 0; i < count; i++) {
        draw_line(self, line, style, starts[i], (size_t)(ends[i] - starts[i]), "", "");
        line.y += height;
    }
    draw_text(self, line, style, text);
}
