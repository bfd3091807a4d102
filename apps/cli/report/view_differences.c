// How two banks differ, in words. The maps have the same as marks.
#include "cli/report/bank_text.h"
#include "cli/report/views.h"

#include <math.h>

enum { RECORD_CHANGES = TW_CHANGE_SCRAMBLED - TW_CHANGE_V4 + 1 };

typedef struct listing {
    tw_buffer *page;
    const source_list *banks;
    size_t stop, listed, left_out;
    bool has_kind[TW_CHANGE_V4], has_distance;
    size_t records[TW_SECTIONS][RECORD_CHANGES];
} listing;

static phrase describe_side(const tw_bank_difference *difference, size_t side)
{
    const tw_bank_setting *setting = side == 0 ? difference->setting_a : difference->setting_b;
    const tw_voice_array *array = side == 0 ? difference->array_a : difference->array_b;
    const tw_blob value = side == 0 ? difference->a : difference->b;
    if (setting != NULL) {
        return bank_setting_values(setting);
    }
    if (array != NULL) {
        return phrase_counted(array->count, "float");
    }
    return value.data != NULL ? bank_value_text(value) : phrase_of("(absent)");
}

static const struct {
    const char *name, *meaning;
} KINDS[TW_CHANGE_V4] = {
    {"property", "A named value of the file, such as the singer’s name or the version."},
    {"setting", "An entry of the configuration that the networks run with."},
    {"voice", "One of the small arrays of numbers that make a bank one singer, or one style of that singer."},
    {"phonemes", "A language’s table of speech sounds."},
    {"section", "A whole network, where the two cannot be compared record by record."}};

static const char *likeness(const tw_bank_difference *difference)
{
    const double cosine = difference->cosine;
    if (difference->distance == 0) {
        return "the same values; only the scalar differs";
    }
    if (isnan(cosine)) {
        return "one is all zeros";
    }
    if (cosine >= 0.5) {
        return cosine >= 0.95 ? "nearly the same pattern" : "a similar pattern";
    }
    return cosine > -0.5 ? "unrelated patterns" : "opposed patterns";
}

static void draw_row(listing *list, const tw_bank_difference *difference)
{
    tw_buffer *page = list->page;
    if (list->listed++ == 0) {
        html(page,
             "<div class='scroll'><table class='compared'><thead><tr><th>What</th><th>%s</th><th>%s</th></tr>"
             "</thead><tbody>\n",
             list->banks->items[0]->label.text, list->banks->items[1]->label.text);
    }
    phrase name = glossary_value(glossary_find("key", SPAN_TEXT), SPAN_TEXT, blob_bytes(difference->name));
    if (difference->change == TW_CHANGE_SECTION) {
        name = phrase_count(difference->section);
    }
    list->has_kind[difference->change] = true;
    html(page, "<tr><th><small>%s</small> %s</th>", KINDS[difference->change].name, name.text);
    const phrase sides[] = {describe_side(difference, 0), describe_side(difference, 1)};
    if (isnan(difference->distance)) {
        html(page, "<td>%s</td><td>%s <small>%s</small></td></tr>\n", sides[0].text, sides[1].text,
             strcmp(sides[0].text, sides[1].text) == 0 ? "with other contents" : "");
    } else {
        list->has_distance = true;
        html(page, "<td colspan='2'>distance %s, cosine %s <small>%s</small></td></tr>\n",
             phrase_number(difference->distance, 3, "").text, phrase_number(difference->cosine, 3, "").text,
             likeness(difference));
    }
}

static void take_difference(void *context, const tw_bank_difference *difference)
{
    listing *list = context;
    if (difference->change >= TW_CHANGE_V4) {
        list->records[difference->section][difference->change - TW_CHANGE_V4]++;
    } else if (list->page->size < list->stop) {
        draw_row(list, difference);
    } else {
        list->left_out++;
    }
}

static void explain_rows(tw_buffer *page, const listing *list)
{
    html(page, "<dl class='terms'>");
    for (size_t i = 0; i < TW_CHANGE_V4; i++) {
        if (list->has_kind[i]) {
            html_term(page, KINDS[i].name, KINDS[i].meaning);
        }
    }
    if (list->has_distance) {
        html_term(page, "distance",
                  "How far apart two arrays are: the root of their summed squared differences. 0 is the same values.");
        html_term(
            page, "cosine",
            "How alike their patterns are, whatever their strength: 1 is the same, 0 unrelated, and −1 opposite.");
    }
    html(page, "</dl>\n");
}

static void draw_record_counts(tw_buffer *page, const listing *list)
{
    static const tw_bank_change columns[RECORD_CHANGES] = {TW_CHANGE_TENSOR, TW_CHANGE_RECORD, TW_CHANGE_V4,
                                                           TW_CHANGE_SCRAMBLED};
    html_table(page, "Records that differ|>Tensor values|>Other contents|>Only in v4|>Scrambled words");
    for (size_t section = 0; section < TW_SECTIONS; section++) {
        const size_t *counts = list->records[section];
        html(page, "<tr><th>section %zu", section);
        if (counts[TW_CHANGE_TENSOR - TW_CHANGE_V4] + counts[TW_CHANGE_RECORD - TW_CHANGE_V4] > 0) {
            view_differs_sign(page);
        }
        html(page, "</th>");
        for (size_t i = 0; i < RECORD_CHANGES; i++) {
            html(page, "<td class='n'>%s</td>", phrase_count(counts[columns[i] - TW_CHANGE_V4]).text);
        }
        html(page, "</tr>\n");
    }
    html_table_end(page);
    html(page,
         "<p class='note'>v4 is a word of a tensor that does not affect its values. The scrambled words stand where "
         "a readable record has its name and child count.</p>");
}

void view_differences(tw_buffer *page, const source_list *two_banks)
{
    const tw_bank *a = two_banks->items[0]->bank;
    const tw_bank *b = two_banks->items[1]->bank;
    const char *verdict = tw_bank_same_backbone(a, b)
                              ? "They share a backbone: every 16-bit weight of sections 0 to 2 is the same."
                              : "They share no backbone (the weights of sections 0 to 2), so a voice cannot be copied "
                                "from one to the other.";
    html(page, "<p class='verdict'>%s</p>", verdict);
    listing list = {.page = page, .banks = two_banks, .stop = page->size + ROOM_FOR_A_LIST};
    tw_bank_diff(a, b, take_difference, &list);
    if (list.listed > 0) {
        html_table_end(page);
        explain_rows(page, &list);
    }
    html_left_out(page, list.left_out, "difference");
    static const size_t none[TW_SECTIONS][RECORD_CHANGES] = {{0}};
    if (memcmp(list.records, none, sizeof none) != 0) {
        draw_record_counts(page, &list);
    } else if (list.listed == 0) {
        html(page, "<p class='verdict'>The banks are the same.</p>");
    }
}
