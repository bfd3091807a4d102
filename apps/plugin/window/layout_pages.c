// The pages that take the chain's place: the tuner, the settings, and the lists of files.
#include "plugin/window/builder.h"

#include "plugin/window/browser.h"

#include <math.h>
#include <string.h>

/// Returns the room under the title.
static box add_page(builder *self, const char *title)
{
    add_widget(self, LOOK_CARD, BODY, NULL);
    box area = inset(BODY, MARGIN, 12);
    box heading = cut_top(&area, BUTTON, GAP);
    add_icon(self, cut_right(&heading, BUTTON, GAP), ICON_CROSS, ACTION_PAGE, PAGE_CHAIN, "Back to the amp");
    add_widget(self, LOOK_TITLE, heading, title);
    return area;
}

void add_tuner(builder *self)
{
    add_widget(self, LOOK_TUNER, inset(add_page(self, "Tuner"), 96, 0), NULL)->reading =
        (double)self->panel->tuning.frequency;
}

static void add_choices(builder *self, box area, const tw_parameter *parameter)
{
    float count = 0;
    for (const tw_choice *choice = parameter->choices; choice->id != NULL; choice++) {
        count++;
    }
    add_widget(self, LOOK_WELL, area, NULL);
    area = inset(area, 2, 2);
    const float width = area.width / count;
    for (const tw_choice *choice = parameter->choices; choice->id != NULL; choice++) {
        widget *added = add_control(self, LOOK_FLAT_BUTTON, cut_left(&area, width, 0), choice->name, ACTION_SET,
                                    (int)parameter->index);
        added->value = choice->value;
        added->on = self->panel->values[parameter->index] == choice->value;
    }
}

void add_settings(builder *self)
{
    static const int rows[] = {TW_PARAMETER_OUTPUT_MODE, TW_PARAMETER_OVERSAMPLING, TW_PARAMETER_CALIBRATE_INPUT,
                               TW_PARAMETER_INTERFACE_LEVEL, TW_PARAMETER_DC_BLOCKER};
    box area = add_page(self, "Settings");
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const tw_parameter *parameter = tw_parameter_at((size_t)rows[i]);
        box row = cut_top(&area, 80, 0);
        add_widget(self, LOOK_RULE, row, NULL);
        box control = centred(cut_right(&row, 388, GAP), 388, BUTTON);
        cut_top(&row, 18, 0);
        add_widget(self, LOOK_TEXT, cut_top(&row, 22, 0), parameter->name);
        add_widget(self, LOOK_NOTE, cut_top(&row, 20, 0), description_of(parameter));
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
    add_widget(self, LOOK_WELL, area, files->list.match_count == 0 ? why_list_is_empty(files) : NULL);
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
        add_widget(self, LOOK_QUESTION, cut_right(&bar, 248, MARGIN), "A rig of that name is already there.");
    } else {
        add_control(self, LOOK_MAIN_BUTTON, cut_right(&bar, 88, MARGIN), "Save",
                    files->field.text[0] == '\0' ? ACTION_NONE : ACTION_SAVE, 0);
        widget *embed =
            add_control(self, LOOK_SWITCH, cut_right(&bar, 152, MARGIN), "Include the files", ACTION_EMBED, 0);
        embed->on = files->embed;
        embed->hint = "The rig then holds its models and cabinets, and plays on any computer";
    }
    add_widget(self, LOOK_FIELD, bar, "Name the rig");
}

void add_browser(builder *self)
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
    add_icon(self, cut_left(&bar, 28, 4), ICON_UP, strcmp(files->list.path, COMPUTER) == 0 ? ACTION_NONE : ACTION_UP, 0,
             "The folder above");
    add_widget(self, LOOK_PATH, bar, NULL);
    add_list(self, cut_top(&area, LIST_ROWS * LIST_ROW + GAP, GAP));
    bar = cut_top(&area, BUTTON, 0);
    if (saving) {
        add_save_bar(self, bar);
    } else {
        add_control(self, LOOK_MAIN_BUTTON, cut_right(&bar, 88, GAP), "Done", ACTION_PAGE, PAGE_CHAIN);
        add_widget(self, LOOK_FIELD, bar, "Type to filter, or type a path")->icon = ICON_SEARCH;
    }
}

box scrollbar_thumb(const browser *files, box track)
{
    const float count = (float)files->list.match_count;
    const float height = fmaxf(BUTTON, track.height * LIST_ROWS / count);
    return (box){track.x, track.y + (track.height - height) * (float)files->first_row / (count - LIST_ROWS),
                 track.width, height};
}
