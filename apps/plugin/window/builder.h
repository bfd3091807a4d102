// What the parts of the layout share: the measures, and ways to add a widget.
#ifndef TW_PLUGIN_WINDOW_BUILDER_H
#define TW_PLUGIN_WINDOW_BUILDER_H

#include "plugin/window/layout.h"

#define MARGIN 16.0F
#define GAP 8.0F
#define BUTTON 32.0F    // The height of a button.
#define HEADING 40.0F   // The height of a card's heading.
#define KNOB_ROW 120.0F // Each card has room for three knobs, one above another.
#define KNOB_WIDTH 88.0F
#define LIST_ROW 28.0F

static const box BODY = {MARGIN, 64, WINDOW_WIDTH - 2 * MARGIN, 472};

typedef struct builder {
    const panel *panel;
    layout *result;
    bool dimmed; ///< Given to each widget that is added.
} builder;

static inline bool is_on(const builder *self, int parameter)
{
    return self->panel->values[parameter] > 0;
}

widget *add_widget(builder *self, widget_look look, box area, const char *label);
widget *add_control(builder *self, widget_look look, box area, const char *label, widget_action action, int index);
widget *add_icon(builder *self, box area, icon shape, widget_action action, int index, const char *hint);
widget *add_switch(builder *self, widget_look look, box area, const char *label, int parameter);
void add_knob(builder *self, box cell, const char *label, int parameter);

/// Its label and its value are beside it.
void add_small_knob(builder *self, box cell, const char *label, int parameter);

/// The arrows at both ends of `area`, which is left as the room between them.
void add_arrows(builder *self, box *area, int slot);

// Each of these fills BODY.

void add_chain(builder *self);
void add_browser(builder *self);
void add_settings(builder *self);
void add_tuner(builder *self);

#endif
