// The layout of as much of a bank as was parsed.
#include "bank/parser.h"

#include <stdio.h>

static void report_record(tw_spans *spans, size_t parent, const tw_bank_record *record, size_t index)
{
    static const tw_field readable[] = {{"marker", 4}, {"name", 8}, {"child_count", 4}, {"payload_size", 4}, {NULL, 0}};
    static const tw_field scrambled[] = {{"marker", 4}, {"scrambled", 12}, {"payload_size", 4}, {NULL, 0}};
    const bool named = record->name[0] != '\0';
    char name[48];
    snprintf(name, sizeof name, "record %zu%s%s", index, named ? " " : "", record->name);
    const size_t span = tw_spans_add(spans, parent, name, record->offset, TW_RECORD_HEADER_SIZE + record->payload.size);
    tw_spans_add_record(spans, span, "header", record->offset, named ? readable : scrambled);

    const uint64_t start = record->offset + TW_RECORD_HEADER_SIZE;
    if (record->kind == TW_RECORD_QUANTISED) {
        const tw_field fields[] = {{"bits", 4},
                                   {"v4", 4},
                                   {"encoding", 4},
                                   {"scale_count", 4},
                                   {"scales", tw_record_scales(record).size},
                                   {"rows", 4},
                                   {"columns", 4},
                                   {"integers", tw_record_integers(record).size},
                                   {NULL, 0}};
        tw_spans_add_record(spans, span, "payload", start, fields);
    } else if (record->kind != TW_RECORD_OTHER) {
        const size_t size = tw_record_floats(record).size;
        const tw_field fields[] = {{"shape", record->payload.size - size}, {"floats", size}, {NULL, 0}};
        tw_spans_add_record(spans, span, "payload", start, fields);
    } else {
        tw_spans_add(spans, span, "payload", start, record->payload.size);
    }
}

static void report_section(tw_spans *spans, size_t parent, const tw_section *section)
{
    const tw_bank_section *view = &section->view;
    tw_spans_add_record(spans, parent, "header", view->offset,
                        (const tw_field[]){{"magic", 4}, {"form", 4}, {NULL, 0}});
    uint64_t end = view->offset + TW_SECTION_HEADER_SIZE;
    for (size_t i = 0; i < view->record_count; i++) {
        report_record(spans, parent, &section->records[i].view, i);
        end += TW_RECORD_HEADER_SIZE + section->records[i].view.payload.size;
    }
    tw_spans_add(spans, parent, "unparsed", end, view->offset + view->value.size - end);
}

static void report_settings(tw_spans *spans, size_t parent, const tw_bank *bank, uint64_t start, uint64_t end)
{
    if (bank->setting_count == 0) {
        return;
    }
    tw_spans_add_record(spans, parent, "header", start, (const tw_field[]){{"magic", 4}, {"count", 4}, {NULL, 0}});
    for (size_t i = 0; i < bank->setting_count; i++) {
        const tw_bank_setting *setting = &bank->settings[i];
        char name[80];
        snprintf(name, sizeof name, "setting: %.*s", TW_BLOB_ARGUMENTS(setting->name));
        tw_spans_add(spans, parent, name, setting->offset,
                     (i + 1 < bank->setting_count ? setting[1].offset : bank->settings_end) - setting->offset);
    }
    tw_spans_add(spans, parent, "unparsed", bank->settings_end, end - bank->settings_end);
}

static void report_property(tw_spans *spans, const tw_bank *bank, const tw_bank_property *property)
{
    const bool is_blob = !property->superseded && tw_blob_is(property->key, TW_SETTINGS_KEY);
    const tw_section *section = NULL;
    char name[80];
    snprintf(name, sizeof name, "%s", is_blob ? "configuration" : "opaque property");
    if (property->is_text) {
        snprintf(name, sizeof name, "text property: %.*s", TW_BLOB_ARGUMENTS(property->key));
    }
    for (size_t i = 0; i < TW_SECTIONS; i++) {
        if (bank->sections[i].property == property) {
            section = &bank->sections[i];
            snprintf(name, sizeof name, "section %zu", i);
        }
    }
    const size_t span = tw_spans_add(spans, TW_WHOLE_FILE, name, property->offset, property->size);
    const tw_field framing[] = {{"size", 4},       {"kind", 2}, {"key_size", 2}, {"key", property->key.size},
                                {"value_size", 4}, {NULL, 0}};
    tw_spans_add_record(spans, span, "header", property->offset, framing);
    const uint64_t start = (uint64_t)(property->value.data - bank->file.data);
    const uint64_t end = start + property->value.size;
    const size_t value = tw_spans_add(spans, span, "value", start, property->value.size);
    if (section != NULL) {
        report_section(spans, value, section);
    } else if (is_blob) {
        report_settings(spans, value, bank, start, end);
    }
    tw_spans_add(spans, span, "closing_size", end, 4);
}

void tw_bank_report_spans(const tw_bank *bank, tw_spans *spans)
{
    tw_spans_add(spans, TW_WHOLE_FILE, "file", 0, bank->file.size);
    tw_spans_add_record(spans, TW_WHOLE_FILE, "header", 0,
                        (const tw_field[]){{"magic", 4}, {"version", 4}, {"file_size", 8}, {NULL, 0}});
    size_t end = TW_BANK_HEADER_SIZE;
    for (size_t i = 0; i < bank->block_count; end += bank->blocks[i++].size) {
        const tw_bank_block *block = &bank->blocks[i];
        const bool is_index = block->kind == TW_BLOCK_INDEX || block->kind == TW_BLOCK_FURTHER_INDEX;
        if (block->property != NULL) {
            report_property(spans, bank, block->property);
        } else if (is_index && block->size >= TW_INDEX_FRAMING) {
            const tw_field fields[] = {{"size", 4}, {"kind", 2},         {"entries", block->size - TW_INDEX_FRAMING},
                                       {"link", 8}, {"closing_size", 4}, {NULL, 0}};
            tw_spans_add_record(spans, TW_WHOLE_FILE, "index", block->offset, fields);
        } else {
            tw_spans_add(spans, TW_WHOLE_FILE, is_index ? "index" : "other block", block->offset, block->size);
        }
    }
    if (bank->cut_property != NULL) {
        report_property(spans, bank, bank->cut_property);
    } else {
        tw_spans_add(spans, TW_WHOLE_FILE, "unparsed", end, bank->file.size); // Trimmed to what is left, if any.
    }
    spans->needed_size = bank->file.size >= TW_BANK_HEADER_SIZE ? tw_bytes_u64(bank->file, 8) : 0; // Its file_size.
    tw_spans_finish(spans);
}
