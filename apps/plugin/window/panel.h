// All of the window but its pixels: what it shows, and what the mouse and the keys do. It needs no display.
// layout.c turns a panel into widgets, input.c acts on those, and draw.c paints them. Lengths are pixels at a scale
// of 1.
#ifndef TW_PLUGIN_WINDOW_PANEL_H
#define TW_PLUGIN_WINDOW_PANEL_H

#include "plugin/window/box.h"
#include "plugin/window/folder.h"
#include "plugin/window/window.h"

/// The files that can be chosen are the player's slots, and a whole rig.
enum { SLOT_RIG = PLAYER_SLOT_COUNT, SLOT_COUNT };

enum { LIST_ROWS = 12, PLACE_COUNT = 6 };

typedef enum page { PAGE_CHAIN, PAGE_CHOOSE, PAGE_SAVE, PAGE_SETTINGS, PAGE_TUNER } page;

typedef struct click {
    point where;
    double time;
    int action; ///< A widget_action that a second click may follow up.
} click;

/// One line that is being typed. It is valid UTF-8, and is edited only at its end.
typedef struct text_field {
    char text[TW_PATH_SIZE];
    bool selected; ///< The next key replaces it.
} text_field;

typedef struct place {
    const char *name;
    char path[TW_PATH_SIZE];
} place;

/// The pages for choosing a file and for saving a rig.
typedef struct browser {
    int slot;
    folder list;
    text_field field;          ///< The filter, or the name to save as.
    size_t first_row, current; ///< Among the list's matches. `current` is what Enter takes.
    place places[PLACE_COUNT];
    size_t place_count;
    bool embed;
    bool asks_to_replace;
} browser;

typedef struct meter {
    float level_db;
    double clipped_at;
    bool clipped;
} meter;

#define METER_FLOOR_DB (-60.0F)
enum { METER_SEGMENTS = 30 };

/// How many are lit.
static inline int meter_segments(const meter *self)
{
    return (int)((1 - self->level_db / METER_FLOOR_DB) * METER_SEGMENTS + 0.5F);
}

/// A change of one parameter that the host has been told is under way.
typedef struct gesture {
    int parameter;   ///< Or PLAYER_NONE.
    bool dragging;   ///< If not, it is scrolling, and ends at `ends_at`.
    double position; ///< Of a dragged knob, unrounded.
    double ends_at;
} gesture;

typedef struct panel {
    player *player;
    window_host host;
    bool has_midi;
    bool needs_drawing; ///< All of it, for a change that comparing two layouts would miss.
    double now;         ///< In seconds.

    // What was last read from the player.
    player_snapshot snapshot;
    unsigned revision;
    double values[PLAYER_MOST_PARAMETERS];
    int learning;
    player_tuning tuning;
    meter input, output;
    int cpu_percent;
    int volume_pedal_db;
    double meters_at, cpu_at;

    /// Stepping goes on from the file that was last asked for, so that it gets past one that fails.
    char asked_for[SLOT_COUNT][TW_PATH_SIZE];
    char last_loaded[SLOT_COUNT][TW_PATH_SIZE];

    page page;
    bool shows_paths, shows_b; ///< Whether someone has asked for path b, and whether that is the one in view.
    browser browser;
    char error[512]; ///< The window's own. The player's is in the snapshot.

    point pointer;
    click last_click;
    gesture gesture;
    bool drags_scrollbar;
    int menu_parameter; ///< Whose menu is open, or PLAYER_NONE.
    point menu_at;
    int typed_parameter; ///< Whose value is being typed, or PLAYER_NONE.
    text_field typed;
} panel;

/// It uses only the options' player, host and `has_midi`. Returns NULL if memory runs out.
panel *panel_create(const window_options *options);
void panel_free(panel *self);

/// Reads the player.
void panel_refresh(panel *self, double now);

/// What a window shows, for a test to find its widgets by.
const panel *window_panel(const window *self);

void panel_show_page(panel *self, page wanted);

/// Turns off what must not go on unseen: the tuner, which mutes the output, and MIDI learning.
void panel_leave_unattended(panel *self);

/// Whether keys should come here, and not to the host.
bool panel_wants_keys(const panel *self);

// Parameters

/// The MIDI controller that moves it, or PLAYER_NONE.
int panel_controller_of(const panel *self, int parameter);

/// Does nothing if the parameter's gesture is under way, and otherwise ends any other first.
void panel_begin_gesture(panel *self, int parameter);
void panel_set_in_gesture(panel *self, double value);
void panel_end_gesture(panel *self);

/// A whole gesture.
void panel_set(panel *self, int parameter, double value);

// Files

file_kind kind_of_slot(int slot);

/// Where the slot's file came from, or "".
const char *panel_path_of(const panel *self, int slot);

/// "" empties the slot.
void panel_load(panel *self, int slot, const char *path);
void panel_step(panel *self, int slot, int direction);

// Errors

/// Shows "SUBJECT: PROBLEM". The subject may hold any bytes.
void panel_fail(panel *self, const char *subject, const char *problem);

/// The error to show, or "".
const char *panel_error(const panel *self);
void panel_clear_error(panel *self);

#endif
