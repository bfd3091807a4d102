// Finding the per-voice arrays. Their indices move with the dictionaries and styles, so they are found by the tree.
#include "bank/parser.h"

#include <math.h>

enum { FIXED_ARRAYS = 4, USUAL_PITCH_RECORD = 13, VECTOR_LENGTH = 32 };

static bool is_vector(const tw_section *section, size_t index)
{
    return index < section->view.record_count && section->records[index].view.kind == TW_RECORD_VECTOR;
}

/// Returns NULL if that record is no vector.
static tw_array *add_array(tw_bank_parser *parser, tw_voice_part part, tw_blob name, size_t number, size_t index)
{
    tw_bank *bank = parser->bank;
    if (!is_vector(&bank->sections[number], index)) {
        return NULL;
    }
    tw_record *record = &bank->sections[number].records[index];
    const tw_bytes floats = tw_record_floats(&record->view);
    float *values = tw_bank_take_values(parser, record->view.rows, sizeof(float));
    if (values == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < record->view.rows; i++) {
        values[i] = tw_bytes_f32(floats, 4 * i);
    }
    record->compared_apart = true;
    tw_array *array = &bank->voice.arrays[bank->voice.count++];
    *array = (tw_array){.view = {part, name, values, record->view.rows, NAN, number, index, 0},
                        .offset = (size_t)(floats.data - bank->file.data)};
    return array;
}

/// Section 0 is scrambled, so nothing confirms this one.
static size_t find_pitch(tw_bank_parser *parser)
{
    const tw_section *section = &parser->bank->sections[0];
    for (size_t i = 0; i < section->view.record_count; i++) {
        const tw_bank_record *record = &section->records[i].view;
        if (record->kind == TW_RECORD_VECTOR && record->rows == VECTOR_LENGTH) {
            if (i != USUAL_PITCH_RECORD) {
                tw_warn(&parser->warnings, (int64_t)record->offset,
                        "check 21: the pitch vector is taken to be record %zu of section 0, the first of 32 floats; in "
                        "known banks it is record %d",
                        i, USUAL_PITCH_RECORD);
            }
            return i;
        }
    }
    return TW_NO_RECORD;
}

typedef struct style_table {
    const tw_blob *names;
    size_t count;
    size_t group, scalars; ///< TW_NO_RECORD if the table is absent or damaged.
} style_table;

size_t tw_bank_style_table(const tw_bank *bank)
{
    const tw_section *tree = &bank->sections[TW_TREE_SECTION];
    const size_t index = tw_section_child(tree, 0, 1);
    return index != TW_NO_RECORD && tw_record_is(&tree->records[index].view, "_stb") ? index : TW_NO_RECORD;
}

static style_table read_styles(tw_bank_parser *parser, tw_section *section, size_t index)
{
    const style_table none = {.group = TW_NO_RECORD, .scalars = TW_NO_RECORD};
    if (index == TW_NO_RECORD || !tw_bank_allows_text(parser, section->records[index].view.payload.size)) {
        return none;
    }
    const tw_bank_record *record = &section->records[index].view;
    style_table table = {.group = tw_section_child(section, index, 0), .scalars = tw_section_child(section, index, 1)};
    tw_bytes rest = tw_bytes_of(record->payload);
    if (!tw_bank_read_table(parser, &rest, &table.names, &table.count) || rest.size > 0) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 13, record->offset, "the style names do not fill their %zu bytes exactly",
                     record->payload.size);
        return none;
    }
    bool whole = record->child_count == 2 && section->records[table.group].view.child_count == table.count + 1 &&
                 is_vector(section, table.scalars) && section->records[table.scalars].view.rows == table.count;
    for (size_t i = 0; whole && i <= table.count; i++) {
        whole = is_vector(section, table.group + 1 + i) && section->records[table.group + 1 + i].view.child_count == 0;
    }
    if (!whole) {
        tw_bank_find(parser, TW_ERR_INVALID, 14, record->offset,
                     "with %zu styles, _stb needs two children: a group of %zu vectors, and a vector of %zu scalars",
                     table.count, table.count + 1, table.count);
        return none;
    }
    section->records[index].compared_apart = true;
    section->records[table.scalars].compared_apart = true;
    return table;
}

void tw_bank_find_voice(tw_bank_parser *parser)
{
    tw_bank *bank = parser->bank;
    tw_section *tree = &bank->sections[TW_TREE_SECTION];
    const style_table styles = read_styles(parser, tree, tw_bank_style_table(bank));
    tw_bank_allows(parser, FIXED_ARRAYS + styles.count, TW_BANK_MAX_LIST, "per-voice arrays");
    bank->voice.arrays = tw_bank_take(parser, FIXED_ARRAYS + styles.count, sizeof(tw_array));
    tw_name *names = tw_bank_take(parser, FIXED_ARRAYS + styles.count, sizeof(tw_name));
    if (bank->voice.arrays == NULL || names == NULL) {
        return;
    }
    add_array(parser, TW_VOICE_PITCH, tw_blob_text("pitch"), 0, find_pitch(parser));
    add_array(parser, TW_VOICE_TIMING, tw_blob_text("timing"), 1, bank->sections[1].view.record_count - 1);
    add_array(parser, TW_VOICE_BASE, tw_blob_text("base"), TW_TREE_SECTION,
              tw_section_child(tree, tw_section_child(tree, 0, 0), 1));
    add_array(parser, TW_VOICE_DEFAULT, tw_blob_text("default"), TW_TREE_SECTION,
              tw_section_child(tree, styles.group, 0));
    for (size_t i = 0; i < styles.count; i++) {
        tw_array *style = add_array(parser, TW_VOICE_STYLES, styles.names[i], TW_TREE_SECTION, styles.group + 2 + i);
        if (style != NULL) {
            style->view.scalar_offset =
                (size_t)(tw_record_floats(&tree->records[styles.scalars].view).data - bank->file.data) + 4 * i;
            style->view.scalar = tw_bytes_f32(bank->file, style->view.scalar_offset);
            style->has_scalar = true;
        }
    }
    tw_voice_sort_names(&bank->voice, names);
}
