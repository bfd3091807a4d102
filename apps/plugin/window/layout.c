#include "plugin/window/layout.h"

#include "plugin/window/browser.h"
#include "plugin/window/captions.h"

#include <math.h>
#include <string.h>

#define MARGIN 16.0F
#define GAP 8.0F
#define BUTTON 32.0F    // The height of a button.
#define HEADING 40.0F   // The height of a card's heading.
#define KNOB_ROW 120.0F // Each card has room for three knobs, one above another.
#define KNOB_WIDTH 88.0F
#define LIST_ROW 28.0F

static const box BODY = {MARGIN, 64, WINDOW_WIDTH - 2 * MARGIN, 472};

/// What differs between the two paths.
typedef struct path_controls {
    int pedal, model, cabinet;
    int pedal_gain, cabinet_on, cabinet_gain, level, pan, delay, invert;
} path_controls;

static const path_controls PATHS[2] = {
    {PLAYER_PEDAL, PLAYER_MODEL, PLAYER_CABINET, TW_PARAMETER_PEDAL_GAIN, TW_PARAMETER_CABINET_ON,
     TW_PARAMETER_CABINET_GAIN, TW_PARAMETER_A_LEVEL, TW_PARAMETER_A_PAN, TW_PARAMETER_A_DELAY, TW_PARAMETER_A_INVERT},
    {PLAYER_B_PEDAL, PLAYER_B_MODEL, PLAYER_B_CABINET, TW_PARAMETER_B_PEDAL_GAIN, TW_PARAMETER_B_CABINET_ON,
     TW_PARAMETER_B_CABINET_GAIN, TW_PARAMETER_B_LEVEL, TW_PARAMETER_B_PAN, TW_PARAMETER_B_DELAY,
     TW_PARAMETER_B_INVERT}};

typedef struct builder {
    const panel *panel;
    layout *result;
    bool dimmed; ///< Given to each widget that is added.
} builder;

// Cutting a box off one side of an area, and a gap after it.

static box cut_left(box *area, float width, float gap)
{
    const box part = {area->x, area->y, width, area->height};
    area->x += width + gap;
    area->width -= width + gap;
    return part;
}

static box cut_right(box *area, float width, float gap)
{
    area->width -= width + gap;
    return (box){area->x + area->width + gap, area->y, width, area->height};
}

static box cut_top(box *area, float height, float gap)
{
    const box part = {area->x, area->y, area->width, height};
    area->y += height + gap;
    area->height -= height + gap;
    return part;
}

static box cut_bottom(box *area, float height, float gap)
{
    area->height -= height + gap;
    return (box){area->x, area->y + area->height + gap, area->width, height};
}

static box inset(box area, float x, float y)
{
    return (box){area.x + x, area.y + y, area.width - 2 * x, area.height - 2 * y};
}

static box centred(box area, float width, float height)
{
    return inset(area, (area.width - width) / 2, (area.height - height) / 2);
}

// Widgets

static widget *add(builder *self, widget_look look, box area, const char *label)
{
    layout *result = self->result;
    result->count += result->count < MAX_WIDGETS;
    widget *added = &result->widgets[result->count - 1];
    *added = (widget){.look = look, .box = area, .label = label, .dimmed = self->dimmed};
    return added;
}

static widget *add_control(builder *self, widget_look look, box area, const char *label, widget_action action, int index)
{
    widget *added = add(self, look, area, label);
    added->action = action;
    added->index = index;
    return added;
}

static widget *add_icon(builder *self, box area, icon shape, widget_action action, int index, const char *hint)
{
    widget *added = add_control(self, LOOK_FLAT_BUTTON, area, NULL, action, index);
    added->icon = shape;
    added->hint = hint;
    return added;
}

static bool is_on(const builder *self, int parameter)
{
    return self->panel->values[parameter] > 0;
}

static bool is_loaded(const builder *self, int slot)
{
    return self->panel->snapshot.files[slot].loaded;
}

static widget *add_switch(builder *self, widget_look look, box area, const char *label, int parameter)
{
    widget *added = add_control(self, look, area, label, ACTION_SET, parameter);
    added->on = is_on(self, parameter);
    added->value = !added->on;
    return added;
}

static void add_knob(builder *self, box cell, const char *label, int parameter)
{
    box area = centred(cell, KNOB_WIDTH, KNOB_ROW - 12);
    const box value = cut_bottom(&area, 22, 0);
    add_control(self, LOOK_KNOB, area, label, ACTION_TURN, parameter);
    add_control(self, LOOK_VALUE, inset(value, 4, 0), NULL, ACTION_TYPE, parameter);
}

/// Its label and its value are beside it.
static void add_small_knob(builder *self, box cell, const char *label, int parameter)
{
    box area = centred(cell, cell.width, 40);
    add_control(self, LOOK_SMALL_KNOB, area, label, ACTION_TURN, parameter);
    cut_left(&area, 42, 0);
    add_control(self, LOOK_SMALL_VALUE, label == NULL ? inset(area, 0, 9) : cut_bottom(&area, 22, 0), NULL, ACTION_TYPE,
                parameter);
}

/// The arrows at both ends of `area`, which is left as the room between them.
static void add_arrows(builder *self, box *area, int slot)
{
    const box left = cut_left(area, area->height, 0);
    const box right = cut_right(area, area->height, 0);
    const bool can_step = self->panel->asked_for[slot][0] != '\0';
    add_icon(self, left, ICON_LEFT, can_step ? ACTION_PREVIOUS : ACTION_NONE, slot, "The previous file in its folder");
    add_icon(self, right, ICON_RIGHT, can_step ? ACTION_NEXT : ACTION_NONE, slot, "The next file in its folder");
}

// The bars at the top and the bottom

static void add_page_button(builder *self, box area, const char *label, icon shape, page target, const char *hint)
{
    const bool is_open = self->panel->page == target;
    widget *added = add_control(self, LOOK_BUTTON, area, label, ACTION_PAGE, (int)(is_open ? PAGE_CHAIN : target));
    added->icon = shape;
    added->on = is_open;
    added->hint = hint;
}

static void add_header(builder *self)
{
    box bar = {MARGIN, MARGIN, BODY.width, BUTTON};
    add(self, LOOK_LOGO, cut_left(&bar, 276, GAP), "Tonewright");
    add_switch(self, LOOK_BUTTON, cut_right(&bar, 96, GAP), "Bypass", TW_PARAMETER_BYPASS)->icon = ICON_POWER;
    add_page_button(self, cut_right(&bar, 100, GAP), "Settings", ICON_SETTINGS, PAGE_SETTINGS,
                    "Loudness, calibration and oversampling");
    add_page_button(self, cut_right(&bar, 84, GAP), "Tuner", ICON_TUNER, PAGE_TUNER, "The tuner mutes the output");

    box rig = cut_left(&bar, 288, GAP);
    add(self, LOOK_CARD, rig, NULL);
    add_arrows(self, &rig, SLOT_RIG);
    const bool has_rig = self->panel->snapshot.rig_path[0] != '\0';
    add_control(self, LOOK_RIG, rig, NULL, ACTION_CHOOSE, SLOT_RIG)->hint = "Load a rig: all the gear and every setting";
    if (has_rig) {
        add_icon(self, centred(cut_right(&rig, 28, 0), 24, 24), ICON_CROSS, ACTION_REMOVE, SLOT_RIG,
                 "Go back to the built-in sound. The rig's file stays as it is.");
    }
    widget *save = add_control(self, LOOK_BUTTON, cut_left(&bar, 64, 0), "Save", ACTION_OPEN_SAVE, 0);
    save->on = self->panel->page == PAGE_SAVE;
    save->hint = "Save the whole sound as a rig";
}

static void add_footer(builder *self)
{
    static const char hint[] = "The light shows clipping. Click to put it out.";
    box bar = {MARGIN, BODY.y + BODY.height + GAP, BODY.width, 48};
    add_control(self, LOOK_METER, cut_left(&bar, 172, MARGIN), "Input", ACTION_CLEAR_CLIP, 0)->hint = hint;
    add_control(self, LOOK_METER, cut_right(&bar, 172, MARGIN), "Output", ACTION_CLEAR_CLIP, 1)->hint = hint;
    add(self, LOOK_MESSAGE, bar, NULL);
    if (*panel_error(self->panel) != '\0') {
        add_icon(self, centred(cut_right(&bar, 40, 0), 24, 24), ICON_CROSS, ACTION_DISMISS, 0, NULL);
    }
}

// The chain

/// Returns the room under the heading. A switch that is off dims what is added next.
static box add_card(builder *self, box area, const char *title, int power)
{
    self->dimmed = false;
    add(self, LOOK_CARD, area, title);
    box heading = cut_top(&area, HEADING, 0);
    if (power != PLAYER_NONE) {
        add_switch(self, LOOK_SWITCH, centred(cut_right(&heading, 50, 0), 34, 24), NULL, power);
        self->dimmed = !is_on(self, power);
    }
    return area;
}

/// It takes the room of two knobs.
static void add_gear(builder *self, box *card, int slot)
{
    box tile = inset(cut_top(card, 2 * KNOB_ROW, 0), GAP, 0);
    add_control(self, LOOK_GEAR, tile, NULL, ACTION_CHOOSE, slot)->on = is_loaded(self, slot);
    tile = inset(tile, 6, GAP);
    if (is_loaded(self, slot)) {
        box top = cut_top(&tile, 24, 0);
        add_icon(self, cut_right(&top, 24, 0), ICON_CROSS, ACTION_REMOVE, slot, "Remove it. Its file stays as it is.");
    }
    const bool dimmed = self->dimmed;
    self->dimmed = false;
    box row = centred(cut_bottom(&tile, 28, 0), 136, 28);
    add_arrows(self, &row, slot);
    add_control(self, LOOK_BUTTON, centred(row, 72, 28), "Choose", ACTION_CHOOSE, slot);
    self->dimmed = dimmed;
}

static void add_knob_column(builder *self, box card, const char *const labels[3], const int parameters[3])
{
    for (size_t i = 0; i < 3; i++) {
        add_knob(self, cut_top(&card, KNOB_ROW, 0), labels[i], parameters[i]);
    }
}

static void add_path_strip(builder *self, box strip)
{
    const bool shows_b = self->panel->shows_b;
    const path_controls *path = &PATHS[shows_b];
    const bool has_b = is_loaded(self, PLAYER_B_MODEL) || is_loaded(self, PLAYER_B_PEDAL) ||
                       is_loaded(self, PLAYER_B_CABINET);
    self->dimmed = false;
    add(self, LOOK_CARD, strip, NULL);
    strip = inset(strip, 12, 12);
    box tabs = cut_left(&strip, 264, 24);
    add(self, LOOK_WELL, tabs, NULL);
    tabs = inset(tabs, 2, 2);
    add_control(self, LOOK_FLAT_BUTTON, cut_left(&tabs, tabs.width / 2, 0), "Path A", ACTION_SHOW_B, 0)->on = !shows_b;
    widget *b = add_control(self, LOOK_FLAT_BUTTON, tabs, has_b || shows_b ? "Path B" : "Add path B", ACTION_SHOW_B, 1);
    b->on = shows_b;
    b->icon = has_b || shows_b ? ICON_NONE : ICON_PLUS;
    b->hint = "Blend in a second amp, or a second cabinet on the same amp";

    self->dimmed = shows_b && !has_b;
    add_small_knob(self, cut_left(&strip, 128, 40), "Level", path->level);
    add_small_knob(self, cut_left(&strip, 128, 40), "Pan", path->pan);
    add_small_knob(self, cut_left(&strip, 128, 40), "Delay", path->delay);
    add_switch(self, LOOK_SWITCH, cut_left(&strip, 88, 0), "Invert", path->invert);
    self->dimmed = false;
}

static void add_chain(builder *self)
{
    const bool b = self->panel->shows_b;
    const path_controls *path = &PATHS[b];
    box row = BODY;
    const box strip = cut_bottom(&row, 56, GAP);

    add_knob_column(self, add_card(self, cut_left(&row, 104, GAP), "Gate", TW_PARAMETER_GATE_ON),
                    (const char *[]){"Threshold", "Hold", "Release"},
                    (int[]){TW_PARAMETER_GATE_THRESHOLD, TW_PARAMETER_GATE_HOLD, TW_PARAMETER_GATE_RELEASE});

    box card = add_card(self, cut_left(&row, 164, GAP), b ? "Pedal B" : "Pedal", TW_PARAMETER_PEDAL_ON);
    add_gear(self, &card, path->pedal);
    self->dimmed |= !is_loaded(self, path->pedal);
    add_knob(self, cut_top(&card, KNOB_ROW, 0), "Level", path->pedal_gain);

    card = add_card(self, cut_left(&row, 288, GAP), b ? "Amp B" : "Amp", PLAYER_NONE);
    add(self, LOOK_CPU, (box){card.x + card.width - 112, card.y - HEADING, 100, HEADING}, NULL);
    add_gear(self, &card, path->model);
    card = inset(cut_top(&card, KNOB_ROW, 0), 32, 0);
    add_knob(self, cut_left(&card, card.width / 2, 0), "Input", TW_PARAMETER_INPUT_GAIN);
    add_knob(self, card, "Quality", TW_PARAMETER_QUALITY);

    add_knob_column(self, add_card(self, cut_left(&row, 104, GAP), "Tone", PLAYER_NONE),
                    (const char *[]){"Bass", "Middle", "Treble"},
                    (int[]){TW_PARAMETER_BASS, TW_PARAMETER_MIDDLE, TW_PARAMETER_TREBLE});

    card = add_card(self, cut_left(&row, 164, GAP), b ? "Cabinet B" : "Cabinet", path->cabinet_on);
    add_gear(self, &card, path->cabinet);
    self->dimmed |= !is_loaded(self, path->cabinet);
    add_knob(self, cut_top(&card, KNOB_ROW, 0), "Level", path->cabinet_gain);

    add_knob_column(self, add_card(self, row, "Output", PLAYER_NONE), (const char *[]){"Low cut", "High cut", "Level"},
                    (int[]){TW_PARAMETER_LOW_CUT, TW_PARAMETER_HIGH_CUT, TW_PARAMETER_OUTPUT_GAIN});
    add_path_strip(self, strip);
}

// The pages that take the chain's place

/// Returns the room under the title.
static box add_page(builder *self, const char *title)
{
    add(self, LOOK_CARD, BODY, NULL);
    box area = inset(BODY, MARGIN, 12);
    box heading = cut_top(&area, BUTTON, GAP);
    add_icon(self, cut_right(&heading, BUTTON, GAP), ICON_CROSS, ACTION_PAGE, PAGE_CHAIN, "Back to the amp");
    add(self, LOOK_TITLE, heading, title);
    return area;
}

static void add_choices(builder *self, box area, const tw_parameter *parameter)
{
    float count = 0;
    for (const tw_choice *choice = parameter->choices; choice->id != NULL; choice++) {
        count++;
    }
    add(self, LOOK_WELL, area, NULL);
    area = inset(area, 2, 2);
    const float width = area.width / count;
    for (const tw_choice *choice = parameter->choices; choice->id != NULL; choice++) {
        widget *added = add_control(self, LOOK_FLAT_BUTTON, cut_left(&area, width, 0), choice->name, ACTION_SET,
                                    (int)parameter->index);
        added->value = choice->value;
        added->on = self->panel->values[parameter->index] == choice->value;
    }
}

static void add_settings(builder *self)
{
    static const int rows[] = {TW_PARAMETER_OUTPUT_MODE, TW_PARAMETER_OVERSAMPLING, TW_PARAMETER_CALIBRATE_INPUT,
                               TW_PARAMETER_INTERFACE_LEVEL, TW_PARAMETER_DC_BLOCKER};
    box area = add_page(self, "Settings");
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const tw_parameter *parameter = tw_parameter_at((size_t)rows[i]);
        box row = cut_top(&area, 80, 0);
        add(self, LOOK_RULE, row, NULL);
        box control = centred(cut_right(&row, 388, GAP), 388, BUTTON);
        cut_top(&row, 18, 0);
        add(self, LOOK_TEXT, cut_top(&row, 22, 0), parameter->name);
        add(self, LOOK_NOTE, cut_top(&row, 20, 0), description_of(parameter));
        if (parameter->kind == TW_KIND_CHOICE) {
            add_choices(self, control, parameter);
        } else if (parameter->kind == TW_KIND_SWITCH) {
            add_switch(self, LOOK_SWITCH, cut_left(&control, 72, 0), is_on(self, rows[i]) ? "On" : "Off", rows[i]);
        } else {
            add_small_knob(self, cut_left(&control, 136, 0), NULL, rows[i]);
        }
    }
}

static const char *why_list_is_empty(const browser *files)
{
    static const char *const reasons[] = {[FILES_MODELS] = "There are no models (.nam or .namb) in this folder",
                                          [FILES_CABINETS] = "There are no impulse responses in this folder",
                                          [FILES_RIGS] = "There are no rigs in this folder"};
    return files->list.count > 0 ? "Nothing here matches" : reasons[kind_of_slot(files->slot)];
}

static void add_list(builder *self, box area)
{
    const browser *files = &self->panel->browser;
    add(self, LOOK_WELL, area, files->list.match_count == 0 ? why_list_is_empty(files) : NULL);
    area = inset(area, 4, 4);
    if (files->list.match_count > LIST_ROWS) {
        add_control(self, LOOK_SCROLLBAR, cut_right(&area, 12, 4), NULL, ACTION_SCROLL, 0);
    }
    for (size_t row = files->first_row; row < files->list.match_count && row < files->first_row + LIST_ROWS; row++) {
        widget *added = add_control(self, LOOK_ROW, cut_top(&area, LIST_ROW, 0), NULL, ACTION_ROW, (int)row);
        added->on = browser_row_is_loaded(self->panel, row);
    }
}

static void add_save_bar(builder *self, box bar)
{
    const browser *files = &self->panel->browser;
    if (files->asks_to_replace) {
        add_control(self, LOOK_MAIN_BUTTON, cut_right(&bar, 88, GAP), "Keep it", ACTION_KEEP, 0);
        add_control(self, LOOK_BUTTON, cut_right(&bar, 88, MARGIN), "Replace", ACTION_REPLACE, 0);
        add(self, LOOK_TEXT, cut_right(&bar, 248, MARGIN), "A file of that name is already there.")->on = true;
    } else {
        add_control(self, LOOK_MAIN_BUTTON, cut_right(&bar, 88, MARGIN), "Save rig",
                    files->field.text[0] == '\0' ? ACTION_NONE : ACTION_SAVE, 0);
        widget *embed = add_control(self, LOOK_SWITCH, cut_right(&bar, 152, MARGIN), "Include the files", ACTION_EMBED, 0);
        embed->on = files->embed;
        embed->hint = "The rig then holds its models and cabinets, and plays on any computer";
    }
    add(self, LOOK_FIELD, bar, "Name the rig");
}

static void add_browser(builder *self)
{
    static const char *const titles[SLOT_COUNT] = {[PLAYER_MODEL] = "Choose an amp",
                                                   [PLAYER_PEDAL] = "Choose a pedal",
                                                   [PLAYER_CABINET] = "Choose a cabinet",
                                                   [PLAYER_B_MODEL] = "Choose an amp for path B",
                                                   [PLAYER_B_PEDAL] = "Choose a pedal for path B",
                                                   [PLAYER_B_CABINET] = "Choose a cabinet for path B",
                                                   [SLOT_RIG] = "Load a rig"};
    const browser *files = &self->panel->browser;
    const bool saving = self->panel->page == PAGE_SAVE;
    box area = add_page(self, saving ? "Save the rig" : titles[files->slot]);
    box side = inset(cut_left(&area, 140, 24), -GAP, 0);
    for (size_t i = 0; i < files->place_count; i++) {
        const place *each = &files->places[i];
        widget *added = add_control(self, LOOK_LIST_ITEM, cut_top(&side, BUTTON, 0), each->name, ACTION_PLACE, (int)i);
        added->on = strcmp(each->path, files->list.path) == 0;
        added->icon = ICON_FOLDER;
    }
    box bar = cut_top(&area, 24, 4);
    add_icon(self, cut_left(&bar, 28, 4), ICON_UP, strcmp(files->list.path, "/") == 0 ? ACTION_NONE : ACTION_UP, 0,
             "The folder above");
    add(self, LOOK_PATH, bar, NULL);
    add_list(self, cut_top(&area, LIST_ROWS * LIST_ROW + GAP, GAP));
    bar = cut_top(&area, BUTTON, 0);
    if (saving) {
        add_save_bar(self, bar);
    } else {
        add_control(self, LOOK_MAIN_BUTTON, cut_right(&bar, 88, GAP), "Done", ACTION_PAGE, PAGE_CHAIN);
        add(self, LOOK_FIELD, bar, "Type to filter, or type a path")->icon = ICON_SEARCH;
    }
}

static void add_menu(builder *self)
{
    const panel *from = self->panel;
    const int index = from->menu_parameter;
    const tw_parameter *parameter = tw_parameter_at((size_t)index);
    const bool is_number = parameter->kind == TW_KIND_NUMBER;
    const bool is_mapped = from->has_midi && player_controller_of(from->player, (size_t)index) != PLAYER_NONE;
    box area = {0, 0, 196, BUTTON + LIST_ROW * (float)(1 + is_number + from->has_midi + is_mapped) + GAP};
    area.x = fminf(roundf(from->menu_at.x), WINDOW_WIDTH - GAP - area.width);
    area.y = fminf(roundf(from->menu_at.y), WINDOW_HEIGHT - GAP - area.height);
    add(self, LOOK_MENU, area, parameter->name)->index = index;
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
        add(&self, LOOK_TUNER, add_page(&self, "Tuner"), NULL);
        break;
    }
    add_footer(&self);
    if (from->menu_parameter != PLAYER_NONE) {
        add_menu(&self);
    }
}

const widget *widget_at(const layout *self, point where)
{
    for (size_t i = self->count; i > 0 && self->widgets[i - 1].look != LOOK_MENU; i--) {
        const widget *each = &self->widgets[i - 1];
        const box area = each->box;
        if (each->action != ACTION_NONE && where.x >= area.x && where.x < area.x + area.width && where.y >= area.y &&
            where.y < area.y + area.height) {
            return each;
        }
    }
    return NULL;
}

int parameter_of(const widget *self)
{
    return self != NULL && self->action >= ACTION_TURN && self->action <= ACTION_FORGET ? self->index : PLAYER_NONE;
}

box scrollbar_thumb(const browser *files, box track)
{
    const float count = (float)files->list.match_count;
    const float height = fmaxf(BUTTON, track.height * LIST_ROWS / count);
    return (box){track.x, track.y + (track.height - height) * (float)files->first_row / (count - LIST_ROWS),
                 track.width, height};
}
