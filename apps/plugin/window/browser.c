#include "plugin/window/browser.h"

#include "base/numbers.h"
#include "base/text.h"
#include "os/desktop.h"

#include <errno.h>
#include <stdio.h>

static void add_place(browser *self, const char *name, const char *user_folder)
{
    char path[TW_PATH_SIZE];
    place *next = &self->places[self->place_count];
    if (tw_user_folder(user_folder, path) && tw_path_info(path).is_folder && tw_real_path(path, next->path)) {
        next->name = name;
        self->place_count++;
    }
}

static void find_places(browser *self)
{
    static const char *const in_home[PLACE_COUNT - 2] = {"Desktop", "Documents", "Downloads", "Music"};
    self->place_count = 0;
    add_place(self, "Home", "");
    for (size_t i = 0; i < TW_COUNT_OF(in_home); i++) {
        add_place(self, in_home[i], in_home[i]);
    }
    self->places[self->place_count++] = (place){.name = "Computer", .path = COMPUTER};
}

const folder_entry *browser_entry(const browser *self, size_t row)
{
    return &self->list.entries[self->list.matches[row]];
}

bool browser_row_is_loaded(const panel *self, size_t row)
{
    char path[TW_PATH_SIZE];
    return join_path(self->browser.list.path, browser_entry(&self->browser, row)->name, path) &&
           strcmp(path, panel_path_of(self, self->browser.slot)) == 0;
}

bool browser_field_is_path(const browser *self)
{
    return tw_root_length(self->field.text) > 0 || self->field.text[0] == '~';
}

static size_t within(long value, long most)
{
    return (size_t)TW_MAX(0, TW_MIN(value, most));
}

void browser_scroll_to(browser *self, long first_row)
{
    self->first_row = within(first_row, (long)self->list.match_count - LIST_ROWS);
}

void browser_move_to(browser *self, long row)
{
    self->current = within(row, (long)self->list.match_count - 1);
    const long current = (long)self->current;
    browser_scroll_to(self, TW_MAX(current - LIST_ROWS + 1, TW_MIN((long)self->first_row, current)));
}

static void centre_on(browser *self, const char *name)
{
    for (size_t row = 0; row < self->list.match_count; row++) {
        if (strcmp(browser_entry(self, row)->name, name) == 0) {
            self->current = row;
            browser_scroll_to(self, (long)row - LIST_ROWS / 2);
        }
    }
}

void browser_field_changed(panel *self)
{
    browser *files = &self->browser;
    files->asks_to_replace = false;
    if (self->page == PAGE_CHOOSE) {
        folder_filter(&files->list, browser_field_is_path(files) ? "" : files->field.text);
        browser_move_to(files, 0);
    }
}

static bool try_folder(panel *self, const char *path)
{
    browser *files = &self->browser;
    if (!folder_read(&files->list, path, kind_of_slot(files->slot))) {
        return false;
    }
    if (self->page == PAGE_CHOOSE) {
        files->field = (text_field){0};
    }
    files->asks_to_replace = false;
    browser_move_to(files, 0);
    return true;
}

void browser_enter_folder(panel *self, const char *path)
{
    if (try_folder(self, path)) {
        self->error[0] = '\0';
    } else {
        panel_fail(self, path, strerror(errno));
    }
}

/// Shows the folder that holds `path`, with that as the current row.
static bool try_folder_of(panel *self, const char *path)
{
    char parent[TW_PATH_SIZE];
    char name[TW_PATH_SIZE];
    parent_of(path, parent);
    snprintf(name, sizeof name, "%s", last_name_in(path));
    if (tw_root_length(parent) == 0 || !try_folder(self, parent)) {
        return false;
    }
    centre_on(&self->browser, name);
    return true;
}

void browser_go_up(panel *self)
{
    if (!try_folder_of(self, self->browser.list.path)) {
        panel_fail(self, "The folder above", strerror(errno));
    }
}

static void take_name(browser *self, const char *name)
{
    make_visible(name, self->field.text, sizeof self->field.text);
    if (is_file_of_kind(self->field.text, FILES_RIGS)) {
        *strrchr(self->field.text, '.') = '\0';
    }
    self->field.selected = true;
    self->asks_to_replace = false;
}

void browser_open(panel *self, page wanted, int slot)
{
    browser *files = &self->browser;
    panel_show_page(self, wanted);
    files->slot = slot;
    find_places(files);
    if (wanted == PAGE_SAVE) {
        take_name(files, last_name_in(self->snapshot.rig_path));
    }
    bool found = try_folder_of(self, self->asked_for[slot]);
    for (int other = 0; other < SLOT_COUNT && !found; other++) {
        found = kind_of_slot(other) == kind_of_slot(slot) && try_folder_of(self, self->asked_for[other]);
    }
    if (!found && !try_folder(self, files->list.path) && !try_folder_of(self, self->asked_for[PLAYER_MODEL])) {
        browser_enter_folder(self, files->places[0].path);
    }
}

void browser_take_row(panel *self, size_t row)
{
    browser *files = &self->browser;
    const folder_entry *entry = browser_entry(files, row);
    char path[TW_PATH_SIZE];
    join_path(files->list.path, entry->name, path); // It fitted when the folder was read.
    files->current = row;
    if (entry->is_folder) {
        browser_enter_folder(self, path);
    } else if (self->page == PAGE_SAVE) {
        take_name(files, entry->name);
    } else {
        panel_load(self, files->slot, path);
    }
}

/// The path that the text field names, in which ~ is the home folder.
static bool typed_path(const browser *self, char path[TW_PATH_SIZE])
{
    const char *text = self->field.text;
    if (text[0] == '~' && (tw_is_separator(text[1]) || text[1] == '\0')) {
        char home[TW_PATH_SIZE];
        return tw_user_folder("", home) && join_path(home, text + 1 + (text[1] != '\0'), path);
    }
    if (tw_root_length(text) > 0) {
        snprintf(path, TW_PATH_SIZE, "%s", text);
        return true;
    }
    return join_path(self->list.path, text, path);
}

/// Without `replace`, it stops to ask if the file exists.
static void save_as(panel *self, const char *path, bool replace)
{
    char parent[TW_PATH_SIZE];
    parent_of(path, parent);
    if (!tw_path_info(parent).is_folder) {
        panel_fail(self, parent, "there is no such folder");
        return;
    }
    char file[TW_PATH_SIZE + sizeof ".rig"];
    snprintf(file, sizeof file, "%s%s", path, is_file_of_kind(path, FILES_RIGS) ? "" : ".rig");
    self->browser.asks_to_replace = !replace && tw_link_info(file).exists;
    if (!self->browser.asks_to_replace) {
        panel_clear_error(self);
        if (player_save_rig(self->player, file, self->browser.embed)) {
            panel_show_page(self, PAGE_CHAIN);
        }
    }
}

void browser_save(panel *self, bool replace)
{
    browser *files = &self->browser;
    char path[TW_PATH_SIZE];
    char real[TW_PATH_SIZE];
    if (files->field.text[0] == '\0') {
        return;
    }
    if (!typed_path(files, path)) {
        panel_fail(self, files->field.text, strerror(errno));
    } else if (browser_field_is_path(files) && tw_path_info(path).is_folder && tw_real_path(path, real)) {
        files->field = (text_field){0};
        browser_enter_folder(self, real);
    } else {
        save_as(self, path, replace);
    }
}

static void take_typed_path(panel *self)
{
    char path[TW_PATH_SIZE];
    char real[TW_PATH_SIZE];
    if (!typed_path(&self->browser, path) || !tw_real_path(path, real)) {
        panel_fail(self, self->browser.field.text, strerror(errno));
    } else if (tw_path_info(real).is_folder) {
        browser_enter_folder(self, real);
    } else {
        panel_load(self, self->browser.slot, real);
        panel_show_page(self, PAGE_CHAIN);
    }
}

void browser_accept(panel *self)
{
    browser *files = &self->browser;
    if (self->page == PAGE_SAVE) {
        browser_save(self, false);
    } else if (browser_field_is_path(files)) {
        take_typed_path(self);
    } else if (files->current < files->list.match_count) {
        const bool is_file = !browser_entry(files, files->current)->is_folder;
        browser_take_row(self, files->current);
        if (is_file) {
            panel_show_page(self, PAGE_CHAIN);
        }
    }
}
