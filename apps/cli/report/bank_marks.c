#include "cli/report/bank_marks.h"

#include "bank/bank.h"
#include "cli/report/bank_text.h"

static void colour_as_voice(span_node *node)
{
    node->kind = node->kind == SPAN_WEIGHTS ? SPAN_VOICE : node->kind;
    for (span_node *part = node->first; part != NULL; part = part->next) {
        colour_as_voice(part);
    }
}

static void mark_as_voice(report_source *source, size_t section, size_t index, const char *name)
{
    const tw_bank_record *record = tw_bank_record_at(source->bank, section, index);
    span_node *node = span_tree_find(&source->spans, record->offset, "record");
    const char *kept = span_tree_keep_text(&source->spans, phrase_of("record %zu: %s", index, name).text);
    if (node != NULL && kept != NULL) {
        node->name = kept;
        node->kind = SPAN_VOICE;
        colour_as_voice(node);
    }
    const tw_bytes floats = tw_record_floats(record);
    span_tree_mark(&source->spans, MARK_VOICE, (uint64_t)(floats.data - source->file.data), floats.size, NULL, NULL);
}

void bank_mark_voice(report_source *source)
{
    const tw_voice *voice = &source->bank->voice;
    bool has_scalars = false;
    for (size_t i = 0; i < voice->count; i++) {
        const tw_voice_array *array = &voice->arrays[i].view;
        mark_as_voice(source, array->section, array->record, phrase_blob(array->name).text);
        has_scalars = has_scalars || voice->arrays[i].has_scalar;
    }
    if (has_scalars) {
        const tw_section *section = &source->bank->sections[TW_TREE_SECTION];
        mark_as_voice(source, TW_TREE_SECTION, tw_section_child(section, tw_bank_style_table(source->bank), 1),
                      "scalars");
    }
}

static void annotate(report_source *source, uint64_t offset, const char *term_name, phrase note)
{
    span_node *node = note.text[0] != '\0' ? span_tree_find(&source->spans, offset, term_name) : NULL;
    if (node != NULL) {
        node->note = span_tree_keep_text(&source->spans, note.text);
    }
}

void bank_annotate(report_source *source)
{
    const tw_bank *bank = source->bank;
    for (size_t i = 0; i < bank->property_count && i < SPAN_MOST_KEPT; i++) {
        if (bank->properties[i].is_text) {
            annotate(source, bank->properties[i].offset, "text property", phrase_blob(bank->properties[i].value));
        }
    }
    for (size_t i = 0; i < bank->setting_count; i++) {
        annotate(source, bank->settings[i].offset, "setting", bank_setting_values(&bank->settings[i]));
    }
    for (const tw_section *section = bank->sections; section < bank->sections + TW_SECTIONS; section++) {
        if (section->property != NULL) {
            annotate(
                source, section->property->offset, "section",
                phrase_of("%s, %s", section->view.role, phrase_counted(section->view.record_count, "record").text));
        }
        for (size_t i = 0; i < section->view.record_count && i < SPAN_MOST_KEPT; i++) {
            const tw_bank_record *record = &section->records[i].view;
            annotate(source, record->offset, "record", bank_record_contents(record));
        }
    }
}

/// Where the two have one length, only the fields that really differ are marked.
static void mark_blobs(report_source *const *both, unsigned mark, tw_blob a, tw_blob b)
{
    const tw_blob blobs[] = {a, b};
    for (size_t side = 0; side < 2; side++) {
        const uint8_t *file = both[side]->file.data;
        if (blobs[side].data != NULL) {
            // An empty value has no span of its own, so the byte before it, in its length, stands in.
            const size_t empty = blobs[side].size == 0;
            span_tree_mark(&both[side]->spans, mark, (uint64_t)(blobs[side].data - file) - empty,
                           blobs[side].size + empty, file, a.size == b.size && !empty ? blobs[!side].data : NULL);
        }
    }
}

/// From `skipped` bytes into the record, to its end or for `most` bytes.
static tw_blob record_bytes(const tw_bank_record *record, size_t skipped, size_t most)
{
    if (record == NULL) {
        return (tw_blob){0};
    }
    const tw_bytes whole = {record->payload.data - TW_RECORD_HEADER_SIZE, TW_RECORD_HEADER_SIZE + record->payload.size};
    return tw_blob_of(tw_bytes_slice(whole, skipped, most));
}

static void mark_records(report_source *const *both, const tw_bank_difference *difference)
{
    enum { AT_SCRAMBLED = 4, SCRAMBLED_SIZE = 12, AT_PAYLOAD_SIZE = 16 };
    const tw_bank_record *a = difference->record_a;
    const tw_bank_record *b = difference->record_b;
    const bool incidental = difference->change == TW_CHANGE_V4 || difference->change == TW_CHANGE_SCRAMBLED;
    size_t skipped = a != NULL && b != NULL && a->name[0] == '\0' ? AT_PAYLOAD_SIZE : 0;
    size_t most = SIZE_MAX;
    if (difference->change == TW_CHANGE_SCRAMBLED) {
        skipped = AT_SCRAMBLED;
        most = SCRAMBLED_SIZE;
    }
    mark_blobs(both, incidental ? MARK_INCIDENTAL : MARK_DIFFERS, record_bytes(a, skipped, most),
               record_bytes(b, skipped, most));
}

static void mark_arrays(report_source *const *both, const tw_bank_difference *difference)
{
    const tw_voice_array *views[] = {difference->array_a, difference->array_b};
    tw_blob values[2] = {{0}};
    tw_blob scalars[2] = {{0}};
    for (size_t side = 0; side < 2; side++) {
        const tw_array *array = (const tw_array *)views[side]; // The view is its first member.
        if (array != NULL) {
            values[side] = (tw_blob){both[side]->file.data + array->offset, array->view.count * sizeof(float)};
        }
        if (array != NULL && array->has_scalar) {
            scalars[side] = (tw_blob){both[side]->file.data + array->scalar_offset, sizeof(float)};
        }
    }
    mark_blobs(both, MARK_DIFFERS, values[0], values[1]);
    mark_blobs(both, MARK_DIFFERS, scalars[0], scalars[1]);
}

static tw_blob setting_start(const report_source *source, const tw_bank_setting *setting)
{
    return setting != NULL ? (tw_blob){source->file.data + setting->offset, 1} : (tw_blob){0};
}

static void mark_difference(void *context, const tw_bank_difference *difference)
{
    report_source *const *both = context;
    if (difference->change >= TW_CHANGE_V4) {
        mark_records(both, difference);
    } else if (difference->change == TW_CHANGE_VOICE) {
        mark_arrays(both, difference);
    } else if (difference->change == TW_CHANGE_SETTING) {
        mark_blobs(both, MARK_DIFFERS, setting_start(both[0], difference->setting_a), (tw_blob){0});
        mark_blobs(both, MARK_DIFFERS, (tw_blob){0}, setting_start(both[1], difference->setting_b));
    } else {
        mark_blobs(both, MARK_DIFFERS, difference->a, difference->b);
    }
}

static tw_blob style_names(const tw_bank *bank)
{
    const tw_bank_record *table = tw_bank_record_at(bank, TW_TREE_SECTION, tw_bank_style_table(bank));
    return table != NULL ? table->payload : (tw_blob){0};
}

static tw_blob index_of(const tw_bank *bank)
{
    const bool found = bank->block_count > 0 && bank->blocks[0].kind == TW_BLOCK_INDEX;
    return found ? (tw_blob){bank->file.data + bank->blocks[0].offset, bank->blocks[0].size} : (tw_blob){0};
}

/// The comparison goes by meaning, but on a map a box without a mark reads as the same bytes.
static void mark_framing(report_source *const *both)
{
    const tw_bank *a = both[0]->bank;
    const tw_bank *b = both[1]->bank;
    mark_blobs(both, MARK_INCIDENTAL, (tw_blob){a->file.data, TW_BANK_HEADER_SIZE},
               (tw_blob){b->file.data, TW_BANK_HEADER_SIZE});
    mark_blobs(both, MARK_INCIDENTAL, index_of(a), index_of(b));
    for (size_t i = 0; i < TW_SECTIONS; i++) {
        if (a->sections[i].property != NULL && b->sections[i].property != NULL) {
            mark_blobs(both, MARK_INCIDENTAL, a->sections[i].property->key, b->sections[i].property->key);
        }
    }
}

void bank_mark_differences(report_source *a, report_source *b)
{
    report_source *both[] = {a, b};
    tw_bank_diff(a->bank, b->bank, mark_difference, both);
    // The comparison matches styles by name, and so never reports the table of their names.
    mark_blobs(both, MARK_DIFFERS, style_names(a->bank), style_names(b->bank));
    mark_framing(both);
}
