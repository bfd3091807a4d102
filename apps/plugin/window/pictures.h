// The icons, the logo, and the pictures of gear. They are drawn from shapes, so they are sharp at any scale.
#ifndef TW_PLUGIN_WINDOW_PICTURES_H
#define TW_PLUGIN_WINDOW_PICTURES_H

#include "plugin/window/canvas.h"
#include "plugin/window/widget.h"

/// Each fits in 14 pixels.
void draw_icon(const canvas *self, icon shape, point centre, colour paint);

void draw_logo(const canvas *self, box area);

/// A pedal, an amp or a cabinet, 80 pixels high at most. It is lit if the slot has something in it.
void draw_gear_picture(const canvas *self, int slot, point centre, bool lit);

#endif
