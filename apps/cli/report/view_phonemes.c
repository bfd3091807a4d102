// A bank's phoneme tables, by class.
#include "base/numbers.h"
#include "cli/report/views.h"

enum { MOST_SYMBOLS = 512 };

static bool same(tw_blob a, tw_blob b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static void draw_class(tw_buffer *page, const tw_bank_dictionary *dictionary, size_t count, size_t first)
{
    const tw_blob *classes = dictionary->tables[TW_TABLE_CLASSES];
    html(page, "<div><dt>%s</dt><dd>", phrase_blob(classes[first]).text);
    for (size_t i = first; i < count; i++) {
        if (same(classes[i], classes[first])) {
            const bool renamed =
                !same(dictionary->tables[TW_TABLE_SYMBOLS][i], dictionary->tables[TW_TABLE_SHARED_NAMES][i]);
            html(page, "<span><b>%s</b>%s</span>", phrase_blob(dictionary->tables[TW_TABLE_SYMBOLS][i]).text,
                 renamed ? phrase_blob(dictionary->tables[TW_TABLE_SHARED_NAMES][i]).text : "");
        }
    }
    html(page, "</dd></div>\n");
}

/// How many symbols fit in `room`, if each had a class to itself and every byte had to be escaped.
static size_t symbols_that_fit(const tw_bank_dictionary *dictionary, size_t room)
{
    enum { MARKUP = 50, WORST_ESCAPE = 5 };
    size_t count = 0;
    for (size_t used = 0; count < tw_min(dictionary->lengths[TW_TABLE_SYMBOLS], MOST_SYMBOLS) && used < room; count++) {
        used += MARKUP;
        for (size_t table = 0; table < 3; table++) {
            used += WORST_ESCAPE * tw_min(dictionary->tables[table][count].size, sizeof(phrase));
        }
    }
    return count;
}

static void draw_dictionary(tw_buffer *page, const tw_bank_dictionary *dictionary, bool open, size_t room)
{
    const size_t count = symbols_that_fit(dictionary, room);
    html(page, "<details class='phonemes'%s><summary>%s <small>%s</small></summary><dl>", open ? " open" : "",
         phrase_blob(dictionary->name).text, phrase_counted(dictionary->lengths[TW_TABLE_SYMBOLS], "symbol").text);
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (!same(dictionary->tables[TW_TABLE_CLASSES][first], dictionary->tables[TW_TABLE_CLASSES][i])) {
            first++;
        }
        if (first == i) {
            draw_class(page, dictionary, count, first);
        }
    }
    html(page, "</dl>");
    html_left_out(page, dictionary->lengths[TW_TABLE_SYMBOLS] - count, "symbol");
    html(page, "</details>\n");
}

void view_phonemes(tw_buffer *page, const source_list *neural_banks)
{
    for (size_t side = 0; side < neural_banks->count; side++) {
        const tw_bank *bank = neural_banks->items[side]->bank;
        const size_t stop = page->size + ROOM_FOR_A_LIST / neural_banks->count;
        view_source_heading(page, neural_banks->items[side]);
        size_t drawn = 0;
        size_t count = 0;
        for (const tw_bank_dictionary *table = NULL; (table = tw_bank_dictionary_at(bank, count)) != NULL; count++) {
            if (page->size < stop) {
                draw_dictionary(page, table, drawn++ == 0 && neural_banks->count == 1, stop - page->size);
            }
        }
        html(page, "<p class='note'>%s</p>", drawn == 0 ? "This bank has no phoneme tables." : "");
        html_left_out(page, count - drawn, "table");
    }
}
