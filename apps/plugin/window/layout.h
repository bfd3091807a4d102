// Where everything is. The widgets are made afresh from the panel whenever they are needed, and hold no state.
#ifndef TW_PLUGIN_WINDOW_LAYOUT_H
#define TW_PLUGIN_WINDOW_LAYOUT_H

#include "plugin/window/panel.h"

typedef struct box {
    float x, y, width, height;
} box;

typedef enum widget_look {

    LOOK_LOGO,
    LOOK_CARD,
    LOOK_WELL,
    LOOK_RULE, ///< A line along the top of the box.
    LOOK_TITLE,
    LOOK_TEXT,
    LOOK_NOTE,
    LOOK_BUTTON,
    LOOK_FLAT_BUTTON,
    LOOK_MAIN_BUTTON,
    LOOK_LIST_ITEM,
    LOOK_SWITCH,
    LOOK_KNOB,
    LOOK_SMALL_KNOB,
    LOOK_VALUE,
    LOOK_SMALL_VALUE,
    LOOK_GEAR,
    LOOK_RIG,
    LOOK_PATH,
    LOOK_FIELD,
    LOOK_ROW,
    LOOK_SCROLLBAR,
    LOOK_METER,
    LOOK_CPU,
    LOOK_MESSAGE,
    LOOK_TUNER,
    LOOK_MENU
} widget_look;

/// What a click does.
typedef enum widget_action {
    ACTION_NONE,
    // The widget's `index` is a parameter.
    ACTION_TURN,
    ACTION_TYPE,
    ACTION_SET, ///< To the widget's `value`.
    ACTION_RESET,
    ACTION_LEARN,
    ACTION_FORGET,
    // It is a slot.
    ACTION_CHOOSE,
    ACTION_PREVIOUS,
    ACTION_NEXT,
    ACTION_REMOVE,
    // It is what the name says.
    ACTION_PAGE,
    ACTION_SHOW_B,
    ACTION_PLACE,
    ACTION_ROW,
    ACTION_CLEAR_CLIP, ///< 0 for the input, and 1 for the output.
    // It is not used.
    ACTION_OPEN_SAVE,
    ACTION_UP,
    ACTION_SCROLL,
    ACTION_EMBED,
    ACTION_SAVE,
    ACTION_REPLACE,
    ACTION_KEEP,
    ACTION_DISMISS
} widget_action;

typedef enum icon {
    ICON_NONE,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_UP,
    ICON_CROSS,
    ICON_PLUS,
    ICON_POWER,
    ICON_FOLDER,
    ICON_FILE,
    ICON_TICK,
    ICON_SEARCH,
    ICON_TUNER,
    ICON_SETTINGS,
    ICON_WARNING
} icon;

typedef struct widget {
    widget_look look;
    box box;
    widget_action action;
    int index;
    const char *label; ///< Static text, or NULL.
    icon icon;
    bool on;
    bool dimmed; ///< It makes no difference to the sound just now.
    double value;
    const char *hint; ///< For the status line, or NULL.
} widget;

enum { MAX_WIDGETS = 128 };

/// From back to front.
typedef struct layout {
    widget widgets[MAX_WIDGETS];
    size_t count;
} layout;

void lay_out(const panel *from, layout *result);

/// The frontmost widget there that has an action, or NULL. While a menu is open, only its items count.
const widget *widget_at(const layout *self, point where);

/// The parameter that the widget changes, or PLAYER_NONE.
int parameter_of(const widget *self);

/// The part of a scrollbar that stands for the visible rows.
box scrollbar_thumb(const browser *files, box track);

#endif
