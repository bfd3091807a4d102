// Moving through folders, to choose a file or to save a rig.
#ifndef TW_PLUGIN_WINDOW_BROWSER_H
#define TW_PLUGIN_WINDOW_BROWSER_H

#include "plugin/window/panel.h"

/// Shows PAGE_CHOOSE or PAGE_SAVE, in the folder of the slot's file, or else of other gear, or else at home.
void browser_open(panel *self, page wanted, int slot);

void browser_enter_folder(panel *self, const char *path);
void browser_go_up(panel *self);

/// To be called when the text field has changed.
void browser_field_changed(panel *self);

/// Each keeps within the list. Moving the current row scrolls to it.
void browser_scroll_to(browser *self, long first_row);
void browser_move_to(browser *self, long row);

/// Enters a folder, or loads a file. When saving, it takes the file's name instead.
void browser_take_row(panel *self, size_t row);

/// What Enter does: saves, or takes a typed path or the current row. A file that is taken closes the page.
void browser_accept(panel *self);

/// Without `replace`, a file that exists stays, and the page asks about it.
void browser_save(panel *self, bool replace);

const folder_entry *browser_entry(const browser *self, size_t row);

/// Whether the row's file is the one in the slot.
bool browser_row_is_loaded(const panel *self, size_t row);

/// Text that starts with / or ~ is a path, and not a filter.
bool browser_field_is_path(const browser *self);

#endif
