// Windows' own matching also tries each file's 8.3 name, so that *.nam would find amp.namb.
#include "os/windows/wildcards.h"

#include "os/names.h"
#include "os/path.h"
#include "os/windows/system.h"

#include <stdio.h>
#include <stdlib.h>

void tw_add_argument(tw_argument_list *list, const char *argument)
{
    if (list->count + 2 > list->capacity) {
        const size_t capacity = 2 * list->capacity + 16;
        char **grown = realloc(list->items, capacity * sizeof *grown);
        if (grown == NULL) {
            list->failed = true;
            return;
        }
        list->items = grown;
        list->capacity = capacity;
    }
    list->items[list->count] = strdup(argument);
    list->failed = list->failed || list->items[list->count] == NULL;
    list->count += list->items[list->count] != NULL;
    list->items[list->count] = NULL;
}

static const wchar_t *next_character(const wchar_t *text)
{
    return text + (IS_SURROGATE_PAIR(text[0], text[1]) ? 2 : 1);
}

static bool matches(const wchar_t *pattern, const wchar_t *name)
{
    // After a mismatch, the last * takes one more character.
    const wchar_t *after_star = NULL;
    const wchar_t *taken = NULL;
    while (*name != L'\0') {
        if (*pattern == L'*') {
            after_star = ++pattern;
            taken = name;
        } else if (*pattern == L'?') {
            pattern++;
            name = next_character(name);
        } else if (*pattern != L'\0' && CompareStringOrdinal(pattern, 1, name, 1, TRUE) == CSTR_EQUAL) {
            pattern++;
            name++;
        } else if (after_star != NULL) {
            pattern = after_star;
            name = taken = next_character(taken);
        } else {
            return false;
        }
    }
    return pattern[wcsspn(pattern, L"*")] == L'\0';
}

/// A path, cut around its first part that has a wildcard.
typedef struct search {
    tw_argument_list *list;
    char folder[TW_PATH_SIZE];
    wchar_t pattern[MAX_PATH];
    const char *rest;
} search;

static void add_matches(tw_argument_list *list, const char *path);

static void visit(void *context, const char *name)
{
    const search *own = context;
    const bool is_hidden = name[0] == '.' && (own->pattern[0] != L'.' || name[strspn(name, ".")] == '\0');
    wchar_t wide[MAX_PATH];
    char path[TW_PATH_SIZE];
    const char *start = own->folder[0] == '\0' && name[0] == '-' ? "./" : own->folder; // Or it would be an option.
    if (!is_hidden && strpbrk(name, "*?") == NULL && MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, MAX_PATH) > 0 &&
        matches(own->pattern, wide) && snprintf(path, sizeof path, "%s%s%s", start, name, own->rest) < TW_PATH_SIZE) {
        add_matches(own->list, path);
    }
}

static const char *first_wildcard(const char *path)
{
    return strpbrk(path + tw_root_length(path), "*?"); // A root may be \\?\C:\.
}

static void add_matches(tw_argument_list *list, const char *path)
{
    const char *wildcard = first_wildcard(path);
    if (wildcard == NULL) {
        if (tw_link_info(path).exists) {
            tw_add_argument(list, path);
        }
        return;
    }
    search own = {.list = list, .rest = wildcard + strcspn(wildcard, "/\\")};
    snprintf(own.folder, sizeof own.folder, "%.*s", (int)(own.rest - path), path);
    char *part = own.folder + (tw_path_last_part(own.folder) - own.folder);
    if (MultiByteToWideChar(CP_UTF8, 0, part, -1, own.pattern, MAX_PATH) > 0) {
        *part = '\0';
        tw_list_folder(own.folder[0] != '\0' ? own.folder : ".", visit, &own);
    }
}

static int by_path(const void *a, const void *b)
{
    return tw_compare_paths(*(char *const *)a, *(char *const *)b);
}

void tw_add_expanded(tw_argument_list *list, const char *argument)
{
    const size_t before = list->count;
    if (argument[0] != '-' && first_wildcard(argument) != NULL && strlen(argument) < TW_PATH_SIZE) {
        add_matches(list, argument);
    }
    if (list->count == before) {
        tw_add_argument(list, argument);
    } else {
        qsort(list->items + before, list->count - before, sizeof *list->items, by_path);
    }
}
