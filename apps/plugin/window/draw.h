// Painting a panel's widgets.
#ifndef TW_PLUGIN_WINDOW_DRAW_H
#define TW_PLUGIN_WINDOW_DRAW_H

#include "plugin/window/canvas.h"
#include "plugin/window/layout.h"

/// How far a widget may paint outside its box.
#define OVERHANG 2.0F

/// Paints those that reach into `area`, within a frame of NanoVG's and over COLOUR_BACKGROUND.
void draw_widgets(const canvas *on, const panel *from, const layout *shown, box area);

#endif
