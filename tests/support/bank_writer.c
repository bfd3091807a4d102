// The container of a synthetic bank: its header, index, chain and configuration blob.
#include "support/bank_writer_parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SECTION_KEY_SIZE = 29, INDEX_BLOCK = 16 };

const char *const BANK_LANGUAGES[BANK_MAX_LANGUAGES] = {"japanese",  "english", "mandarin",
                                                        "cantonese", "spanish", "korean"};

bank_recipe default_bank_recipe(void)
{
    static const char *const STYLES[] = {"Soft", "Power", NULL};
    return (bank_recipe){
        .backbone_seed = 1, .voice_seed = 1, .name = "Test Voice", .styles = STYLES, .language_count = 2};
}

/// The 32-bit form of the mask's generator.
static void mask(const char *name, uint8_t *masked)
{
    uint32_t state = 0xBEFCB5E0U;
    for (size_t i = 0; name[i] != '\0'; i++) {
        masked[i] = (uint8_t)((uint8_t)name[i] ^ state);
        state = state * 0x41C64E6DU + 0x3039U;
    }
}

static void make_section_key(const bank_draft *draft, size_t section, uint8_t key[SECTION_KEY_SIZE])
{
    rng random = seeded_stream(draft->recipe.voice_seed, 100 + section);
    char name[SECTION_KEY_SIZE + 1];
    snprintf(name, sizeof name, "SALT-MU-%016" PRIx64 ".dnni", rng_next(&random));
    mask(name, key);
}

static built_property *begin_property(bank_draft *draft, const void *key, size_t key_size)
{
    built_property *property = &draft->bank.properties[draft->bank.property_count++];
    *property = (built_property){.key_size = key_size, .offset = draft->bank.size};
    memcpy(property->key, key, key_size);
    draft_zeros(draft, 4);
    draft_number(draft, 2, 1);
    draft_number(draft, 2, key_size);
    draft_bytes(draft, key, key_size);
    draft_zeros(draft, 4);
    property->value_offset = draft->bank.size;
    return property;
}

static void end_property(bank_draft *draft, built_property *property)
{
    property->value_size = draft->bank.size - property->value_offset;
    property->size = 16 + property->key_size + property->value_size;
    poke_bank(&draft->bank, property->offset, 4, property->size);
    poke_bank(&draft->bank, property->value_offset - 4, 4, property->value_size);
    draft_number(draft, 4, property->size);
}

static built_property *add_text(bank_draft *draft, const char *key, const char *text)
{
    built_property *property = begin_property(draft, key, strlen(key));
    draft_bytes(draft, text, strlen(text));
    end_property(draft, property);
    return property;
}

/// Backwards, since a reader must not take the order of styles or dictionaries from these lists.
static void add_word_list(bank_draft *draft, const char *key, const char *const *words, size_t count)
{
    built_property *property = begin_property(draft, key, strlen(key));
    for (size_t i = 0; words == BANK_LANGUAGES && i < draft->recipe.crowd.languages; i++) {
        draft_bytes(draft, "x ", 2);
    }
    for (size_t i = count; i-- > 0;) {
        draft_bytes(draft, words[i], strlen(words[i]));
        draft_bytes(draft, " ", i > 0);
    }
    end_property(draft, property);
}

static void add_crowd_property(bank_draft *draft, size_t number)
{
    const size_t offset = draft->bank.size;
    draft_zeros(draft, 4);
    draft_number(draft, 2, 1);
    draft_crowd_name(draft, 2, number);
    draft_crowd_name(draft, 4, number + draft->recipe.voice_seed);
    draft_number(draft, 4, draft->bank.size + 4 - offset);
    poke_bank(&draft->bank, offset, 4, draft->bank.size - offset);
}

static void add_text_properties(bank_draft *draft)
{
    const bank_recipe *recipe = &draft->recipe;
    if (recipe->quirk == QUIRK_STALE_NAME_FIRST) {
        add_text(draft, ".name", "Stale")->slot = -1;
    }
    add_text(draft, ".name", recipe->name);
    if (recipe->quirk == QUIRK_STALE_NAME_LAST) {
        add_text(draft, ".name", "Stale")->slot = -1;
    }
    for (size_t i = 0; i < recipe->crowd.blocks + (recipe->quirk == QUIRK_FOREIGN_BLOCK); i++) {
        draft_number(draft, 4, 24);
        draft_number(draft, 2, 0x100);
        draft_zeros(draft, 14);
        draft_number(draft, 4, 24);
    }
    for (size_t i = 0; i < recipe->crowd.properties; i++) {
        add_crowd_property(draft, i);
    }
    add_text(draft, ".vendor", "Synthetic Test Data");
    add_text(draft, ".version", "101");
    add_text(draft, ".language", "japanese");
    add_text(draft, ".phoneset", "romaji");
    if (recipe->parametric) {
        return;
    }
    add_text(draft, ".type", "mu");
    add_word_list(draft, ".multi", BANK_LANGUAGES, recipe->language_count);
    if (draft->bank.style_count > 0) {
        add_word_list(draft, ".timbre_styles", recipe->styles, draft->bank.style_count);
    }
    add_text(draft, ".feature_f0_enhancement", "");
    add_text(draft, "f0model-configs", "_ _ _ _ _ _ _ _");
}

static void begin_setting(bank_draft *draft, const char *name, uint32_t type, uint32_t count)
{
    built_bank *bank = &draft->bank;
    const size_t offset = bank->size;
    uint8_t masked[64];
    mask(name, masked);
    draft_number(draft, 4, type);
    draft_number(draft, 4, bank->setting_count);
    draft_number(draft, 2, strlen(name));
    draft_bytes(draft, masked, strlen(name));
    draft_number(draft, 4, count);
    bank->settings[bank->setting_count++] =
        (built_setting){name, offset, bank->size + (type == 0 ? 2 : 0), type, count};
}

static void add_setting_string(bank_draft *draft, const void *bytes, size_t size)
{
    draft_number(draft, 2, size);
    draft_bytes(draft, bytes, size);
}

static void add_text_setting(bank_draft *draft, const char *name, const char *text)
{
    begin_setting(draft, name, 0, 1);
    add_setting_string(draft, text, strlen(text));
}

static void add_double(bank_draft *draft, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    draft_number(draft, 8, bits);
}

static void add_model_settings(bank_draft *draft)
{
    static const char *const MODELS[3][3] = {{"model_duration", "model_duration_arch", "gen2a"},
                                             {"model_timbre_pred", "model_timbre_arch", "dds"},
                                             {"model_vocoder", "model_vocoder_arch", "nhv"}};
    for (size_t i = 0; i < 3; i++) {
        uint8_t key[SECTION_KEY_SIZE] = {0};
        make_section_key(draft, i + 1, key);
        begin_setting(draft, MODELS[i][0], 0, 1);
        add_setting_string(draft, key, sizeof key);
        add_text_setting(draft, MODELS[i][1], MODELS[i][2]);
    }
}

/// The first has all the crowd's numbers.
static void add_crowd_setting(bank_draft *draft, size_t number)
{
    const size_t count = 1 + (number == 0 ? draft->recipe.crowd.numbers : 0);
    draft_number(draft, 4, 1);
    draft_number(draft, 4, draft->bank.setting_count + number);
    draft_crowd_name(draft, 2, number);
    draft_number(draft, 4, count);
    for (size_t i = 0; i < count; i++) {
        add_double(draft, (double)(number + i + draft->recipe.voice_seed) / 3);
    }
}

static void add_configuration(bank_draft *draft)
{
    built_property *property = begin_property(draft, "\x91", 1);
    draft_number(draft, 4, 0xFEFF);
    draft_zeros(draft, 4);
    add_text_setting(draft, "language", "japanese");
    add_text_setting(draft, "phoneset", "romaji");
    begin_setting(draft, "voc_thop_output", 1, 1);
    add_double(draft, 0.005);
    begin_setting(draft, "ac_thop", 1, 2);
    add_double(draft, 240);
    add_double(draft, 48000);
    if (!draft->recipe.parametric) {
        add_model_settings(draft);
    }
    begin_setting(draft, "synthetic_strings", 0, 2);
    add_setting_string(draft, "", 0);
    add_setting_string(draft, "two words", 9);
    begin_setting(draft, "synthetic_integers_with_a_name_of_44_letters", 2, 2);
    draft_number(draft, 4, 7);
    draft_number(draft, 4, UINT32_MAX);
    for (size_t i = 0; i < draft->recipe.crowd.settings; i++) {
        add_crowd_setting(draft, i);
    }
    poke_bank(&draft->bank, property->value_offset + 4, 4, draft->bank.setting_count + draft->recipe.crowd.settings);
    end_property(draft, property);
}

static void add_section(bank_draft *draft, size_t section)
{
    uint8_t key[SECTION_KEY_SIZE] = {0};
    make_section_key(draft, section, key);
    draft->bank.sections[section].property = draft->bank.property_count;
    built_property *property =
        section == 0 ? begin_property(draft, "f0model-dds", 11) : begin_property(draft, key, sizeof key);
    draft_section(draft, section);
    end_property(draft, property);
}

static void add_trailer(bank_draft *draft, const char *key, uint64_t stream, size_t size)
{
    rng random = seeded_stream(draft->recipe.voice_seed, stream);
    built_property *property = begin_property(draft, key, strlen(key));
    draft_noise(draft, &random, size);
    end_property(draft, property);
}

uint32_t bank_key_hash(const uint8_t *key, size_t size)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) {
        const uint32_t byte = key[i];
        hash = (hash ^ (byte < 0x80 ? byte : byte | 0xFFFFFF00U)) * 16777619U;
    }
    return hash;
}

/// The last record gets the first slot, so that a reader cannot take one order for the other.
static void fill_index(built_bank *bank)
{
    int slot = 0;
    for (size_t i = bank->property_count; i-- > 0;) {
        built_property *property = &bank->properties[i];
        if (property->slot >= 0) {
            property->slot = slot++;
            const size_t entry = BANK_INDEX_START + (size_t)property->slot * BANK_INDEX_ENTRY_SIZE;
            poke_bank(bank, entry, 4, bank_key_hash(property->key, property->key_size));
            poke_bank(bank, entry + 4, 8, property->offset);
        }
    }
}

static void add_header_and_empty_index(bank_draft *draft)
{
    const size_t index_size = (draft->recipe.quirk == QUIRK_LONG_INDEX ? 0x1030 : 0x1000) +
                              draft->recipe.crowd.index_slots * BANK_INDEX_ENTRY_SIZE;
    draft_number(draft, 4, 0xF580);
    draft_number(draft, 4, 10);
    draft_zeros(draft, 8);
    draft_number(draft, 4, index_size);
    draft_number(draft, 2, 0x1000);
    draft_zeros(draft, INDEX_BLOCK + index_size - 4 - BANK_INDEX_START);
    draft_number(draft, 4, index_size);
}

built_bank build_bank(bank_recipe recipe)
{
    bank_draft draft = {.recipe = recipe};
    while (recipe.styles != NULL && recipe.styles[draft.bank.style_count] != NULL) {
        draft.bank.style_count++;
    }
    if (draft.bank.style_count > BANK_MAX_STYLES || recipe.language_count - 1 >= BANK_MAX_LANGUAGES) {
        abort();
    }
    add_header_and_empty_index(&draft);
    add_text_properties(&draft);
    if (recipe.parametric) {
        add_configuration(&draft);
    } else {
        add_section(&draft, 0);
        add_configuration(&draft);
        // Out of order, since only the blob says which is which.
        add_section(&draft, 2);
        add_section(&draft, 1);
        add_section(&draft, 3);
    }
    add_trailer(&draft, "\1one", 215, 256);
    add_trailer(&draft, "\1two", 216, recipe.quirk == QUIRK_SHORT_TRAILER ? 255 : 256);
    poke_bank(&draft.bank, 8, 8, draft.bank.size);
    fill_index(&draft.bank);

    // With no room to spare, a sanitiser sees any read past the end.
    uint8_t *exact = realloc(draft.bank.data, draft.bank.size);
    if (exact == NULL) {
        abort();
    }
    draft.bank.data = exact;
    return draft.bank;
}

void free_bank(built_bank *bank)
{
    free(bank->data);
    for (size_t i = 0; i < 4; i++) {
        free(bank->sections[i].records);
    }
    *bank = (built_bank){0};
}

const built_property *built_property_named(const built_bank *bank, const char *key)
{
    for (size_t i = 0; i < bank->property_count; i++) {
        if (bank->properties[i].slot >= 0 && strcmp((const char *)bank->properties[i].key, key) == 0) {
            return &bank->properties[i];
        }
    }
    abort();
}

const built_setting *built_setting_named(const built_bank *bank, const char *name)
{
    for (size_t i = 0; i < bank->setting_count; i++) {
        if (strcmp(bank->settings[i].name, name) == 0) {
            return &bank->settings[i];
        }
    }
    abort();
}

const built_record *first_built_record(const built_bank *bank, size_t section, const char *name)
{
    for (size_t i = 0; i < bank->sections[section].record_count; i++) {
        if (strcmp(bank->sections[section].records[i].name, name) == 0) {
            return &bank->sections[section].records[i];
        }
    }
    abort();
}
