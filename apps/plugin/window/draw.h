// Painting a panel's widgets.
#ifndef TW_PLUGIN_WINDOW_DRAW_H
#define TW_PLUGIN_WINDOW_DRAW_H

#include "plugin/window/canvas.h"

/// Within a frame of NanoVG's, over COLOUR_BACKGROUND.
void draw_panel(const canvas *on, const panel *from);

/// Paints the meters again, over an earlier frame. No menu may be open.
void draw_meters(const canvas *on, const panel *from);

#endif
