// Where a bank's bytes go.
#include "base/numbers.h"
#include "cli/report/views.h"

typedef struct budget_row {
    phrase name;
    span_kind kind;
    uint64_t bytes;
} budget_row;

typedef struct byte_budget {
    budget_row rows[16];
    size_t count;
} byte_budget;

static void spend(byte_budget *budget, phrase name, span_kind kind, uint64_t bytes)
{
    size_t row = 0;
    while (row < budget->count && strcmp(budget->rows[row].name.text, name.text) != 0) {
        row++;
    }
    if (row == budget->count && row < TW_COUNT_OF(budget->rows)) {
        budget->rows[budget->count++] = (budget_row){name, kind, 0};
    }
    budget->rows[tw_min(row, budget->count - 1)].bytes += bytes;
}

static void spend_on_parts(byte_budget *budget, const span_node *parent)
{
    for (const span_node *part = parent->first; part != NULL; part = part->next) {
        if (part->run_count > 0 && part->first != NULL) {
            spend_on_parts(budget, part);
        } else {
            phrase name = phrase_string(part->term->plural != NULL ? part->term->plural : part->name);
            if (part->term->plural == NULL && part->note != NULL) {
                name = phrase_of("%s (%.*s)", part->name, (int)strcspn(part->note, ","), part->note);
            }
            spend(budget, name, part->kind, part->size);
        }
    }
}

static byte_budget budget_by_content(const tw_bank *bank)
{
    uint64_t integers = 0;
    uint64_t scales = 0;
    uint64_t floats = 0;
    uint64_t headers = 0;
    for (size_t section = 0; section < TW_SECTIONS; section++) {
        const tw_bank_record *record = NULL;
        for (size_t i = 0; (record = tw_bank_record_at(bank, section, i)) != NULL; i++) {
            headers += TW_RECORD_HEADER_SIZE;
            *(record->kind == TW_RECORD_QUANTISED ? &integers : &floats) += record->values.size;
            scales += record->scales.size;
        }
    }
    uint64_t voice = 0;
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(tw_bank_voice(bank), i)) != NULL; i++) {
        voice += (array->count + (array->scalar_offset > 0)) * sizeof(float);
    }
    const uint64_t rest = tw_bank_get_info(bank)->file.size - integers - scales - floats - headers;
    voice = voice < floats ? voice : floats;
    return (byte_budget){{{{"16-bit weights"}, SPAN_WEIGHTS, integers},
                          {{"their scales"}, SPAN_WEIGHTS, scales},
                          {{"shared floats"}, SPAN_WEIGHTS, floats - voice},
                          {{"per-voice floats"}, SPAN_VOICE, voice},
                          {{"record headers"}, SPAN_STRUCTURE, headers},
                          {{"everything else"}, SPAN_TEXT, rest}},
                         6};
}

static void draw_budget(tw_buffer *page, const char *heading, const byte_budget *budget, uint64_t file_size)
{
    uint64_t total = 0;
    html_table(page, phrase_of("%s|>Bytes|>Share|", heading).text);
    for (const budget_row *row = budget->rows; row < budget->rows + budget->count; row++) {
        html(page,
             "<tr><th>%s</th><td class='n'>%s</td><td class='n'>%s</td><td class='share'><svg aria-hidden='true'>"
             "<rect class='k%zu' height='100%%' rx='2' width='%.2f%%'/></svg></td></tr>\n",
             row->name.text, phrase_count(row->bytes).text, phrase_share(row->bytes, file_size).text, (size_t)row->kind,
             100 * (double)row->bytes / (double)file_size);
        total += row->bytes;
    }
    html(page, "<tr class='total'><th>total</th><td class='n'>%s</td><td class='n'>%s</td><td></td></tr>",
         phrase_count(total).text, phrase_share(total, file_size).text);
    html_table_end(page);
}

void view_budget(tw_buffer *page, const source_list *banks)
{
    for (size_t i = 0; i < banks->count; i++) {
        const report_source *source = banks->items[i];
        view_source_heading(page, source);
        html(page, "<div class='pair'>");
        byte_budget budget = {0};
        spend_on_parts(&budget, source->spans.root);
        draw_budget(page, "By part", &budget, source->file.size);
        if (!tw_bank_get_info(source->bank)->parametric) {
            budget = budget_by_content(source->bank);
            draw_budget(page, "By content", &budget, source->file.size);
        }
        html(page, "</div>\n");
    }
}
