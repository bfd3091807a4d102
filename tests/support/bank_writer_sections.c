// The four networks of a synthetic bank.
#include "support/bank_writer_parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READABLE_SECTION = 2, VOICE_WIDTH = 32, TIMING_WIDTH = 128, PITCH_RECORD = 13, FULL_TENSOR_COUNT = 437 };

typedef struct section_draft {
    bank_draft *file;
    const bank_recipe *recipe;
    built_bank *bank;
    size_t number;
    rng weights, shared, voice, noise;
    uint32_t rows, columns; ///< Of its quantised tensors.
    size_t tensor_count;
    uint32_t depth;
    size_t open[320]; ///< The records whose children are being written.
} section_draft;

static built_record *record_at(const section_draft *draft, size_t index)
{
    return &draft->bank->sections[draft->number].records[index];
}

static built_record *last_record(const section_draft *draft)
{
    return record_at(draft, draft->bank->sections[draft->number].record_count - 1);
}

/// What is added next is the record's payload and then its children, until end_record(). The result lasts until the
/// next record begins.
static built_record *begin_record(section_draft *draft, const char *name)
{
    built_section *section = &draft->bank->sections[draft->number];
    const size_t count = section->record_count;
    const bool full = (count & (count - 1)) == 0; // The room doubles.
    built_record *records = full ? realloc(section->records, (2 * count + 1) * sizeof *records) : section->records;
    if (records == NULL) {
        abort();
    }
    section->records = records;
    const size_t index = section->record_count++;
    const size_t offset = draft->bank->size;
    records[index] = (built_record){.name = name,
                                    .section = draft->number,
                                    .index = index,
                                    .offset = offset,
                                    .payload_offset = offset + BANK_RECORD_HEADER_SIZE,
                                    .depth = draft->depth};
    if (draft->depth > 0) {
        records[draft->open[draft->depth - 1]].child_count++;
    }
    draft->open[draft->depth++] = index;
    draft_zeros(draft->file, BANK_RECORD_HEADER_SIZE);
    return &records[index];
}

static void end_record(section_draft *draft)
{
    built_record *record = record_at(draft, draft->open[--draft->depth]);
    const size_t payload_end = record->child_count > 0 ? record[1].offset : draft->bank->size;
    record->payload_size = payload_end - record->payload_offset;
    poke_bank(draft->bank, record->offset, 4, strchr("pc", record->name[0]) != NULL ? 0x7FCA40FF : 0x7FCA41FF);
    if (draft->number == READABLE_SECTION) {
        memcpy(draft->bank->data + record->offset + 4, record->name, strlen(record->name));
        poke_bank(draft->bank, record->offset + 12, 4, record->child_count);
    } else {
        poke_bank(draft->bank, record->offset + 4, 8, rng_next(&draft->noise));
        poke_bank(draft->bank, record->offset + 12, 4, rng_next(&draft->noise));
    }
    poke_bank(draft->bank, record->offset + 16, 4, record->payload_size);
}

static void add_word(section_draft *draft, size_t word)
{
    draft_number(draft->file, 4, word);
}

static void begin_with_words(section_draft *draft, const char *name, const uint32_t *words, size_t count)
{
    begin_record(draft, name);
    for (size_t i = 0; i < count; i++) {
        add_word(draft, words[i]);
    }
}

static void add_string(section_draft *draft, const char *text)
{
    add_word(draft, strlen(text));
    draft_bytes(draft->file, text, strlen(text));
}

static void add_activations(section_draft *draft, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        begin_record(draft, "moda0");
        end_record(draft);
    }
}

static built_record end_with_floats(section_draft *draft, rng *random, built_kind kind, uint32_t rows, uint32_t columns)
{
    built_record *record = last_record(draft);
    record->kind = kind;
    record->rows = rows;
    record->columns = columns;
    record->values_offset = draft->bank->size;
    for (size_t i = 0; i < (size_t)rows * columns; i++) {
        draft_float(draft->file, (float)rng_uniform(random, -1, 1));
    }
    end_record(draft);
    return *record;
}

static built_record add_vector(section_draft *draft, rng *random, size_t count)
{
    begin_record(draft, "prim1");
    add_word(draft, count);
    return end_with_floats(draft, random, BUILT_VECTOR, (uint32_t)count, 1);
}

static void add_matrix(section_draft *draft, uint32_t rows, uint32_t columns)
{
    begin_with_words(draft, "prim0", (const uint32_t[]){rows, columns}, 2);
    end_with_floats(draft, &draft->shared, BUILT_MATRIX, rows, columns);
}

static void add_integers(section_draft *draft, const built_record *record)
{
    draft_noise(draft->file, &draft->weights, (size_t)2 * record->rows * record->columns);
    for (size_t row = 0; row < record->rows; row += 2) {
        const size_t column = rng_between(&draft->weights, 1, record->columns - 1);
        const uint64_t rail = rng_chance(&draft->weights, 0.5) ? 0x8000 : 0x7FFF;
        poke_bank(draft->bank, record->values_offset + 2 * (column * record->rows + row), 2, rail);
    }
    if (draft->tensor_count == 0) {
        // Two weights that spell a record's marker, to catch a reader that scans.
        poke_bank(draft->bank, record->values_offset, 4, 0x7FCA40FF);
    }
}

static void add_quantised(section_draft *draft)
{
    built_record *record = begin_record(draft, "prim4");
    record->kind = BUILT_QUANTISED;
    record->rows = draft->rows;
    record->columns = draft->columns;
    record->v4 = draft->tensor_count % 8 == 1 ? 6 + (uint32_t)(draft->recipe->voice_seed % 8) : 12;
    add_word(draft, 16);
    add_word(draft, record->v4);
    add_word(draft, 0);
    add_word(draft, record->rows);
    for (size_t row = 0; row < record->rows; row++) {
        draft_float(draft->file, (float)rng_uniform(&draft->weights, 0.01, 2));
    }
    add_word(draft, record->rows);
    add_word(draft, record->columns);
    record->values_offset = draft->bank->size;
    add_integers(draft, record);
    draft->tensor_count++;
    end_record(draft);
}

static void add_crowd_tensors(section_draft *draft)
{
    for (size_t i = 0; i < draft->recipe->crowd.tensors; i++) {
        add_quantised(draft);
    }
}

static void add_dense_layers(section_draft *draft, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        begin_record(draft, "modl0");
        add_quantised(draft);
        add_vector(draft, &draft->shared, draft->rows);
        if (draft->recipe->quirk == QUIRK_SECOND_BIAS) {
            add_vector(draft, &draft->shared, draft->rows);
        }
        end_record(draft);
    }
}

static void add_convolution(section_draft *draft, uint32_t kernel, uint32_t dilation)
{
    begin_with_words(draft, "modl1", (const uint32_t[]){kernel, 1, dilation * (kernel - 1) / 2, dilation, 1}, 5);
    for (size_t i = 0; i < kernel; i++) {
        add_quantised(draft);
    }
    if (kernel > 1) {
        add_vector(draft, &draft->shared, draft->rows);
    }
    end_record(draft);
}

static void add_gated_block(section_draft *draft, size_t layer_count)
{
    const uint32_t widths[] = {24, 16, 8};
    begin_with_words(draft, "_ncwnv0", widths, 3);
    begin_record(draft, "cmpg1");
    for (size_t i = 0; i < layer_count; i++) {
        begin_with_words(draft, "_gnc1v0", widths, 3);
        add_convolution(draft, 3, 2U << (i % 4));
        add_convolution(draft, 1, 1);
        end_record(draft);
    }
    end_record(draft);
    for (size_t group = 0; group < 2; group++) {
        begin_record(draft, "cmpg1");
        add_convolution(draft, 1, 1);
        end_record(draft);
    }
    add_convolution(draft, 1, 1);
    end_record(draft);
}

static void add_numbered_strings(section_draft *draft, const char *prefix, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char text[48];
        snprintf(text, sizeof text, "%s%u", prefix, (unsigned)i);
        add_string(draft, text);
    }
}

static void add_dictionary(section_draft *draft, const char *name, size_t symbol_count, bool is_union)
{
    static const char *const CLASSES[] = {"vowel", "stop"};
    const bank_quirk quirk = is_union ? QUIRK_NONE : draft->recipe->quirk;
    const size_t class_count = symbol_count - (quirk == QUIRK_SHORT_CLASS_TABLE);
    const size_t shared_count = symbol_count - (quirk == QUIRK_SHORT_SHARED_TABLE);
    begin_record(draft, "_psv2");
    add_string(draft, name);
    add_word(draft, symbol_count);
    add_numbered_strings(draft, is_union ? "shared_" : "p", symbol_count);
    add_word(draft, class_count);
    for (size_t i = 0; i < class_count; i++) {
        add_string(draft, CLASSES[i % 2]);
    }
    add_word(draft, shared_count + is_union);
    add_numbered_strings(draft, "shared_", shared_count);
    if (is_union) {
        add_string(draft, "");
    }
    add_word(draft, 2);
    add_string(draft, CLASSES[0]);
    add_string(draft, CLASSES[1]);
    end_record(draft);
}

static void add_crowd_dictionary(section_draft *draft, size_t number)
{
    const size_t symbols = draft->recipe->crowd.symbols;
    begin_record(draft, "_psv2");
    draft_crowd_name(draft->file, 4, number);
    for (size_t table = 0; table < 3; table++) {
        add_word(draft, symbols);
        add_numbered_strings(draft, "s", symbols);
    }
    add_word(draft, 1);
    draft_crowd_name(draft->file, 4, number + draft->recipe->voice_seed);
    end_record(draft);
}

static void add_nested_groups(section_draft *draft, size_t levels)
{
    if (levels > 0) {
        begin_record(draft, "cmpg1");
        add_nested_groups(draft, levels - 1);
        end_record(draft);
    }
}

static void add_features(section_draft *draft)
{
    const uint32_t union_size = (uint32_t)draft->recipe->language_count + 2;
    begin_with_words(draft, "_ftmfv2", (const uint32_t[]){union_size + 1, 1, 71, 2, 66, 0}, 6);
    draft_float(draft->file, 0.005F);
    add_word(draft, 0);
    begin_record(draft, "cmpg1");
    for (size_t i = 0; i < draft->recipe->language_count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s-phones", BANK_LANGUAGES[i]);
        add_dictionary(draft, name, i + 3, false);
    }
    for (size_t i = 0; i < draft->recipe->crowd.dictionaries; i++) {
        add_crowd_dictionary(draft, i);
    }
    end_record(draft);
    add_dictionary(draft, "multiphone", union_size, true);
    begin_record(draft, "_dctov0");
    add_matrix(draft, 3, 4);
    add_matrix(draft, 4, 3);
    end_record(draft);
    for (size_t i = 0; i < 3; i++) {
        // The first has vectors as long as a voice's, to catch a reader that goes by size.
        begin_record(draft, "cmpu0");
        add_vector(draft, &draft->shared, i == 0 ? VOICE_WIDTH : i);
        add_vector(draft, &draft->shared, i == 0 ? VOICE_WIDTH : i);
        add_vector(draft, &draft->shared, 2);
        end_record(draft);
    }
    end_record(draft);
}

static void add_styles(section_draft *draft)
{
    built_bank *bank = draft->bank;
    const bank_quirk quirk = draft->recipe->quirk;
    begin_record(draft, "_stbkv1");
    const size_t crowd = draft->recipe->crowd.styles;
    add_word(draft, bank->style_count + crowd);
    for (size_t i = 0; i < bank->style_count; i++) {
        add_string(draft, draft->recipe->styles[i]);
    }
    for (size_t i = 0; i < crowd; i++) {
        draft_crowd_name(draft->file, 4, i);
    }
    begin_record(draft, "cmpg1");
    bank->default_style = add_vector(draft, &draft->voice, VOICE_WIDTH);
    for (size_t i = quirk == QUIRK_MISSING_STYLE_VECTOR; i < bank->style_count; i++) {
        bank->styles[i] = add_vector(draft, &draft->voice, VOICE_WIDTH);
    }
    for (size_t i = 0; i < crowd; i++) {
        add_vector(draft, &draft->voice, VOICE_WIDTH);
    }
    end_record(draft);
    if (quirk != QUIRK_NO_SCALARS) {
        bank->scalars = add_vector(draft, &draft->voice, bank->style_count + crowd + (quirk == QUIRK_EXTRA_SCALAR));
    }
    end_record(draft);
}

static void add_timbre_model(section_draft *draft, bool full)
{
    begin_record(draft, "_rldtg0");
    begin_record(draft, "_rldms0");
    add_features(draft);
    draft->bank->base = add_vector(draft, &draft->voice, VOICE_WIDTH - (draft->recipe->quirk == QUIRK_SHORT_BASE));
    begin_record(draft, "modm0");
    add_dense_layers(draft, 1);
    add_activations(draft, draft->recipe->extra_records);
    add_nested_groups(draft, draft->recipe->crowd.nesting);
    begin_record(draft, "moda3");
    draft_float(draft->file, 0.25F);
    end_record(draft);
    end_record(draft);
    begin_with_words(draft, "_didsv0", (const uint32_t[]){4, 64}, 2);
    draft_float(draft->file, 64);
    add_dense_layers(draft, 1);
    add_activations(draft, 1);
    add_gated_block(draft, full ? 48 : 1);
    end_record(draft);
    add_activations(draft, 4);
    add_crowd_tensors(draft);
    end_record(draft);
    add_styles(draft);
    end_record(draft);
}

static void add_pitch_model(section_draft *draft, bool full)
{
    add_activations(draft, PITCH_RECORD - 2 + (draft->recipe->quirk == QUIRK_LATE_PITCH));
    add_vector(draft, &draft->shared, 2);
    add_matrix(draft, 2, 3);
    draft->bank->pitch = add_vector(draft, &draft->voice, VOICE_WIDTH);
    add_vector(draft, &draft->shared, VOICE_WIDTH);
    add_dense_layers(draft, full ? 149 : 2);
    add_crowd_tensors(draft);
}

static void add_timing_model(section_draft *draft, bool full)
{
    add_activations(draft, draft->recipe->extra_records);
    add_dense_layers(draft, full ? 20 : 1);
    add_crowd_tensors(draft);
    draft->bank->timing = add_vector(draft, &draft->voice, TIMING_WIDTH - (draft->recipe->quirk == QUIRK_SHORT_TIMING));
}

static void choose_tensor_shape(section_draft *draft)
{
    const size_t bytes = draft->recipe->weight_bytes / FULL_TENSOR_COUNT;
    draft->rows = bytes >= 8192 ? 256 : 5;
    const size_t columns = bytes / 2 / draft->rows;
    draft->columns = columns > 5 ? (uint32_t)columns - 2 : 3;
}

void draft_section(bank_draft *draft, size_t section)
{
    const bank_recipe *recipe = &draft->recipe;
    const uint64_t weight_seed = recipe->backbone_seed + (section == 3 ? recipe->vocoder_seed << 32U : 0);
    section_draft network = {.file = draft,
                             .recipe = recipe,
                             .bank = &draft->bank,
                             .number = section,
                             .weights = seeded_stream(weight_seed, section),
                             .shared = seeded_stream(recipe->backbone_seed, 10 + section),
                             .voice = seeded_stream(recipe->voice_seed, 20 + section),
                             .noise = seeded_stream(recipe->voice_seed, 30 + section)};
    choose_tensor_shape(&network);
    const bool full = recipe->weight_bytes > 0;
    const size_t offset = draft->bank.size;
    add_word(&network, 0x7FCA00FF);
    add_word(&network, section == READABLE_SECTION ? 1 : 2);
    if (section == 0) {
        add_pitch_model(&network, full);
    } else if (section == 1) {
        add_timing_model(&network, full);
    } else if (section == READABLE_SECTION) {
        add_timbre_model(&network, full);
    } else {
        add_dense_layers(&network, full ? 71 : 1);
        add_crowd_tensors(&network);
    }
    draft->bank.sections[section].offset = offset;
    draft->bank.sections[section].size = draft->bank.size - offset;
}
