// Two banks' differences, summed up: what has a name is listed, and records are counted by section.
#include "cli/bank/blobs.h"
#include "cli/bank/info.h"
#include "cli/console/fatal.h"
#include "cli/console/json_out.h"

#include <math.h>
#include <stdio.h>

enum { SECTIONS = 4, RECORD_CHANGES = TW_CHANGE_SCRAMBLED - TW_CHANGE_V4 + 1, MOST_LISTED = 64 };

typedef struct summary {
    bool headed[TW_CHANGE_SECTION + 1];
    struct {
        size_t count;
        size_t first[MOST_LISTED];
    } records[SECTIONS][RECORD_CHANGES];
} summary;

static void print_arrays(const tw_bank_difference *difference)
{
    const tw_voice_array *a = difference->array_a;
    const tw_voice_array *b = difference->array_b;
    if (a == NULL || b == NULL) {
        printf("only in %s", a != NULL ? "A" : "B");
    } else if (a->count != b->count) {
        printf("%zu floats -> %zu", a->count, b->count);
    } else {
        printf("distance %.4g, cosine %.3f", difference->distance, difference->cosine);
        if (!isnan(a->scalar) && a->scalar != b->scalar) {
            printf(", scalar %.4g -> %.4g", (double)a->scalar, (double)b->scalar);
        }
    }
}

static void print_named(const tw_bank_difference *difference)
{
    if (difference->change == TW_CHANGE_SECTION) {
        printf("  %zu differs as a whole: it is opaque, absent, or of another form", difference->section);
        return;
    }
    fputs("  ", stdout);
    print_blob(stdout, difference->name);
    fputs(": ", stdout);
    if (difference->change == TW_CHANGE_VOICE) {
        print_arrays(difference);
    } else if (difference->change == TW_CHANGE_SETTING) {
        print_setting_values(difference->setting_a);
        fputs(" -> ", stdout);
        print_setting_values(difference->setting_b);
    } else {
        print_blob(stdout, difference->a);
        fputs(difference->a.size == difference->b.size && !is_text(difference->a) ? " -> other " : " -> ", stdout);
        print_blob(stdout, difference->b);
    }
}

static void take_difference(void *context, const tw_bank_difference *difference)
{
    static const char *const headings[] = {
        "Properties:", "Configuration:", "Per-voice arrays:", "Dictionaries:", "Sections:"};
    summary *all = context;
    if (difference->change >= TW_CHANGE_V4) {
        size_t *count = &all->records[difference->section][difference->change - TW_CHANGE_V4].count;
        if (*count < MOST_LISTED) {
            all->records[difference->section][difference->change - TW_CHANGE_V4].first[*count] = difference->record;
        }
        ++*count;
        return;
    }
    if (!all->headed[difference->change]) {
        puts(headings[difference->change]);
        all->headed[difference->change] = true;
    }
    print_named(difference);
    putchar('\n');
}

static void print_section(const summary *all, size_t section)
{
    static const char *const descriptions[RECORD_CHANGES] = {
        "tensors differ only in v4", "tensors differ in their values", "other records differ, or are in only one bank",
        "records have other scrambled header words"};
    bool headed = false;
    for (size_t change = 0; change < RECORD_CHANGES; change++) {
        const size_t count = all->records[section][change].count;
        if (count == 0) {
            continue;
        }
        if (!headed) {
            printf("Section %zu:\n", section);
            headed = true;
        }
        printf("  %zu %s", count, descriptions[change]);
        // A difference in scrambled words has no known meaning.
        for (size_t i = 0; change + TW_CHANGE_V4 != TW_CHANGE_SCRAMBLED && i < count && i < MOST_LISTED; i++) {
            printf("%s%zu%s", i == 0 ? ": records " : ", ", all->records[section][change].first[i],
                   i + 1 == MOST_LISTED && count > MOST_LISTED ? ", ..." : "");
        }
        putchar('\n');
    }
}

static void note_difference(void *same, const tw_bank_difference *difference)
{
    (void)difference;
    *(bool *)same = false;
}

bool print_bank_diff(const tw_bank *a, const tw_bank *b, bool as_json)
{
    bool same = true;
    tw_bank_diff(a, b, note_difference, &same);
    const char *verdict = same ? "The banks are the same." : "The banks differ.";
    if (as_json) {
        json_object *root = must_have(json_object_new_object());
        put_text(root, "verdict", verdict);
        put_flag(root, "same", same);
        put_flag(root, "same_backbone", tw_bank_same_backbone(a, b));
        add_bank_differences_json(put_value(root, "differences", json_object_new_array()), a, b);
        print_json(root);
        json_object_put(root);
        return same;
    }
    puts(verdict);
    if (tw_bank_get_info(a)->parametric || tw_bank_get_info(b)->parametric) {
        puts("Backbone: a parametric bank has none");
    } else {
        puts(tw_bank_same_backbone(a, b) ? "Backbone: the same" : "Backbone: different");
    }
    summary all = {0};
    tw_bank_diff(a, b, take_difference, &all);
    for (size_t section = 0; section < SECTIONS; section++) {
        print_section(&all, section);
    }
    return same;
}
