// What the painters of widgets share.
#ifndef TW_PLUGIN_WINDOW_PAINTING_H
#define TW_PLUGIN_WINDOW_PAINTING_H

#include "plugin/window/canvas.h"
#include "plugin/window/layout.h"

#define CARD_RADIUS 10.0F
#define RADIUS 6.0F
#define SMALL 12.0F // Sizes of type.
#define NORMAL 13.0F

/// One widget, and all that painting it needs.
typedef struct painting {
    const canvas *on;
    const panel *from;
    const widget *widget;
    box box;
} painting;

static inline text_style style(float size, colour paint, alignment align)
{
    return (text_style){.size = size, .colour = paint, .align = align};
}

static inline text_style bold(float size, colour paint, alignment align)
{
    return (text_style){.size = size, .colour = paint, .align = align, .bold = true};
}

/// In small capitals. `title` is ASCII.
void draw_heading(const canvas *on, box area, colour paint, const char *title);

/// A field's text, with its caret or its selection.
void draw_typing(const canvas *on, box area, alignment align, const text_field *field);

// draw_knobs.c

void paint_knob(const painting *p);
void paint_small_knob(const painting *p);
void paint_value(const painting *p);

// draw_files.c

void paint_gear(const painting *p);
void paint_rig(const painting *p);
void paint_path(const painting *p);
void paint_field(const painting *p);
void paint_row(const painting *p);
void paint_scrollbar(const painting *p);

// draw_meters.c

void paint_meter(const painting *p);
void paint_cpu(const painting *p);
void paint_tuner(const painting *p);

#endif
