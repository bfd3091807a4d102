#include "plugin/window/input.h"

#include "base/text.h"
#include "plugin/window/browser.h"
#include "plugin/window/characters.h"
#include "plugin/window/layout.h"
#include "plugin/window/values.h"

#include <math.h>
#include <stdio.h>

static const double DOUBLE_CLICK_SECONDS = 0.4;
static const double SCROLL_GESTURE_SECONDS = 0.5; ///< A wheel has no release, so a pause ends its gesture.
static const double DRAG_PIXELS = 200, FINE_DRAG_PIXELS = 2000; ///< For a knob's whole range.

static const tw_parameter *parameter_at(int index)
{
    return tw_parameter_at((size_t)index);
}

static bool is_browsing(const panel *self)
{
    return self->page == PAGE_CHOOSE || self->page == PAGE_SAVE;
}

static void reset(panel *self, int parameter)
{
    panel_set(self, parameter, parameter_at(parameter)->plugin_range.default_value);
}

static void begin_typing(panel *self, int parameter)
{
    self->typed_parameter = parameter;
    self->typed.selected = true;
    snprintf(self->typed.text, sizeof self->typed.text, "%s",
             text_of_value(parameter_at(parameter), self->values[parameter]).text);
}

/// Text that was left as it was sets nothing, because it shows a rounded value.
static void end_typing(panel *self)
{
    const int parameter = self->typed_parameter;
    self->needs_drawing |= parameter != PLAYER_NONE;
    self->typed_parameter = PLAYER_NONE;
    if (parameter == PLAYER_NONE || self->typed.selected || self->typed.text[0] == '\0') {
        return;
    }
    const tw_parameter *described = parameter_at(parameter);
    double value = 0;
    if (value_from_text(described, self->typed.text, &value)) {
        self->error[0] = '\0';
        panel_set(self, parameter, value);
    } else {
        char problem[160];
        snprintf(problem, sizeof problem, "%s takes a number from %s to %s", described->name,
                 text_of_value(described, described->plugin_range.minimum).text,
                 text_of_value(described, described->plugin_range.maximum).text);
        panel_fail(self, self->typed.text, problem);
    }
}

static void begin_drag(panel *self, int parameter)
{
    panel_begin_gesture(self, parameter);
    self->gesture.dragging = true;
    self->gesture.position = position_of_value(parameter_at(parameter), self->values[parameter]);
}

static void drag_scrollbar(panel *self, box track)
{
    const box thumb = scrollbar_thumb(&self->browser, track);
    const float part = (self->pointer.y - track.y - thumb.height / 2) / (track.height - thumb.height);
    browser_scroll_to(&self->browser, lroundf(part * (float)(self->browser.list.match_count - LIST_ROWS)));
    self->needs_drawing = true;
}

static void act(panel *self, const widget *clicked)
{
    browser *files = &self->browser;
    const int index = clicked->index;
    switch (clicked->action) {
    case ACTION_NONE:
        break;
    case ACTION_TURN:
        begin_drag(self, index);
        break;
    case ACTION_TYPE:
        begin_typing(self, index);
        break;
    case ACTION_SET:
        panel_set(self, index, clicked->value);
        break;
    case ACTION_RESET:
        reset(self, index);
        break;
    case ACTION_LEARN:
        player_learn(self->player, index);
        break;
    case ACTION_FORGET:
        player_forget_controller(self->player, (size_t)index);
        break;
    case ACTION_CHOOSE:
        browser_open(self, PAGE_CHOOSE, index);
        break;
    case ACTION_PREVIOUS:
    case ACTION_NEXT:
        panel_step(self, index, clicked->action == ACTION_NEXT ? 1 : -1);
        break;
    case ACTION_REMOVE:
        panel_load(self, index, "");
        break;
    case ACTION_PAGE:
        panel_show_page(self, (page)index);
        break;
    case ACTION_SHOW_B:
        self->shows_paths = true;
        self->shows_b = index != 0;
        break;
    case ACTION_PLACE:
        browser_enter_folder(self, files->places[index].path);
        break;
    case ACTION_ROW:
        browser_take_row(self, (size_t)index);
        break;
    case ACTION_CLEAR_CLIP:
        (index == 0 ? &self->input : &self->output)->clipped = false;
        break;
    case ACTION_OPEN_SAVE:
        browser_open(self, PAGE_SAVE, SLOT_RIG);
        break;
    case ACTION_UP:
        browser_go_up(self);
        break;
    case ACTION_SCROLL:
        self->drags_scrollbar = true;
        drag_scrollbar(self, clicked->box);
        break;
    case ACTION_EMBED:
        files->embed = !files->embed;
        break;
    case ACTION_SAVE:
    case ACTION_REPLACE:
        browser_save(self, clicked->action == ACTION_REPLACE);
        break;
    case ACTION_KEEP:
        files->asks_to_replace = false;
        break;
    case ACTION_UNDO:
        player_undo(self->player);
        break;
    case ACTION_DISMISS:
        panel_clear_error(self);
        break;
    }
}

/// The first click may have put another widget under the pointer, which the second must not set off.
static void act_on_second_click(panel *self, const widget *clicked, const click *first)
{
    if ((int)clicked->action != first->action) {
        return;
    }
    if (clicked->action == ACTION_TURN) {
        reset(self, clicked->index);
    } else if (clicked->action != ACTION_ROW) {
        act(self, clicked);
    } else if (self->page == PAGE_CHOOSE) {
        panel_show_page(self, PAGE_CHAIN);
    }
}

/// Ends whatever a click elsewhere ends. `shown` becomes the layout that was clicked on.
static const widget *begin_click(panel *self, point where, layout *shown)
{
    lay_out(self, shown);
    input_release(self);
    end_typing(self);
    player_learn(self->player, PLAYER_NONE);
    self->menu_parameter = PLAYER_NONE;
    self->pointer = where;
    self->needs_drawing = true;
    return widget_at(shown, where);
}

void input_press(panel *self, point where, double time)
{
    layout shown;
    const widget *clicked = begin_click(self, where, &shown);
    const click last = self->last_click;
    self->last_click = (click){where, -HUGE_VAL, ACTION_NONE};
    if (clicked == NULL) {
        return;
    }
    if (fabs(time - last.time) < DOUBLE_CLICK_SECONDS && hypotf(where.x - last.where.x, where.y - last.where.y) < 4) {
        act_on_second_click(self, clicked, &last);
        return;
    }
    const bool on_folder =
        clicked->action == ACTION_ROW && browser_entry(&self->browser, (size_t)clicked->index)->is_folder;
    self->last_click = (click){where, time, on_folder ? ACTION_NONE : (int)clicked->action};
    act(self, clicked);
}

void input_release(panel *self)
{
    self->needs_drawing |= self->drags_scrollbar;
    self->drags_scrollbar = false;
    panel_end_gesture(self);
}

void input_right_click(panel *self, point where)
{
    layout shown;
    const bool had_menu = self->menu_parameter != PLAYER_NONE;
    const widget *clicked = begin_click(self, where, &shown);
    self->menu_parameter = had_menu ? PLAYER_NONE : parameter_of(clicked);
    self->menu_at = where;
}

void input_move(panel *self, point where, bool fine)
{
    const point before = self->pointer;
    self->pointer = where;
    gesture *turn = &self->gesture;
    if (turn->dragging) {
        if (where.y != before.y) {
            const double change = (double)(before.y - where.y) / (fine ? FINE_DRAG_PIXELS : DRAG_PIXELS);
            turn->position = fmax(0, fmin(turn->position + change, 1));
            panel_set_in_gesture(self, value_at_position(parameter_at(turn->parameter), turn->position));
        }
        return;
    }
    layout shown;
    lay_out(self, &shown);
    for (size_t i = 0; i < shown.count && self->drags_scrollbar; i++) {
        if (shown.widgets[i].action == ACTION_SCROLL) {
            drag_scrollbar(self, shown.widgets[i].box);
        }
    }
}

void input_scroll(panel *self, point where, double notches_up, bool fine)
{
    layout shown;
    lay_out(self, &shown);
    const widget *under = widget_at(&shown, where);
    if (notches_up == 0 || self->gesture.dragging || self->menu_parameter != PLAYER_NONE) {
        return;
    }
    if (under != NULL && (under->action == ACTION_TURN || under->action == ACTION_TYPE)) {
        const int index = under->index;
        end_typing(self);
        panel_begin_gesture(self, index);
        panel_set_in_gesture(self, value_after_scroll(parameter_at(index), self->values[index], notches_up, fine));
        self->gesture.ends_at = self->now + SCROLL_GESTURE_SECONDS;
    } else if (is_browsing(self)) {
        browser_scroll_to(&self->browser, (long)self->browser.first_row - lround(3 * notches_up));
        self->needs_drawing = true;
    }
}

/// Returns false if there was nothing to erase.
static bool erase(text_field *field)
{
    const size_t length = strlen(field->text);
    field->text[field->selected ? 0 : without_last_character(field->text, length)] = '\0';
    field->selected = false;
    return length > 0;
}

static void press_key_in_browser(panel *self, input_key key)
{
    browser *files = &self->browser;
    const long all = (long)files->list.match_count;
    const long moves[] = {[KEY_UP] = -1,     [KEY_DOWN] = 1, [KEY_PAGE_UP] = -LIST_ROWS, [KEY_PAGE_DOWN] = LIST_ROWS,
                          [KEY_HOME] = -all, [KEY_END] = all};
    if (key == KEY_ENTER) {
        browser_accept(self);
    } else if (key == KEY_BACKSPACE && erase(&files->field)) {
        browser_field_changed(self);
    } else if (key == KEY_LEFT && files->field.text[0] == '\0') {
        browser_go_up(self);
    } else {
        browser_move_to(files, (long)files->current + moves[key]);
    }
}

/// It undoes one thing at a time, the most recent first.
static void escape(panel *self)
{
    if (self->menu_parameter != PLAYER_NONE || self->typed_parameter != PLAYER_NONE || self->learning != PLAYER_NONE) {
        self->menu_parameter = self->typed_parameter = PLAYER_NONE;
        player_learn(self->player, PLAYER_NONE);
    } else if (self->page == PAGE_SAVE && self->browser.asks_to_replace) {
        self->browser.asks_to_replace = false;
    } else {
        panel_show_page(self, PAGE_CHAIN);
    }
}

void input_press_key(panel *self, input_key key)
{
    self->needs_drawing = true;
    if (key == KEY_ESCAPE) {
        escape(self);
    } else if (self->typed_parameter != PLAYER_NONE && key == KEY_ENTER) {
        end_typing(self);
    } else if (self->typed_parameter != PLAYER_NONE && key == KEY_BACKSPACE) {
        erase(&self->typed);
    } else if (is_browsing(self)) {
        press_key_in_browser(self, key);
    }
}

void input_type(panel *self, const char *text)
{
    const tw_bytes bytes = {(const uint8_t *)text, strlen(text)};
    if (!panel_wants_keys(self) || tw_starts_with_control(bytes) || !tw_is_text(bytes)) {
        return;
    }
    const bool is_value = self->typed_parameter != PLAYER_NONE;
    text_field *field = is_value ? &self->typed : &self->browser.field;
    const size_t length = field->selected ? 0 : strlen(field->text);
    if (length + bytes.size < (is_value ? sizeof(value_text) : sizeof field->text)) {
        memcpy(field->text + length, text, bytes.size + 1);
        field->selected = false;
    }
    if (!is_value) {
        browser_field_changed(self);
    }
    self->needs_drawing = true;
}
