#include "plugin/window/folder.h"

#include "base/text.h"
#include "common/text.h"
#include "os/desktop.h"
#include "plugin/window/characters.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <wctype.h>

/// Room for a name of 255 bytes that are all shown as \xNN.
enum { KEY_SIZE = 1040 };

const char *last_name_in(const char *path)
{
    return tw_path_last_part(path);
}

void parent_of(const char *path, char parent[TW_PATH_SIZE])
{
    const size_t root = tw_root_length(path);
    const size_t length = (size_t)(last_name_in(path) - path);
    if (root > 0 && path[root] == '\0') {
        snprintf(parent, TW_PATH_SIZE, COMPUTER);
    } else {
        snprintf(parent, TW_PATH_SIZE, "%.*s", (int)(length > root ? length - 1 : length), path);
    }
}

static bool lists_drives(const char *path)
{
    return TW_HAS_DRIVES && strcmp(path, COMPUTER) == 0;
}

bool join_path(const char *parent, const char *name, char path[TW_PATH_SIZE])
{
    const bool has_separator = parent[0] != '\0' && tw_is_separator(parent[strlen(parent) - 1]);
    const int length = lists_drives(parent) && tw_starts_with_drive(name)
                           ? snprintf(path, TW_PATH_SIZE, "%s%s", name, name[2] == '\0' ? "/" : "")
                           : snprintf(path, TW_PATH_SIZE, "%s%s%s", parent, has_separator ? "" : "/", name);
    if (length >= TW_PATH_SIZE) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

bool is_file_of_kind(const char *name, file_kind kind)
{
    static const char *const extensions[][7] = {[FILES_MODELS] = {".nam", ".namb"},
                                                [FILES_CABINETS] = {".wav", ".wave", ".flac", ".aif", ".aiff", ".aifc"},
                                                [FILES_RIGS] = {".rig"}};
    const char *dot = strrchr(name, '.');
    for (const char *const *each = extensions[kind]; dot != NULL && *each != NULL; each++) {
        if (tw_ascii_equal_ignoring_case(dot, *each)) {
            return true;
        }
    }
    return false;
}

static void make_key(const char *name, wchar_t key[KEY_SIZE])
{
    char visible[KEY_SIZE];
    make_visible(name, visible, sizeof visible);
    for (const char *at = visible; *at != '\0';) {
        *key++ = (wchar_t)towlower((wint_t)next_character(&at));
    }
    *key = L'\0';
}

/// Runs of digits are compared as numbers.
static int compare_keys(const wchar_t *a, const wchar_t *b)
{
    static const wchar_t digits[] = L"0123456789";
    while (*a != L'\0' && *b != L'\0') {
        size_t length = 1;
        if (iswdigit((wint_t)*a) && iswdigit((wint_t)*b)) {
            a += wcsspn(a, L"0");
            b += wcsspn(b, L"0");
            length = wcsspn(a, digits);
            if (length != wcsspn(b, digits)) {
                return length < wcsspn(b, digits) ? -1 : 1;
            }
        }
        const int order = wcsncmp(a, b, length);
        if (order != 0) {
            return order;
        }
        a += length;
        b += length;
    }
    return (*a != L'\0') - (*b != L'\0');
}

static int compare_entries(const void *left, const void *right)
{
    const folder_entry *a = left;
    const folder_entry *b = right;
    const int order = a->is_folder != b->is_folder ? b->is_folder - a->is_folder : compare_keys(a->key, b->key);
    return order != 0 ? order : strcmp(a->name, b->name);
}

typedef struct reading {
    folder list;
    size_t capacity;
    file_kind kind;
    bool out_of_memory;
} reading;

static bool append(reading *self, const char *name, bool is_folder)
{
    if (self->list.count == self->capacity) {
        const size_t capacity = 2 * self->capacity + 64;
        folder_entry *entries = realloc(self->list.entries, capacity * sizeof *entries);
        if (entries == NULL) {
            return false;
        }
        self->list.entries = entries;
        self->capacity = capacity;
    }
    wchar_t key[KEY_SIZE];
    make_key(name, key);
    folder_entry *entry = &self->list.entries[self->list.count++];
    *entry = (folder_entry){strdup(name), wcsdup(key), is_folder};
    return entry->name != NULL && entry->key != NULL;
}

static void visit(void *context, const char *name)
{
    reading *self = context;
    char path[TW_PATH_SIZE];
    if (name[0] != '.' && join_path(self->list.path, name, path)) {
        const tw_file_info info = tw_path_info(path);
        if (info.is_folder || (info.is_regular && is_file_of_kind(name, self->kind))) {
            self->out_of_memory |= !append(self, name, info.is_folder);
        }
    }
}

static void visit_drive(void *context, const char *name)
{
    reading *self = context;
    self->out_of_memory |= !append(self, name, true);
}

bool folder_read(folder *self, const char *path, file_kind kind)
{
    reading found = {.kind = kind};
    snprintf(found.list.path, sizeof found.list.path, "%s", path);
    if (lists_drives(path)) {
        tw_list_drives(visit_drive, &found);
    } else if (!tw_list_folder(path, visit, &found)) {
        return false;
    }
    found.list.matches = calloc(found.list.count + 1, sizeof *found.list.matches);
    if (found.out_of_memory || found.list.matches == NULL) {
        folder_release(&found.list);
        errno = ENOMEM;
        return false;
    }
    if (found.list.count > 0) {
        qsort(found.list.entries, found.list.count, sizeof *found.list.entries, compare_entries);
    }
    folder_release(self);
    *self = found.list;
    folder_filter(self, "");
    return true;
}

void folder_release(folder *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->entries[i].name);
        free(self->entries[i].key);
    }
    free(self->entries);
    free(self->matches);
    *self = (folder){0};
}

void folder_filter(folder *self, const char *words)
{
    self->match_count = self->count;
    for (size_t i = 0; i < self->count; i++) {
        self->matches[i] = i;
    }
    wchar_t key[KEY_SIZE];
    make_key(words, key);
    const wchar_t *end = key + wcslen(key);
    for (wchar_t *word = key; word < end; word += wcslen(word) + 1) {
        word[wcscspn(word, L" ")] = L'\0';
        size_t kept = 0;
        for (size_t i = 0; i < self->match_count; i++) {
            if (wcsstr(self->entries[self->matches[i]].key, word) != NULL) {
                self->matches[kept++] = self->matches[i];
            }
        }
        self->match_count = kept;
    }
}

bool neighbouring_file(const char *path, file_kind kind, int direction, char neighbour[TW_PATH_SIZE])
{
    char name[TW_PATH_SIZE];
    folder list = {0};
    parent_of(path, name);
    if (!folder_read(&list, name, kind)) {
        return false;
    }
    wchar_t key[KEY_SIZE];
    snprintf(name, sizeof name, "%s", last_name_in(path));
    make_key(name, key);
    const folder_entry current = {name, key, false};

    // Going in the wanted direction, it is the first file beyond the current one, or else the first of all.
    const folder_entry *found = NULL;
    for (size_t i = 0; i < list.count; i++) {
        const folder_entry *entry = &list.entries[direction > 0 ? i : list.count - 1 - i];
        const bool is_beyond = !entry->is_folder && compare_entries(entry, &current) * direction > 0;
        if (is_beyond || (found == NULL && !entry->is_folder)) {
            found = entry;
        }
        if (is_beyond) {
            break;
        }
    }
    const bool joined = found != NULL && join_path(list.path, found->name, neighbour);
    folder_release(&list);
    errno = joined ? 0 : ENOENT;
    return joined;
}
