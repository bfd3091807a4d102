// Checks 15 to 25: what is true of the known generation of banks, and need not be of another. They only warn.
#include "bank/parser.h"
#include "base/numbers.h"
#include "json/decimal.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define EXPECT(parser, holds, ...) ((holds) ? (void)0 : tw_bank_find(parser, TW_OK, __VA_ARGS__))

static uint64_t property_offset(const tw_bank *bank, const char *key)
{
    const tw_bank_property *property = tw_bank_find_property(bank, tw_blob_text(key));
    return property != NULL ? property->offset : TW_BANK_HEADER_SIZE;
}

static uint64_t setting_offset(const tw_bank *bank, const char *name)
{
    const tw_bank_setting *setting = tw_bank_find_setting(bank, name);
    return setting != NULL ? setting->offset : property_offset(bank, TW_SETTINGS_KEY);
}

static void check_container(tw_bank_parser *parser)
{
    const tw_bank *bank = parser->bank;
    const size_t chain_start = bank->blocks[0].offset + bank->blocks[0].size;
    // A newer version has already been warned of, when the header was read.
    EXPECT(parser, bank->info.version >= TW_BANK_KNOWN_VERSION, 15, 4, "the version is %" PRIu32 ", not %d",
           bank->info.version, TW_BANK_KNOWN_VERSION);
    EXPECT(parser, chain_start == 0x1010, 15, TW_BANK_HEADER_SIZE, "the chain starts at 0x%zX, not 0x1010",
           chain_start);
    for (const tw_bank_property *own = bank->properties; own < bank->properties + bank->property_count; own++) {
        EXPECT(parser, own->index_slot >= 0, 15, own->offset, "the record \"%.*s\" is %s", TW_BLOB_ARGUMENTS(own->key),
               own->superseded ? "superseded by another with its key" : "not in the index");
    }
}

static void check_settings(tw_bank_parser *parser)
{
    static const char *const repeated[] = {".language", ".phoneset"};
    const tw_bank *bank = parser->bank;
    for (size_t i = 0; i < bank->setting_count; i++) {
        const tw_bank_setting *setting = &bank->settings[i];
        bool plain = setting->name.size > 0;
        for (size_t at = 0; at < setting->name.size; at++) {
            const uint8_t letter = setting->name.data[at];
            plain = plain && ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_');
        }
        EXPECT(parser, plain, 16, setting->offset, "the name \"%.*s\" is not made of a-z, 0-9 and _",
               TW_BLOB_ARGUMENTS(setting->name));
        EXPECT(parser, setting->index == i, 16, setting->offset, "setting %zu has the index %" PRIu32, i,
               setting->index);
    }
    for (size_t i = 0; i < TW_COUNT_OF(repeated); i++) {
        const tw_blob in_chain = tw_bank_value(bank, repeated[i]);
        const tw_blob in_blob = tw_bank_setting_text(bank, repeated[i] + 1);
        EXPECT(parser, tw_blob_compare(in_chain, in_blob) == 0, 16, setting_offset(bank, repeated[i] + 1),
               "the blob's %s is \"%.*s\", but the chain's is \"%.*s\"", repeated[i] + 1, TW_BLOB_ARGUMENTS(in_blob),
               TW_BLOB_ARGUMENTS(in_chain));
    }
}

static void check_section(tw_bank_parser *parser, size_t number)
{
    static const struct {
        const char *setting, *architecture;
    } usual[TW_SECTIONS] = {
        {0}, {"model_duration_arch", "gen2a"}, {"model_timbre_arch", "dds"}, {"model_vocoder_arch", "nhv"}};
    const tw_bank *bank = parser->bank;
    const tw_section *section = &bank->sections[number];
    const uint32_t form = number == TW_TREE_SECTION ? TW_SECTION_READABLE : TW_SECTION_SCRAMBLED;
    EXPECT(parser, section->view.form == form, 18, section->view.offset + 4,
           "section %zu's second word is %" PRIu32 ", not %" PRIu32, number, section->view.form, form);
    if (usual[number].setting == NULL) {
        return;
    }
    const tw_blob architecture = tw_bank_setting_text(bank, usual[number].setting);
    EXPECT(parser, tw_blob_is(architecture, usual[number].architecture), 17,
           setting_offset(bank, usual[number].setting), "%s is \"%.*s\", not \"%s\"", usual[number].setting,
           TW_BLOB_ARGUMENTS(architecture), usual[number].architecture);
    const tw_bytes key = tw_bytes_of(section->view.key);
    EXPECT(parser,
           key.size == 29 && tw_bytes_start_with(key, "\xB3\xD8\x12\x6B\x21\x18\x3F\x76") &&
               tw_bytes_start_with(tw_bytes_from(key, 24), "\x06\x25\x88\x49\xBD"),
           17, section->property->offset, "section %zu's key is not 29 bytes with the usual start and end", number);
}

static void check_layer(tw_bank_parser *parser, const tw_section *section, size_t index)
{
    const tw_bank_record *layer = &section->records[index].view;
    size_t weights = 0;
    size_t biases = 0;
    bool in_order = true;
    for (size_t i = index + 1; i < section->view.record_count && tw_record_is(&section->records[i].view, "prim"); i++) {
        const bool is_bias = section->records[i].view.kind == TW_RECORD_VECTOR;
        in_order = in_order && biases == 0;
        weights += !is_bias;
        biases += is_bias;
    }
    EXPECT(parser, layer->child_count == weights + biases && in_order && weights > 0, 19, layer->offset,
           "a %s of %" PRIu32
           " children is followed by %zu weights and %zu biases; it should be weights, then at most one bias",
           layer->name, layer->child_count, weights, biases);
    if (strcmp(layer->name, "modl1") != 0) {
        return;
    }
    const double kernel = layer->fields[0];
    const double padding = layer->fields[2];
    const double dilation = layer->fields[3];
    EXPECT(parser, layer->field_count > 0 && kernel == (double)weights, 20, layer->offset,
           "a modl1 has a kernel of %.0f, but %zu weights", kernel, weights);
    EXPECT(parser, (int64_t)padding == (int64_t)dilation * ((int64_t)kernel - 1) / 2, 20, layer->offset,
           "a modl1 has a padding of %.0f, not dilation * (kernel - 1) / 2, with %.0f and %.0f", padding, dilation,
           kernel);
}

static void check_voice(tw_bank_parser *parser)
{
    static const struct {
        tw_voice_part part;
        const char *name;
        size_t section;
    } fixed[] = {{TW_VOICE_PITCH, "pitch", 0},
                 {TW_VOICE_TIMING, "timing", 1},
                 {TW_VOICE_BASE, "base", 2},
                 {TW_VOICE_DEFAULT, "default", 2}};
    const tw_bank *bank = parser->bank;
    const tw_voice *voice = &bank->voice;
    for (size_t i = 0; i < TW_COUNT_OF(fixed); i++) {
        EXPECT(parser, tw_voice_find(voice, fixed[i].part, tw_blob_text(fixed[i].name)) != NULL, 21,
               bank->sections[fixed[i].section].view.offset, "the %s vector is not where it should be in section %zu",
               fixed[i].name, fixed[i].section);
    }
    size_t styles = 0;
    for (const tw_array *array = voice->arrays; array < voice->arrays + voice->count; array++) {
        const size_t usual = array->view.part == TW_VOICE_TIMING ? 128 : 32;
        EXPECT(parser, array->view.count == usual, 21, array->offset - 4, "the vector \"%.*s\" has %zu floats, not %zu",
               TW_BLOB_ARGUMENTS(array->view.name), array->view.count, usual);
        styles += array->view.part == TW_VOICE_STYLES;
    }

    const tw_blob displayed = tw_bank_value(bank, ".timbre_styles");
    tw_blob listed = displayed;
    bool seen[TW_BANK_MAX_LIST] = {0};
    bool same = true;
    for (tw_blob name; same && (name = tw_blob_next_word(&listed)).size > 0; styles--) {
        const tw_array *style = tw_voice_find(voice, TW_VOICE_STYLES, name);
        same = style != NULL && !seen[style - voice->arrays];
        seen[style != NULL ? style - voice->arrays : 0] = true;
    }
    EXPECT(parser, same && styles == 0, 22, property_offset(bank, ".timbre_styles"),
           ".timbre_styles is \"%.*s\", which is not just the names that _stb has", TW_BLOB_ARGUMENTS(displayed));
}

static int by_text(const void *a, const void *b)
{
    return tw_blob_compare(*(const tw_blob *)a, *(const tw_blob *)b);
}

static void check_inventory(tw_bank_parser *parser, const tw_bank_dictionary *all)
{
    const tw_bank *bank = parser->bank;
    const tw_record *records = bank->sections[TW_TREE_SECTION].records;
    tw_blob *sorted = tw_bank_take(parser, all->lengths[TW_TABLE_SYMBOLS], sizeof(tw_blob));
    if (sorted == NULL) {
        return;
    }
    for (size_t i = 0; i < all->lengths[TW_TABLE_SYMBOLS]; i++) {
        sorted[i] = all->tables[TW_TABLE_SYMBOLS][i];
        EXPECT(parser, tw_blob_compare(sorted[i], all->tables[TW_TABLE_SHARED_NAMES][i]) == 0, 23,
               records[all->record].view.offset, "the union's symbol \"%.*s\" has another shared name",
               TW_BLOB_ARGUMENTS(sorted[i]));
    }
    qsort(sorted, all->lengths[TW_TABLE_SYMBOLS], sizeof(tw_blob), by_text);
    for (const tw_bank_dictionary *own = bank->dictionaries; own < all; own++) {
        for (const tw_blob *name = own->tables[TW_TABLE_SHARED_NAMES];
             name < own->tables[TW_TABLE_SHARED_NAMES] + own->lengths[TW_TABLE_SHARED_NAMES]; name++) {
            EXPECT(parser,
                   name->size == 0 ||
                       bsearch(name, sorted, all->lengths[TW_TABLE_SYMBOLS], sizeof(tw_blob), by_text) != NULL,
                   23, records[own->record].view.offset, "the shared name \"%.*s\" is not in the union",
                   TW_BLOB_ARGUMENTS(*name));
        }
    }
}

static tw_decimal to_decimal(float number)
{
    return isfinite(number) ? tw_decimal_of_float(number) : (tw_decimal){"no finite number of"};
}

static void check_dictionaries(tw_bank_parser *parser)
{
    const tw_bank *bank = parser->bank;
    const tw_section *tree = &bank->sections[TW_TREE_SECTION];
    const size_t languages = tw_max(tw_blob_count_words(tw_bank_value(bank, ".multi")), 1);
    EXPECT(parser, bank->dictionary_count == languages + 1, 23, property_offset(bank, ".multi"),
           "there are %zu dictionaries; %zu languages and their union need %zu", bank->dictionary_count, languages,
           languages + 1);
    if (bank->dictionary_count == 0) {
        return;
    }
    const tw_bank_dictionary *all = &bank->dictionaries[bank->dictionary_count - 1];
    check_inventory(parser, all);

    const size_t index = tw_section_child(tree, tw_section_child(tree, 0, 0), 0);
    const tw_bank_record *features = index != TW_NO_RECORD ? &tree->records[index].view : NULL;
    if (features == NULL || !tw_record_is(features, "_ftm") || features->field_count == 0) {
        tw_bank_find(parser, TW_OK, 24, tree->view.offset, "the tree does not start with a _ftm of eight words");
        return;
    }
    EXPECT(parser, features->fields[0] == (double)all->lengths[TW_TABLE_SYMBOLS] + 1, 24, features->offset,
           "_ftm's first word is %.0f, not the union's %zu symbols plus 1", features->fields[0],
           all->lengths[TW_TABLE_SYMBOLS]);
    const tw_bank_setting *hop = tw_bank_find_setting(bank, "voc_thop_output");
    const double seconds = hop != NULL && hop->numbers != NULL && hop->count > 0 ? hop->numbers[0] : 0;
    EXPECT(parser, (float)features->fields[6] == (float)seconds, 24, features->offset,
           "_ftm's hop is %s s, but voc_thop_output is %s s", to_decimal((float)features->fields[6]).text,
           to_decimal((float)seconds).text);
}

void tw_bank_check_expectations(tw_bank_parser *parser)
{
    const tw_bank *bank = parser->bank;
    check_container(parser);
    check_settings(parser);
    if (bank->info.parametric) {
        return;
    }
    for (size_t number = 0; number < TW_SECTIONS; number++) {
        const tw_section *section = &bank->sections[number];
        if (section->property != NULL) {
            check_section(parser, number);
        }
        for (size_t i = 0; i < section->view.record_count; i++) {
            const char *name = section->records[i].view.name;
            if (strcmp(name, "modl0") == 0 || strcmp(name, "modl1") == 0) {
                check_layer(parser, section, i);
            }
        }
    }
    check_voice(parser);
    check_dictionaries(parser);
    for (size_t i = bank->property_count - tw_min(bank->property_count, 2); i < bank->property_count; i++) {
        EXPECT(parser, bank->properties[i].value.size == 256, 25, bank->properties[i].offset,
               "one of the last two values has %zu bytes, not 256", bank->properties[i].value.size);
    }
}
