// The main page: the chain from gate to output, and the strip for its two paths.
#include "plugin/window/builder.h"

/// What differs between the two paths.
typedef struct path_controls {
    int pedal, model, cabinet;
    int pedal_gain, cabinet_on, cabinet_gain, level, pan, delay, invert;
} path_controls;

static const path_controls PATHS[2] = {{PLAYER_PEDAL, PLAYER_MODEL, PLAYER_CABINET, TW_PARAMETER_PEDAL_GAIN,
                                        TW_PARAMETER_CABINET_ON, TW_PARAMETER_CABINET_GAIN, TW_PARAMETER_A_LEVEL,
                                        TW_PARAMETER_A_PAN, TW_PARAMETER_A_DELAY, TW_PARAMETER_A_INVERT},
                                       {PLAYER_B_PEDAL, PLAYER_B_MODEL, PLAYER_B_CABINET, TW_PARAMETER_B_PEDAL_GAIN,
                                        TW_PARAMETER_B_CABINET_ON, TW_PARAMETER_B_CABINET_GAIN, TW_PARAMETER_B_LEVEL,
                                        TW_PARAMETER_B_PAN, TW_PARAMETER_B_DELAY, TW_PARAMETER_B_INVERT}};

static bool is_loaded(const builder *self, int slot)
{
    return self->panel->snapshot.files[slot].loaded;
}

/// Returns the room under the heading. The bypass, or a switch that is off, dims what is added next.
static box add_card(builder *self, box area, const char *title, int power)
{
    self->dimmed = is_on(self, TW_PARAMETER_BYPASS);
    add_widget(self, LOOK_CARD, area, title);
    box heading = cut_top(&area, HEADING, 0);
    if (power != PLAYER_NONE) {
        add_switch(self, LOOK_SWITCH, centred(cut_right(&heading, 50, 0), 34, 24), NULL, power);
        self->dimmed |= !is_on(self, power);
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

static bool is_moved(const builder *self, int parameter)
{
    return self->panel->values[parameter] != tw_parameter_at((size_t)parameter)->plugin_range.default_value;
}

/// It stays folded until someone asks for path b, or until one of its controls matters to the sound.
static void add_path_strip(builder *self, box strip)
{
    static const char purpose[] = "Blend in a second amp, or a second cabinet on the same amp";
    const bool shows_b = self->panel->shows_b;
    const path_controls *path = &PATHS[shows_b];
    const bool has_b =
        is_loaded(self, PLAYER_B_MODEL) || is_loaded(self, PLAYER_B_PEDAL) || is_loaded(self, PLAYER_B_CABINET);
    const bool is_open = self->panel->shows_paths || has_b || is_moved(self, path->level) ||
                         is_moved(self, path->pan) || is_moved(self, path->delay) || is_moved(self, path->invert);
    self->dimmed = false;
    add_widget(self, LOOK_CARD, strip, NULL);
    strip = inset(strip, 12, 12);
    if (!is_open) {
        add_control(self, LOOK_BUTTON, cut_left(&strip, 120, MARGIN), "Add path B", ACTION_SHOW_B, 1)->icon = ICON_PLUS;
        add_widget(self, LOOK_NOTE, strip, purpose);
        return;
    }
    box tabs = cut_left(&strip, 264, 24);
    add_widget(self, LOOK_WELL, tabs, NULL);
    tabs = inset(tabs, 2, 2);
    add_control(self, LOOK_FLAT_BUTTON, cut_left(&tabs, tabs.width / 2, 0), "Path A", ACTION_SHOW_B, 0)->on = !shows_b;
    widget *b = add_control(self, LOOK_FLAT_BUTTON, tabs, "Path B", ACTION_SHOW_B, 1);
    b->on = shows_b;
    b->hint = purpose;

    self->dimmed = is_on(self, TW_PARAMETER_BYPASS) || (shows_b && !has_b);
    add_small_knob(self, cut_left(&strip, 128, 56), "Level", path->level);
    add_small_knob(self, cut_left(&strip, 128, 56), "Pan", path->pan);
    add_small_knob(self, cut_left(&strip, 128, 56), "Delay", path->delay);
    add_switch(self, LOOK_SWITCH, cut_left(&strip, 88, 0), "Invert", path->invert);
}

void add_chain(builder *self)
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
    add_widget(self, LOOK_CPU, (box){card.x + card.width - 112, card.y - HEADING, 100, HEADING}, NULL)->reading =
        self->panel->cpu_percent;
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
    self->dimmed = false;
}
