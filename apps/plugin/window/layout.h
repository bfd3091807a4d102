// Where everything is. The widgets are made afresh from the panel whenever they are needed, and hold no state.
#ifndef TW_PLUGIN_WINDOW_LAYOUT_H
#define TW_PLUGIN_WINDOW_LAYOUT_H

#include "plugin/window/captions.h"

enum { MAX_WIDGETS = 128 };

/// A widget's label may point into it, so it must not be copied.
typedef struct layout {
    widget widgets[MAX_WIDGETS]; ///< From back to front.
    size_t count;
    caption message;
} layout;

void lay_out(const panel *from, layout *result);

/// The frontmost widget there that has an action, or NULL. While a menu is open, only its items count.
const widget *widget_at(const layout *self, point where);

/// Lists the boxes of the widgets that look different in `after`, and returns how many there are. If they are more than
/// a few, or a widget has moved, it lists the whole window instead.
enum { MAX_CHANGES = 8 };
size_t changed_areas(const layout *before, const layout *after, box areas[MAX_CHANGES]);

/// The part of a scrollbar that stands for the visible rows.
box scrollbar_thumb(const browser *files, box track);

#endif
