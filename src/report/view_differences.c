// How two banks differ, in words. The maps have the same as marks.
#include "bank/bank.h"
#include "report/bank_text.h"
#include "report/views.h"

#include <math.h>

enum { RECORD_CHANGES = TW_CHANGE_SCRAMBLED - TW_CHANGE_V4 + 1 };

typedef struct listing {
    tw_buffer *page;
    const source_list *banks;
    size_t stop, listed, left_out;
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
    return value.data != NULL ? bank_value_text(value) : phrase_of("–");
}

static void draw_row(listing *list, const tw_bank_difference *difference)
{
    static const char *const kinds[] = {"property", "setting", "voice", "phonemes", "section"};
    tw_buffer *page = list->page;
    if (list->listed++ == 0) {
        html(page,
             "<div class='scroll'><table class='compared'><thead><tr><th>What</th><th>%s</th><th>%s</th></tr>"
             "</thead><tbody>\n",
             list->banks->items[0]->label.text, list->banks->items[1]->label.text);
    }
    phrase name = glossary_value(glossary_find("key", SPAN_TEXT), SPAN_TEXT, tw_bytes_of(difference->name));
    if (difference->change == TW_CHANGE_SECTION) {
        name = phrase_count(difference->section);
    }
    html(page, "<tr><th><small>%s</small> %s</th>", kinds[difference->change], name.text);
    const phrase sides[] = {describe_side(difference, 0), describe_side(difference, 1)};
    if (isnan(difference->distance)) {
        html(page, "<td>%s</td><td>%s <small>%s</small></td></tr>\n", sides[0].text, sides[1].text,
             strcmp(sides[0].text, sides[1].text) == 0 ? "with other contents" : "");
    } else {
        html(page, "<td colspan='2'>distance %s, cosine %s</td></tr>\n",
             phrase_number(difference->distance, 3, "").text, phrase_number(difference->cosine, 3, "").text);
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

static void draw_record_counts(tw_buffer *page, const listing *list)
{
    static const tw_bank_change columns[RECORD_CHANGES] = {TW_CHANGE_TENSOR, TW_CHANGE_RECORD, TW_CHANGE_V4,
                                                           TW_CHANGE_SCRAMBLED};
    html_table(page, "Records that differ|>Tensor values|>Other contents|>Only in v4|>Scrambled words");
    for (size_t section = 0; section < TW_SECTIONS; section++) {
        html(page, "<tr><th>section %zu</th>", section);
        for (size_t i = 0; i < RECORD_CHANGES; i++) {
            html(page, "<td class='n'>%s</td>", phrase_count(list->records[section][columns[i] - TW_CHANGE_V4]).text);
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
                              : "They share no backbone, so a voice cannot be copied from one to the other.";
    html(page, "<p class='verdict'>%s</p>", verdict);
    listing list = {.page = page, .banks = two_banks, .stop = page->size + ROOM_FOR_A_LIST};
    tw_bank_diff(a, b, take_difference, &list);
    if (list.listed > 0) {
        html_table_end(page);
    }
    html_left_out(page, list.left_out, "difference");
    static const size_t none[TW_SECTIONS][RECORD_CHANGES] = {{0}};
    if (memcmp(list.records, none, sizeof none) != 0) {
        draw_record_counts(page, &list);
    } else if (list.listed == 0) {
        html(page, "<p class='verdict'>The banks are the same.</p>");
    }
}
