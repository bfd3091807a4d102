// How often a bank's weights clip, as a table.
#include "base/numbers.h"
#include "cli/report/views.h"

static void draw_clipping_row(tw_buffer *page, const char *name, const char *style, const report_clipping *counts)
{
    const uint64_t numbers[] = {counts->tensors, counts->rows, counts->elements, counts->at_minus_32768,
                                counts->at_plus_32767};
    html(page, "<tr class='%s'><th>%s</th>", style, name);
    for (size_t i = 0; i < TW_COUNT_OF(numbers); i++) {
        html(page, "<td class='n'>%s</td>", phrase_count(numbers[i]).text);
    }
    for (size_t reading = 0; reading < 2; reading++) {
        const uint64_t *rows = counts->rows_reaching[reading];
        html(page, "<td class='n'><b>%s</b> <small>%s · %s</small></td>", phrase_share(rows[0], counts->rows).text,
             phrase_share(rows[1], counts->rows).text, phrase_share(rows[2], counts->rows).text);
    }
    html(page, "</tr>\n");
}

void view_clipping(tw_buffer *page, const source_list *neural_banks)
{
    for (size_t i = 0; i < neural_banks->count; i++) {
        const report_source *source = neural_banks->items[i];
        view_source_heading(page, source);
        html_table(page, "Section|>Tensors|>Rows|>Values|>At −32768|>At 32767|>Rows at full scale, by columns|"
                         ">The same, by rows");
        for (size_t number = 0; number < TW_SECTIONS; number++) {
            draw_clipping_row(page, phrase_of("%zu %s", number, tw_bank_section_at(source->bank, number)->role).text,
                              "", &source->clipping[number]);
        }
        draw_clipping_row(page, "all", "total", &source->clipping[TW_SECTIONS]);
        html_table_end(page);
    }
    html(page, "<p class='note'>The small figures are the rows that reach 30000 and 16384. Descriptions of the format "
               "disagree on whether the integers are stored column after column or row after row, so both readings are "
               "counted.</p>");
}
