#include "cli/report/bank_marks.h"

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
    const tw_blob floats = record->values;
    span_tree_mark(&source->spans, MARK_VOICE, (uint64_t)(floats.data - source->file.data), floats.size, NULL, NULL);
}

/// The table of the styles' names is the second child of the tree's root. Returns 0 if there is none.
static size_t style_table(const tw_bank *bank)
{
    const tw_bank_section *tree = tw_bank_section_at(bank, TW_TREE_SECTION);
    if (tree == NULL || !tree->has_tree || tw_bank_record_at(bank, TW_TREE_SECTION, 0)->child_count < 2) {
        return 0;
    }
    const size_t index = tw_bank_record_at(bank, TW_TREE_SECTION, 1)->end;
    return bank_record_is(tw_bank_record_at(bank, TW_TREE_SECTION, index), "_stb") ? index : 0;
}

void bank_mark_voice(report_source *source)
{
    const tw_bank *bank = source->bank;
    bool has_scalars = false;
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(tw_bank_voice(bank), i)) != NULL; i++) {
        mark_as_voice(source, array->section, array->record, phrase_blob(array->name).text);
        has_scalars = has_scalars || array->scalar_offset > 0;
    }
    if (has_scalars) { // They are the table's second child.
        mark_as_voice(source, TW_TREE_SECTION, tw_bank_record_at(bank, TW_TREE_SECTION, style_table(bank) + 1)->end,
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
    const tw_bank_property *property = NULL;
    for (size_t i = 0; (property = tw_bank_property_at(bank, i)) != NULL; i++) {
        if (property->is_text && i < SPAN_MOST_KEPT) {
            annotate(source, property->offset, "text property", phrase_blob(property->value));
        }
        const tw_bank_section *section = NULL;
        for (size_t number = 0; (section = tw_bank_section_at(bank, number)) != NULL; number++) {
            if (section->value.data == property->value.data) {
                annotate(source, property->offset, "section",
                         phrase_of("%s, %s", section->role, phrase_counted(section->record_count, "record").text));
            }
        }
    }
    const tw_bank_setting *setting = NULL;
    for (size_t i = 0; (setting = tw_bank_setting_at(bank, i)) != NULL; i++) {
        annotate(source, setting->offset, "setting", bank_setting_values(setting));
    }
    for (size_t section = 0; section < TW_SECTIONS; section++) {
        const tw_bank_record *record = NULL;
        for (size_t i = 0; i < SPAN_MOST_KEPT && (record = tw_bank_record_at(bank, section, i)) != NULL; i++) {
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
    const tw_bytes part = tw_bytes_slice(whole, skipped, most);
    return (tw_blob){part.data, part.size};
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
    const tw_voice_array *arrays[] = {difference->array_a, difference->array_b};
    tw_blob values[2] = {{0}};
    tw_blob scalars[2] = {{0}};
    for (size_t side = 0; side < 2; side++) {
        const tw_voice_array *array = arrays[side];
        if (array != NULL) {
            values[side] = tw_bank_record_at(both[side]->bank, array->section, array->record)->values;
        }
        if (array != NULL && array->scalar_offset > 0) {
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
    const size_t table = style_table(bank);
    return table > 0 ? tw_bank_record_at(bank, TW_TREE_SECTION, table)->payload : (tw_blob){0};
}

static tw_blob span_bytes(const report_source *source, uint64_t offset, const char *term_name)
{
    const span_node *node = span_tree_find(&source->spans, offset, term_name);
    return node != NULL ? (tw_blob){source->file.data + offset, (size_t)node->size} : (tw_blob){0};
}

/// The comparison goes by meaning, but on a map a box without a mark reads as the same bytes.
static void mark_framing(report_source *const *both)
{
    const tw_blob header = span_bytes(both[0], 0, "header");
    mark_blobs(both, MARK_INCIDENTAL, header, span_bytes(both[1], 0, "header"));
    mark_blobs(both, MARK_INCIDENTAL, span_bytes(both[0], header.size, "index"),
               span_bytes(both[1], header.size, "index"));
    for (size_t i = 0; i < TW_SECTIONS; i++) {
        const tw_bank_section *a = tw_bank_section_at(both[0]->bank, i);
        const tw_bank_section *b = tw_bank_section_at(both[1]->bank, i);
        if (a != NULL && b != NULL && a->key.data != NULL && b->key.data != NULL) {
            mark_blobs(both, MARK_INCIDENTAL, a->key, b->key);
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
