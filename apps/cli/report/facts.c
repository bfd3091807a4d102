#include "cli/report/facts.h"

static void draw_list(tw_buffer *page, const fact_sheet *sheet)
{
    html(page, "<dl class='facts'>");
    for (size_t row = 0; row < MOST_FACTS; row++) {
        if (sheet->facts[row].value.text[0] != '\0') {
            html(page, "<div><dt>%s</dt><dd>%s</dd></div>\n", sheet->facts[row].name, sheet->facts[row].value.text);
        }
    }
    html(page, "</dl>\n");
}

static void draw_row(tw_buffer *page, const fact_sheet *sheets, size_t count, size_t row, bool mark_differences)
{
    bool known = false;
    bool differs = false;
    for (size_t i = 0; i < count; i++) {
        known = known || sheets[i].facts[row].value.text[0] != '\0';
        differs = differs || strcmp(sheets[i].facts[row].value.text, sheets[0].facts[row].value.text) != 0;
    }
    if (known) {
        html(page, "<tr><th>%s", sheets[0].facts[row].name);
        if (differs && mark_differences) {
            view_differs_sign(page);
        }
        html(page, "</th>");
        for (size_t i = 0; i < count; i++) {
            const char *value = sheets[i].facts[row].value.text;
            html(page, "<td>%s</td>", value[0] != '\0' ? value : "–");
        }
        html(page, "</tr>\n");
    }
}

void facts_draw(tw_buffer *page, const source_list *sources, fact_sheet (*sheet_of)(const report_source *))
{
    fact_sheet sheets[REPORT_MOST_MODELS] = {0};
    for (size_t i = 0; i < sources->count; i++) {
        sheets[i] = sheet_of(sources->items[i]);
    }
    if (sources->count == 1) {
        view_source_heading(page, sources->items[0]); // The other files on this page failed to open.
        draw_list(page, &sheets[0]);
        return;
    }
    html(page, "<div class='scroll'><table class='compared'><thead><tr><td></td>");
    for (size_t i = 0; i < sources->count; i++) {
        html(page, "<th>%s</th>", sources->items[i]->label.text);
    }
    html(page, "</tr></thead><tbody>\n");
    for (size_t row = 0; row < MOST_FACTS; row++) {
        // Two models differ in nearly every row, so marks would tell nothing.
        draw_row(page, sheets, sources->count, row, sources->items[0]->options.is_bank);
    }
    html_table_end(page);
}
