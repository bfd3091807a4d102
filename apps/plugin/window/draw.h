// Painting a panel's widgets.
#ifndef TW_PLUGIN_WINDOW_DRAW_H
#define TW_PLUGIN_WINDOW_DRAW_H

#include "plugin/window/canvas.h"

/// Within a frame of NanoVG's, over COLOUR_BACKGROUND.
void draw_panel(const canvas *on, const panel *from);

#endif
