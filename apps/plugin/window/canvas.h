// The window's colours, and the shapes and text that everything is drawn from.
#ifndef TW_PLUGIN_WINDOW_CANVAS_H
#define TW_PLUGIN_WINDOW_CANVAS_H

#include "plugin/window/box.h"
#include "plugin/window/fonts.h"

/// As 0xRRGGBB. Red is only for what has gone wrong.
typedef enum colour {
    COLOUR_BACKGROUND = 0x0F1013,
    COLOUR_WELL = 0x131418,
    COLOUR_WELL_HOVER = 0x17191D,
    COLOUR_CARD = 0x1C1E23,
    COLOUR_RAISED = 0x2A2D34,
    COLOUR_HOVER = 0x363A43,
    COLOUR_FAINT = 0x565C68,
    COLOUR_MUTED = 0x9AA1AD,
    COLOUR_TEXT = 0xEEF0F3,
    COLOUR_ACCENT = 0xFFAE42,
    COLOUR_ACCENT_HOVER = 0xFFC470,
    COLOUR_ACCENT_WASH = 0x3A2E1E,
    COLOUR_ALARM = 0xFF6257,
    COLOUR_ALARM_WASH = 0x361B1C
} colour;

typedef struct canvas {
    NVGcontext *graphics;
    fonts *fonts;
    float scale; ///< The screen's pixels to one of the layout's.
} canvas;

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

typedef struct text_style {
    float size;
    colour colour;
    alignment align;
    bool bold;
    bool keeps_end; ///< Text that is too long loses its start, and not its middle.
} text_style;

NVGcolor nanovg_colour(colour which);

void fill_box(const canvas *self, box area, float radius, colour paint);

/// A line of one pixel, just inside the box.
void outline_box(const canvas *self, box area, float radius, colour paint);
void fill_circle(const canvas *self, point centre, float radius, colour paint);

/// With round ends. The first strokes NanoVG's current path.
void stroke_path(const canvas *self, float width, colour paint);
void stroke_line(const canvas *self, point from, point to, float width, colour paint);

// Text must be valid UTF-8. It is centred on the box's height, and cut short with an ellipsis where it does not fit.

float text_width(const canvas *self, text_style style, const char *text);

/// Returns the width that it took.
float draw_text(const canvas *self, box area, text_style style, const char *text);

/// In as many lines as the box has room for.
void draw_paragraph(const canvas *self, box area, text_style style, const char *text);

#endif
