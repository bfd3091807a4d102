// What every page has around it, and what can be asked of a finished layout.
#include "plugin/window/layout.h"

#include "plugin/window/builder.h"

#include <math.h>
#include <string.h>

static void add_page_button(builder *self, box area, const char *label, icon shape, page target, const char *hint)
{
    const bool is_open = self->panel->page == target;
    widget *added = add_control(self, LOOK_BUTTON, area, label, ACTION_PAGE, (int)(is_open ? PAGE_CHAIN : target));
    added->icon = shape;
    added->on = is_open;
    added->hint = hint;
}

/// Its parts line up with the cards below.
static void add_header(builder *self)
{
    box bar = {MARGIN, MARGIN, BODY.width, BUTTON};
    box logo = cut_left(&bar, 276, GAP);
    if (self->panel->snapshot.can_undo) {
        add_control(self, LOOK_BUTTON, cut_right(&logo, 64, GAP), "Undo", ACTION_UNDO, 0)->hint =
            "Bring back the unsaved sound that a rig replaced";
    }
    add_widget(self, LOOK_LOGO, logo, "Tonewright");
    add_switch(self, LOOK_BUTTON, cut_right(&bar, 88, GAP), "Bypass", TW_PARAMETER_BYPASS)->icon = ICON_POWER;
    add_page_button(self, cut_right(&bar, 92, GAP), "Settings", ICON_SETTINGS, PAGE_SETTINGS,
                    "Loudness, calibration and oversampling");
    add_page_button(self, cut_right(&bar, 80, GAP), "Tuner", ICON_TUNER, PAGE_TUNER, "The tuner mutes the output");

    box rig = cut_left(&bar, 288, GAP);
    add_widget(self, LOOK_CARD, rig, NULL);
    add_arrows(self, &rig, SLOT_RIG);
    const bool has_rig = self->panel->snapshot.rig_path[0] != '\0';
    add_control(self, LOOK_RIG, rig, NULL, ACTION_CHOOSE, SLOT_RIG)->hint =
        "Load a rig: all the gear and every setting";
    if (has_rig) {
        add_icon(self, centred(cut_right(&rig, 28, 0), 24, 24), ICON_CROSS, ACTION_REMOVE, SLOT_RIG,
                 "Go back to the built-in sound. The rig's file stays as it is.");
    }
    widget *save = add_control(self, LOOK_BUTTON, bar, "Save rig", ACTION_OPEN_SAVE, 0);
    save->on = self->panel->page == PAGE_SAVE;
    save->hint = "Save the whole sound as a rig";
}

static void add_meter(builder *self, box area, const char *label, int index, const meter *shown)
{
    widget *added = add_control(self, LOOK_METER, area, label, ACTION_CLEAR_CLIP, index);
    added->hint = "The light shows clipping. Click to put it out.";
    added->on = shown->clipped;
    added->reading = meter_segments(shown);
}

static void add_footer(builder *self)
{
    const panel *from = self->panel;
    box bar = {MARGIN, BODY.y + BODY.height + GAP, BODY.width, 48};
    add_meter(self, cut_left(&bar, 172, MARGIN), "Input", 0, &from->input);
    add_meter(self, cut_right(&bar, 172, MARGIN), "Output", 1, &from->output);
    add_widget(self, shows_error(from) ? LOOK_ERROR : LOOK_STATUS, bar, self->result->message.text)->on =
        from->learning != PLAYER_NONE || from->snapshot.keeps_refused_state;
    if (shows_error(from)) {
        add_icon(self, centred(cut_right(&bar, 40, 0), 24, 24), ICON_CROSS, ACTION_DISMISS, 0, NULL);
    }
}

static void add_menu(builder *self)
{
    const panel *from = self->panel;
    const int index = from->menu_parameter;
    const tw_parameter *parameter = tw_parameter_at((size_t)index);
    const bool is_number = parameter->kind == TW_KIND_NUMBER;
    const bool is_mapped = panel_controller_of(from, index) != PLAYER_NONE;
    box area = {0, 0, 196, BUTTON + LIST_ROW * (float)(1 + is_number + from->has_midi + is_mapped) + GAP};
    area.x = fminf(roundf(from->menu_at.x), WINDOW_WIDTH - GAP - area.width);
    area.y = fminf(roundf(from->menu_at.y), WINDOW_HEIGHT - GAP - area.height);
    add_widget(self, LOOK_MENU, area, parameter->name)->index = index;
    area = inset(area, 4, 4);
    cut_top(&area, BUTTON, 0);
    if (is_number) {
        add_control(self, LOOK_LIST_ITEM, cut_top(&area, LIST_ROW, 0), "Type a value", ACTION_TYPE, index);
    }
    add_control(self, LOOK_LIST_ITEM, cut_top(&area, LIST_ROW, 0), "Reset", ACTION_RESET, index);
    if (from->has_midi) {
        add_control(self, LOOK_LIST_ITEM, cut_top(&area, LIST_ROW, 0), "Learn a MIDI controller", ACTION_LEARN, index);
    }
    if (is_mapped) {
        add_control(self, LOOK_LIST_ITEM, cut_top(&area, LIST_ROW, 0), "Forget its controller", ACTION_FORGET, index);
    }
}

void lay_out(const panel *from, layout *result)
{
    builder self = {from, result, false};
    result->count = 0;
    add_header(&self);
    switch (from->page) {
    case PAGE_CHAIN:
        add_chain(&self);
        break;
    case PAGE_CHOOSE:
    case PAGE_SAVE:
        add_browser(&self);
        break;
    case PAGE_SETTINGS:
        add_settings(&self);
        break;
    case PAGE_TUNER:
        add_tuner(&self);
        break;
    }
    add_footer(&self);
    if (from->menu_parameter != PLAYER_NONE) {
        add_menu(&self);
    }
    const widget *hovered = widget_at(result, from->gesture.dragging ? from->last_click.where : from->pointer);
    if (hovered != NULL) {
        result->widgets[hovered - result->widgets].hovered = true;
    }
    result->message = message_caption(from, hovered);
}

const widget *widget_at(const layout *self, point where)
{
    for (size_t i = self->count; i > 0 && self->widgets[i - 1].look != LOOK_MENU; i--) {
        const widget *each = &self->widgets[i - 1];
        if (each->action != ACTION_NONE && box_holds(each->box, where)) {
            return each;
        }
    }
    return NULL;
}

static bool has_same_place(const widget *a, const widget *b)
{
    return a->look == b->look && a->box.x == b->box.x && a->box.y == b->box.y && a->box.width == b->box.width &&
           a->box.height == b->box.height;
}

static bool has_same_face(const widget *a, const widget *b)
{
    const bool same_label =
        a->label == b->label || (a->label != NULL && b->label != NULL && strcmp(a->label, b->label) == 0);
    return same_label && a->action == b->action && a->index == b->index && a->icon == b->icon && a->on == b->on &&
           a->dimmed == b->dimmed && a->hovered == b->hovered && a->reading == b->reading;
}

size_t changed_areas(const layout *before, const layout *after, box areas[MAX_CHANGES])
{
    size_t count = 0;
    for (size_t i = 0; i < after->count; i++) {
        const widget *each = &after->widgets[i];
        if (before->count != after->count || !has_same_place(&before->widgets[i], each) || count == MAX_CHANGES) {
            areas[0] = (box){0, 0, WINDOW_WIDTH, WINDOW_HEIGHT};
            return 1;
        }
        if (!has_same_face(&before->widgets[i], each)) {
            areas[count++] = each->box;
        }
    }
    return count;
}
