// The readable section of a bank: its tree of records, and the blocks of its network.
#include "base/numbers.h"
#include "cli/report/bank_text.h"
#include "cli/report/flow.h"
#include "cli/report/views.h"

static const tw_bank_record *record_at(const tw_bank *bank, size_t index)
{
    return tw_bank_record_at(bank, TW_TREE_SECTION, index);
}

static const tw_bank_section *readable_section(tw_buffer *page, const report_source *source)
{
    const tw_bank_section *section = tw_bank_section_at(source->bank, TW_TREE_SECTION);
    view_source_heading(page, source);
    if (!section->has_tree) {
        html(page, "<p class='note'>Section 2 of this bank is not readable.</p>");
    }
    return section->has_tree ? section : NULL;
}

static uint64_t subtree_bytes(const tw_bank *bank, const tw_bank_record *record)
{
    const tw_bank_record *last = record_at(bank, record->end - 1);
    return last->offset + TW_RECORD_HEADER_SIZE + last->payload.size - record->offset;
}

static bool is_convolution(const tw_bank_record *record)
{
    return bank_record_is(record, "modl1") && record->field_count > 0;
}

static bool has_widths(const tw_bank_record *record, const char *prefix)
{
    return bank_record_is(record, prefix) && record->field_count > 0;
}

static phrase describe(const tw_bank *bank, size_t index)
{
    const tw_bank_record *record = record_at(bank, index);
    const double *field = record->fields;
    if (is_convolution(record)) {
        return phrase_of("kernel %.0f, stride %.0f, padding %.0f, dilation %.0f, groups %.0f", field[0], field[1],
                         field[2], field[3], field[4]);
    }
    if (has_widths(record, "_ncw") || has_widths(record, "_gnc")) {
        return phrase_of("input %.0f, hidden %.0f, condition %.0f", field[0], field[1], field[2]);
    }
    phrase text = bank_record_contents(record);
    const tw_bank_dictionary *dictionary = NULL;
    for (size_t i = 0; (dictionary = tw_bank_dictionary_at(bank, i)) != NULL; i++) {
        phrase_append(&text, ": ", dictionary->record == index ? phrase_blob(dictionary->name).text : "");
    }
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(tw_bank_voice(bank), i)) != NULL; i++) {
        if (array->section == TW_TREE_SECTION && array->record == index) {
            phrase_append(&text, ": ", phrase_blob(array->name).text);
        }
    }
    return text;
}

/// Returns the index after the last record that there was room for.
static size_t draw_subtree(tw_buffer *page, const report_source *source, size_t index, size_t stop)
{
    const tw_bank_record *record = record_at(source->bank, index);
    const bool branches = record->child_count > 0;
    if (branches) {
        html(page, "<details%s><summary>", record->depth < 2 ? " open" : "");
    } else {
        html(page, "<p>");
    }
    html(page, "<a href='#%s' data-at='%zu' data-size='%zu'>%zu</a><code>%s</code><span>%s</span><small>%s</small>",
         view_map_id(source).text, (size_t)record->offset, TW_RECORD_HEADER_SIZE + record->payload.size, index,
         record->name, describe(source->bank, index).text, phrase_size(subtree_bytes(source->bank, record)).text);
    if (!branches) {
        html(page, "</p>\n");
        return index + 1;
    }
    html(page, "</summary>\n");
    size_t next = index + 1;
    while (next < record->end && page->size < stop) {
        next = draw_subtree(page, source, next, stop);
    }
    html(page, "</details>");
    return next;
}

void view_tree(tw_buffer *page, const source_list *neural_banks)
{
    for (size_t i = 0; i < neural_banks->count; i++) {
        const tw_bank_section *section = readable_section(page, neural_banks->items[i]);
        if (section != NULL) {
            html(page, "<div class='tree'>");
            const size_t drawn =
                draw_subtree(page, neural_banks->items[i], 0, page->size + ROOM_FOR_TREES / neural_banks->count);
            html(page, "</div>\n");
            html_left_out(page, section->record_count - drawn, "record");
        }
    }
}

/// A sub-block's first child is its gated convolution.
static size_t dilation_of(const tw_bank *bank, size_t sub_block)
{
    const tw_bank_record *record = record_at(bank, sub_block)->child_count > 0 ? record_at(bank, sub_block + 1) : NULL;
    return record != NULL && is_convolution(record) && record->fields[3] >= 1 ? (size_t)record->fields[3] : 1;
}

static void draw_block(tw_buffer *page, const tw_bank *bank, size_t index, size_t number)
{
    flow_stage stage = {0};
    uint64_t weights = 0;
    for (size_t i = index + 1; i < record_at(bank, index)->end; i++) {
        const tw_bank_record *record = record_at(bank, i);
        weights += (uint64_t)record->rows * record->columns;
        if (bank_record_is(record, "_gnc")) {
            stage.dilations[tw_min(stage.layer_count++, FLOW_MOST_LAYERS - 1)] = dilation_of(bank, i);
        }
    }
    stage.title = phrase_of("Block %zu: %s", number, phrase_counted(stage.layer_count, "gated layer").text);
    stage.detail =
        phrase_of("%s · %s · record %zu", describe(bank, index).text, phrase_counted(weights, "weight").text, index);
    flow_draw(page, &stage);
}

void view_blocks(tw_buffer *page, const source_list *neural_banks)
{
    for (size_t i = 0; i < neural_banks->count; i++) {
        const tw_bank_section *section = readable_section(page, neural_banks->items[i]);
        if (section == NULL) {
            continue;
        }
        const size_t stop = page->size + ROOM_FOR_A_LIST / neural_banks->count;
        size_t drawn = 0;
        size_t left_out = 0;
        html(page, "<ol class='flow blocks'>\n");
        for (size_t index = 0; index < section->record_count; index++) {
            if (!bank_record_is(record_at(neural_banks->items[i]->bank, index), "_ncw")) {
                continue;
            }
            if (page->size < stop) {
                draw_block(page, neural_banks->items[i]->bank, index, ++drawn);
            } else {
                left_out++;
            }
        }
        flow_end(page);
        html(page, "<p class='note'>%s</p>", drawn == 0 ? "This section has no blocks." : "");
        html_left_out(page, left_out, "block");
    }
}
