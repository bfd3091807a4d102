#include "plugin/window/builder.h"

widget *add_widget(builder *self, widget_look look, box area, const char *label)
{
    layout *result = self->result;
    result->count += result->count < MAX_WIDGETS;
    widget *added = &result->widgets[result->count - 1];
    *added = (widget){.look = look, .box = area, .label = label, .dimmed = self->dimmed};
    return added;
}

widget *add_control(builder *self, widget_look look, box area, const char *label, widget_action action, int index)
{
    widget *added = add_widget(self, look, area, label);
    added->action = action;
    added->index = index;
    return added;
}

widget *add_icon(builder *self, box area, icon shape, widget_action action, int index, const char *hint)
{
    widget *added = add_control(self, LOOK_FLAT_BUTTON, area, NULL, action, index);
    added->icon = shape;
    added->hint = hint;
    return added;
}

widget *add_switch(builder *self, widget_look look, box area, const char *label, int parameter)
{
    widget *added = add_control(self, look, area, label, ACTION_SET, parameter);
    added->on = is_on(self, parameter);
    added->value = !added->on;
    return added;
}

static void add_dial_and_value(builder *self, widget_look look, box dial, box value, const char *label, int parameter)
{
    add_control(self, look, dial, label, ACTION_TURN, parameter)->reading = self->panel->values[parameter];
    widget *text =
        add_control(self, look == LOOK_KNOB ? LOOK_VALUE : LOOK_SMALL_VALUE, value, NULL, ACTION_TYPE, parameter);
    text->reading = self->panel->values[parameter];
    text->on = parameter == self->panel->gesture.parameter;
}

void add_knob(builder *self, box cell, const char *label, int parameter)
{
    box area = centred(cell, KNOB_WIDTH, KNOB_ROW - 12);
    const box value = cut_bottom(&area, 22, 0);
    add_dial_and_value(self, LOOK_KNOB, area, inset(value, 4, 0), label, parameter);
}

void add_small_knob(builder *self, box cell, const char *label, int parameter)
{
    const box area = centred(cell, cell.width, 40);
    const box value = band(indented(area, 42, 0), label == NULL ? 9 : 18, 22);
    add_dial_and_value(self, LOOK_SMALL_KNOB, area, value, label, parameter);
}

void add_arrows(builder *self, box *area, int slot)
{
    const box left = cut_left(area, area->height, 0);
    const box right = cut_right(area, area->height, 0);
    const bool can_step = self->panel->asked_for[slot][0] != '\0';
    add_icon(self, left, ICON_LEFT, can_step ? ACTION_PREVIOUS : ACTION_NONE, slot, "The previous file in its folder");
    add_icon(self, right, ICON_RIGHT, can_step ? ACTION_NEXT : ACTION_NONE, slot, "The next file in its folder");
}
