// One thing in the window: how it looks, where it is, and what a click on it does.
#ifndef TW_PLUGIN_WINDOW_WIDGET_H
#define TW_PLUGIN_WINDOW_WIDGET_H

#include "player/player.h"
#include "plugin/window/box.h"

typedef enum widget_look {
    LOOK_LOGO,
    LOOK_CARD,
    LOOK_WELL,
    LOOK_RULE, ///< A line along the top of the box.
    LOOK_TITLE,
    LOOK_TEXT,
    LOOK_NOTE,
    LOOK_QUESTION,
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
    LOOK_STATUS,
    LOOK_ERROR,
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
    ACTION_UNDO,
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
    const char *label; ///< It may be NULL.
    icon icon;
    bool on;
    bool dimmed; ///< It makes no difference to the sound just now.
    bool hovered;
    double value;
    double reading;   ///< Stands for whatever else it shows that moves, so that a change is noticed.
    const char *hint; ///< For the status line, or NULL.
} widget;

/// The parameter that the widget changes, or PLAYER_NONE. `self` may be NULL.
static inline int parameter_of(const widget *self)
{
    return self != NULL && self->action >= ACTION_TURN && self->action <= ACTION_FORGET ? self->index : PLAYER_NONE;
}

#endif
