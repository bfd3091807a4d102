#include "cli/survey/listing.h"

#include "cli/console/fatal.h"
#include "cli/console/json_out.h"
#include "cli/console/messages.h"
#include "common/text.h"
#include "json/build.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS = 5 }; ///< In JSON and CSV. More would differ between processors.

static const struct {
    const char *name, *heading, *unit;
    int decimals;
} COLUMNS[SURVEY_KEYS] = {[KEY_LOUDNESS] = {"loudness", "Loudness", "LUFS", 1},
                          [KEY_DRIVE] = {"drive", "Drive", "dB", 1},
                          [KEY_BRIGHTNESS] = {"brightness", "Brightness", "Hz", 0},
                          [KEY_CABINET] = {"cabinet", "Cabinet", "", 0},
                          [KEY_CPU_COST] = {"cpu_cost", "CPU cost", "x A1", 2},
                          [KEY_DISTANCE] = {"distance", "Distance", "dB", 2},
                          [KEY_GROUP] = {"group", "Group", "", 0},
                          [KEY_FILE] = {"file", "File (name)", "", 0}};

const char *survey_key_name(survey_key key)
{
    return COLUMNS[key].name;
}

/// Files are found in order of name, so all of them are equal for KEY_FILE.
static double figure_of(const survey_entry *entry, survey_key key)
{
    const model_profile *profile = &entry->profile;
    const double figures[SURVEY_KEYS] = {[KEY_LOUDNESS] = profile->loudness,
                                         [KEY_DRIVE] = profile->drive,
                                         [KEY_BRIGHTNESS] = profile->brightness,
                                         [KEY_CABINET] = profile->has_cabinet,
                                         [KEY_CPU_COST] = profile->cpu_cost,
                                         [KEY_DISTANCE] = entry->distance,
                                         [KEY_GROUP] = entry->group > 0 ? (double)entry->group : (double)NAN};
    return figures[key];
}

typedef struct ranked {
    double value;
    size_t index;
} ranked;

static int by_value_then_index(const void *first, const void *second)
{
    const ranked *a = first;
    const ranked *b = second;
    return a->value != b->value ? (a->value > b->value) - (a->value < b->value)
                                : (a->index > b->index) - (a->index < b->index);
}

void sort_entries(survey_entry *entries, size_t count, survey_key key, bool reversed)
{
    ranked *order = must_have(calloc(count + 1, sizeof *order));
    for (size_t i = 0; i < count; i++) {
        const double value = (key == KEY_FILE ? (double)i : figure_of(&entries[i], key)) * (reversed ? -1 : 1);
        order[i] = (ranked){isnan(value) ? HUGE_VAL : value, i};
    }
    qsort(order, count, sizeof *order, by_value_then_index);
    for (size_t i = 0; i < count; i++) {
        size_t from = order[i].index;
        while (from < i) { // That entry has been swapped away, to where its replacement came from.
            from = order[from].index;
        }
        order[i].index = from;
        const survey_entry held = entries[i];
        entries[i] = entries[from];
        entries[from] = held;
    }
    free(order);
}

static bool is_listed(listing rows, survey_key key)
{
    return (key != KEY_DISTANCE || rows.with_distance) && (key != KEY_GROUP || rows.with_group);
}

static void print_table_row(listing rows, const survey_entry *entry)
{
    for (survey_key key = 0; key < KEY_FILE; key++) {
        const int width = (int)strlen(COLUMNS[key].heading);
        const double figure = figure_of(entry, key);
        if (!is_listed(rows, key)) {
            continue;
        }
        if (key == KEY_CABINET) {
            printf("%*s  ", width, figure > 0 ? "likely" : "no");
        } else if (isnan(figure)) {
            printf("%*s  ", width, "-");
        } else {
            printf("%*.*f  ", width, COLUMNS[key].decimals, figure);
        }
    }
    // The user's text comes last, so that the columns line up in any script.
    print_visibly(stdout, entry->path);
    if (entry->name != NULL) {
        fputs(" (", stdout);
        print_visibly(stdout, entry->name);
        putchar(')');
    }
    putchar('\n');
}

void print_survey_table(listing rows)
{
    if (rows.count == 0) {
        return;
    }
    for (survey_key key = 0; key < KEY_FILE; key++) {
        if (is_listed(rows, key)) {
            printf("%s  ", COLUMNS[key].heading);
        }
    }
    puts(COLUMNS[KEY_FILE].heading);
    for (survey_key key = 0; key < KEY_GROUP; key++) {
        if (is_listed(rows, key)) {
            printf("%s%*s", key > 0 ? "  " : "", (int)strlen(COLUMNS[key].heading), COLUMNS[key].unit);
        }
    }
    putchar('\n');
    for (size_t i = 0; i < rows.count; i++) {
        if (rows.with_group && i > 0 && rows.entries[i].group != rows.entries[i - 1].group) {
            putchar('\n');
        }
        print_table_row(rows, &rows.entries[i]);
    }
}

/// Each object is printed and freed in turn, since a list of them all would be the survey's largest use of memory.
void print_survey_json(listing rows)
{
    putchar('[');
    for (const survey_entry *entry = rows.entries; entry < rows.entries + rows.count; entry++) {
        json_object *row = must_have(json_object_new_object());
        put_text(row, COLUMNS[KEY_FILE].name, entry->path);
        put_text(row, "name", entry->name);
        for (survey_key key = 0; key < KEY_FILE; key++) {
            if (key == KEY_CABINET) {
                put_flag(row, COLUMNS[key].name, entry->profile.has_cabinet);
            } else if (key == KEY_GROUP && rows.with_group) {
                put_count(row, COLUMNS[key].name, entry->group);
            } else if (is_listed(rows, key)) {
                put_number(row, COLUMNS[key].name, figure_of(entry, key), DIGITS);
            }
        }
        const char *text = tw_json_text(row);
        must_have_had_memory(text != NULL);
        printf("%s\n  %s", entry > rows.entries ? "," : "", text);
        json_object_put(row);
    }
    puts(rows.count > 0 ? "\n]" : "]");
}

/// A spreadsheet runs a cell that starts like a formula, even a quoted one. An apostrophe keeps it as text.
static void print_csv_text(const char *text)
{
    const char first = text[strspn(text, " ")];
    fputs(first != '\0' && strchr("=+-@", first) != NULL ? "\"'" : "\"", stdout);
    while (*text != '\0') {
        char part[256];
        text = make_visible(text, part, sizeof part);
        for (const char *at = part; *at != '\0'; at++) {
            fputs(*at == '"' ? "\"" : "", stdout);
            putchar(*at);
        }
    }
    putchar('"');
}

static void print_csv_figure(const survey_entry *entry, survey_key key)
{
    const double figure = figure_of(entry, key);
    if (key == KEY_CABINET) {
        fputs(figure > 0 ? "true" : "false", stdout);
    } else if (key == KEY_GROUP) {
        printf("%zu", entry->group);
    } else if (!isnan(figure)) {
        printf("%.*g", DIGITS, figure);
    }
}

void print_survey_csv(listing rows)
{
    printf("%s,name", COLUMNS[KEY_FILE].name);
    for (survey_key key = 0; key < KEY_FILE; key++) {
        if (is_listed(rows, key)) {
            printf(",%s", COLUMNS[key].name);
        }
    }
    putchar('\n');
    for (const survey_entry *entry = rows.entries; entry < rows.entries + rows.count; entry++) {
        print_csv_text(entry->path);
        putchar(',');
        print_csv_text(entry->name != NULL ? entry->name : "");
        for (survey_key key = 0; key < KEY_FILE; key++) {
            if (is_listed(rows, key)) {
                putchar(',');
                print_csv_figure(entry, key);
            }
        }
        putchar('\n');
    }
}
