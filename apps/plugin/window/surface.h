// Puts a panel's pixels on an OpenGL context, which must be current for each call but surface_is_stale().
// It repaints only what has changed, because the meters move all the time and not every display has a graphics card.
#ifndef TW_PLUGIN_WINDOW_SURFACE_H
#define TW_PLUGIN_WINDOW_SURFACE_H

#include "plugin/window/panel.h"

#define NO_OPENGL "the window needs OpenGL 2, which this display does not offer"

typedef struct surface surface;

/// Returns NULL if it fails, and sets `*why` to static text.
surface *surface_open(const char **why);
void surface_close(surface *self);

bool surface_is_stale(surface *self, const panel *shown);

/// A host may give the window any size. The panel fills as much of that as it can, at this scale.
float scale_to_fit(window_size size);

/// Fills the back buffer. After a change of size, the panel's `needs_drawing` must be set.
void surface_draw(surface *self, panel *shown, window_size size);

#endif
