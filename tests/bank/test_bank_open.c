// Opening banks: what was written is what is read, in a package too.
#include "bank/opening.h"
#include "support/rng.h"
#include "support/shell.h"

#include <math.h>
#include <zip.h>

static const char *const STYLE_NAMES[] = {"Soft", "Power", "Airy", "Caf\xC3\xA9", "So", "Softer", "X", NULL};

static void assert_properties(const tw_bank *bank, const built_bank *built)
{
    for (size_t i = 0; i < built->property_count; i++) {
        const built_property *expected = &built->properties[i];
        const tw_bank_property *property = tw_bank_property_at(bank, i);
        assert_non_null(property);
        assert_int_equal(property->key.size, expected->key_size);
        assert_memory_equal(property->key.data, expected->key, expected->key_size);
        assert_ptr_equal(property->value.data, built->data + expected->value_offset);
        assert_int_equal(property->value.size, expected->value_size);
        assert_int_equal(property->offset, expected->offset);
        assert_int_equal(property->size, expected->size);
        assert_int_equal(property->index_slot, expected->slot);
        assert_int_equal(property->superseded, expected->slot < 0);
    }
    assert_null(tw_bank_property_at(bank, built->property_count));
}

static void assert_settings(const tw_bank *bank, const built_bank *built)
{
    for (size_t i = 0; i < built->setting_count; i++) {
        const tw_bank_setting *setting = tw_bank_setting_at(bank, i);
        assert_non_null(setting);
        assert_blob_text(setting->name, built->settings[i].name);
        assert_int_equal(setting->offset, built->settings[i].offset);
        assert_int_equal(setting->index, i);
        assert_int_equal(setting->type, built->settings[i].type);
        assert_int_equal(setting->count, built->settings[i].count);
    }
    assert_null(tw_bank_setting_at(bank, built->setting_count));
}

static void assert_record(const tw_bank *bank, const built_bank *built, const built_record *expected)
{
    const tw_bank_record *record = record_of(bank, expected);
    const bool readable = expected->section == 2;
    assert_int_equal(record->offset, expected->offset);
    assert_ptr_equal(record->payload.data, built->data + expected->payload_offset);
    assert_int_equal(record->payload.size, expected->payload_size);
    assert_string_equal(record->name, readable ? expected->name : "");
    assert_int_equal(record->child_count, readable ? expected->child_count : 0);
    assert_int_equal(record->depth, readable ? expected->depth : 0);
    assert_int_equal(record->kind, evident_kind(expected));
    if (evident_kind(expected) != BUILT_OTHER) {
        assert_int_equal(record->rows, expected->rows);
        assert_int_equal(record->columns, expected->columns);
        assert_int_equal(record->v4, expected->v4);
    }
}

static void assert_sections(const tw_bank *bank, const built_bank *built)
{
    for (size_t number = 0; number < 4; number++) {
        const built_section *expected = &built->sections[number];
        const tw_bank_section *section = tw_bank_section_at(bank, number);
        assert_non_null(section);
        assert_int_equal(section->offset, expected->offset);
        assert_int_equal(section->value.size, expected->size);
        assert_ptr_equal(section->key.data, tw_bank_property_at(bank, expected->property)->key.data);
        assert_int_equal(section->form, number == 2 ? TW_SECTION_READABLE : TW_SECTION_SCRAMBLED);
        assert_int_equal(section->record_count, expected->record_count);
        for (size_t i = 0; i < expected->record_count; i++) {
            assert_record(bank, built, &expected->records[i]);
        }
        assert_null(tw_bank_record_at(bank, number, expected->record_count));
    }
    assert_null(tw_bank_section_at(bank, 4));
    assert_null(tw_bank_record_at(bank, 4, 0));
}

static void assert_dictionaries(const tw_bank *bank, size_t language_count)
{
    char text[48];
    for (size_t i = 0; i < language_count; i++) {
        const tw_bank_dictionary *dictionary = tw_bank_dictionary_at(bank, i);
        assert_non_null(dictionary);
        snprintf(text, sizeof text, "%s-phones", BANK_LANGUAGES[i]);
        assert_blob_text(dictionary->name, text);
        assert_string_equal(tw_bank_record_at(bank, 2, dictionary->record)->name, "_psv2");
        assert_memory_equal(dictionary->lengths, ((size_t[]){i + 3, i + 3, i + 3, 2}), sizeof dictionary->lengths);
        assert_blob_text(dictionary->tables[0][2], "p2");
        assert_blob_text(dictionary->tables[1][2], "vowel");
        assert_blob_text(dictionary->tables[2][2], "shared_2");
        assert_blob_text(dictionary->tables[3][1], "stop");
    }
    const tw_bank_dictionary *all = tw_bank_dictionary_at(bank, language_count);
    assert_blob_text(all->name, "multiphone");
    assert_int_equal(all->lengths[2], all->lengths[0] + 1);
    assert_blob_text(all->tables[2][all->lengths[0]], "");
    assert_null(tw_bank_dictionary_at(bank, language_count + 1));
}

static const tw_voice_array *assert_array(const tw_bank *bank, size_t index, const built_bank *built,
                                          const built_record *expected, const char *name)
{
    const tw_voice_array *array = tw_voice_array_at(tw_bank_voice(bank), index);
    assert_non_null(array);
    assert_int_equal(array->part, index < 4 ? 1U << index : TW_VOICE_STYLES);
    assert_blob_text(array->name, name);
    assert_int_equal(array->section, expected->section);
    assert_int_equal(array->record, expected->index);
    assert_int_equal(array->count, expected->rows);
    for (size_t i = 0; i < array->count; i++) {
        assert_true(array->values[i] == peek_bank_float(built, expected->values_offset + 4 * i));
    }
    return array;
}

static void assert_voice(const tw_bank *bank, const built_bank *built, const char *const *styles)
{
    assert_true(isnan(assert_array(bank, 0, built, &built->pitch, "pitch")->scalar));
    assert_array(bank, 1, built, &built->timing, "timing");
    assert_array(bank, 2, built, &built->base, "base");
    assert_true(isnan(assert_array(bank, 3, built, &built->default_style, "default")->scalar));
    for (size_t i = 0; i < built->style_count; i++) {
        const tw_voice_array *style = assert_array(bank, 4 + i, built, &built->styles[i], styles[i]);
        assert_true(style->scalar == peek_bank_float(built, built->scalars.values_offset + 4 * i));
    }
    assert_null(tw_voice_array_at(tw_bank_voice(bank), 4 + built->style_count));
}

static void seeded_banks_read_back_as_written(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 48; seed++) {
        rng random = {seed};
        bank_recipe recipe = default_bank_recipe();
        recipe.backbone_seed = seed;
        recipe.voice_seed = seed + 100;
        recipe.styles = STYLE_NAMES + seed % COUNT_OF(STYLE_NAMES);
        recipe.language_count = rng_between(&random, 1, BANK_MAX_LANGUAGES);
        recipe.extra_records = rng_between(&random, 0, 40);
        recipe.weight_bytes = seed % 13 == 0 ? 100000 : 0;
        built_bank built = build_bank(recipe);
        tw_bank *bank = seed % 3 == 0 ? open_built(&built) : open_flawless(built.data, built.size);
        const tw_bank_info *info = tw_bank_get_info(bank);
        assert_ptr_equal(info->file.data, built.data);
        assert_int_equal(info->file.size, built.size);
        assert_true(info->version == 10 && !info->packaged && !info->parametric);
        assert_properties(bank, &built);
        assert_settings(bank, &built);
        assert_sections(bank, &built);
        assert_dictionaries(bank, recipe.language_count);
        assert_voice(bank, &built, recipe.styles);
        assert_true(assert_bank_spans_tile(built.data, built.size) > built.property_count);
        tw_bank_close(bank);
        free_bank(&built);
    }
}

static const tw_bank_property *property_named(const tw_bank *bank, const built_bank *built, const char *key)
{
    return tw_bank_property_at(bank, (size_t)(built_property_named(built, key) - built->properties));
}

static void properties_have_their_hashes_and_values(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    tw_bank *bank = open_built(&built);
    assert_int_equal(property_named(bank, &built, ".name")->hash, 0x25B9D9AA);
    assert_int_equal(property_named(bank, &built, "f0model-dds")->hash, 0x695C5C24);
    assert_int_equal(property_named(bank, &built, "\x91")->hash, 0x13F3CA3C);
    assert_true(property_named(bank, &built, ".name")->is_text);
    assert_true(property_named(bank, &built, ".feature_f0_enhancement")->is_text);
    assert_false(property_named(bank, &built, "f0model-dds")->is_text);
    assert_false(property_named(bank, &built, "\x91")->is_text);
    assert_blob_text(tw_bank_value(bank, ".name"), "Test Voice");
    assert_non_null(tw_bank_value(bank, ".feature_f0_enhancement").data);
    assert_null(tw_bank_value(bank, ".nam").data);
    assert_null(tw_bank_value(bank, ".names").data);
    tw_bank_close(bank);
    free_bank(&built);
}

static void settings_have_all_three_types(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    tw_bank *bank = open_built(&built);
    const tw_bank_setting *doubles = tw_bank_setting_at(bank, 3);
    const tw_bank_setting *strings = tw_bank_setting_at(bank, built.setting_count - 2);
    const tw_bank_setting *integers = tw_bank_setting_at(bank, built.setting_count - 1);
    assert_true(doubles->numbers[0] == 240 && doubles->numbers[1] == 48000);
    assert_blob_text(strings->strings[0], "");
    assert_blob_text(strings->strings[1], "two words");
    assert_true(integers->numbers[0] == 7 && integers->numbers[1] == -1);
    tw_bank_close(bank);
    free_bank(&built);
}

static void layers_have_their_fields(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        size_t count;
        double fields[8];
    } LAYERS[] = {{"modl1", 5, {3, 1, 2, 2, 1}},
                  {"_ncwnv0", 3, {24, 16, 8}},
                  {"_gnc1v0", 3, {24, 16, 8}},
                  {"_didsv0", 3, {4, 64, 64}},
                  {"moda3", 1, {0.25}},
                  {"_ftmfv2", 8, {5, 1, 71, 2, 66, 0, 0.005, 0}},
                  {"moda0", 0, {0}},
                  {"modl0", 0, {0}}};
    built_bank built = build_bank(default_bank_recipe());
    tw_bank *bank = open_built(&built);
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++) {
        const tw_bank_record *record = record_of(bank, first_built_record(&built, 2, LAYERS[i].name));
        assert_int_equal(record->field_count, LAYERS[i].count);
        for (size_t field = 0; field < LAYERS[i].count; field++) {
            assert_true((float)record->fields[field] == (float)LAYERS[i].fields[field]);
        }
    }
    tw_bank_close(bank);
    free_bank(&built);
}

static void unusual_containers_open(void **state)
{
    (void)state;
    const bank_quirk quirks[] = {QUIRK_STALE_NAME_FIRST, QUIRK_STALE_NAME_LAST, QUIRK_FOREIGN_BLOCK, QUIRK_LONG_INDEX};
    for (size_t i = 0; i < COUNT_OF(quirks); i++) {
        built_bank built = bank_with_quirk(quirks[i]);
        tw_bank *bank = open_built(&built);
        assert_blob_text(tw_bank_value(bank, ".name"), "Test Voice");
        assert_properties(bank, &built);
        assert_sections(bank, &built);
        assert_bank_spans_tile(built.data, built.size);
        tw_bank_close(bank);
        free_bank(&built);
    }
}

static void a_parametric_bank_has_properties_and_settings_only(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
    recipe.parametric = true;
    recipe.quirk = QUIRK_FOREIGN_BLOCK;
    built_bank built = build_bank(recipe);
    tw_bank *bank = open_built(&built);
    assert_true(tw_bank_get_info(bank)->parametric);
    assert_properties(bank, &built);
    assert_settings(bank, &built);
    assert_null(tw_bank_section_at(bank, 0));
    assert_null(tw_bank_dictionary_at(bank, 0));
    assert_null(tw_voice_array_at(tw_bank_voice(bank), 0));
    assert_false(tw_bank_same_backbone(bank, bank));
    char hex[65] = "unset";
    tw_bank_digest(bank, TW_DIGEST_BACKBONE, hex);
    assert_string_equal(hex, "");
    assert_bank_spans_tile(built.data, built.size);
    tw_bank_close(bank);
    free_bank(&built);
}

static void a_section_of_unknown_form_is_opaque(void **state)
{
    (void)state;
    for (size_t number = 0; number < 4; number++) {
        built_bank built = build_bank(default_bank_recipe());
        const built_section *expected = &built.sections[number];
        poke_bank(&built, expected->offset + 4, 4, 3);
        memset(built.data + expected->offset + 8, 0xAB, expected->size - 8);
        tw_bank *bank = open_built(&built);
        const tw_bank_section *section = tw_bank_section_at(bank, number);
        assert_int_equal(section->form, 3);
        assert_int_equal(section->record_count, 0);
        assert_int_equal(section->value.size, expected->size);
        assert_null(tw_bank_record_at(bank, number, 0));
        assert_non_null(tw_bank_record_at(bank, (number + 1) % 4, 0));
        assert_bank_spans_tile(built.data, built.size);
        tw_bank_close(bank);
        free_bank(&built);
    }
}

static built_bank package_of(const built_bank *built, const char *name, int32_t method, bool prefixed)
{
    return build_package(built->data, built->size, name, method, prefixed);
}

static void assert_holds(tw_bank *bank, const built_bank *built, bool packaged)
{
    const tw_bank_info *info = tw_bank_get_info(bank);
    assert_int_equal(info->packaged, packaged);
    assert_int_equal(info->file.size, built->size);
    assert_memory_equal(info->file.data, built->data, built->size);
    assert_int_equal(record_of(bank, &built->base)->offset, built->base.offset);
    tw_bank_close(bank);
}

static void packages_open_with_and_without_a_prefix(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    for (int i = 0; i < 4; i++) {
        const built_bank package = package_of(&built, "voice.nofs", i < 2 ? ZIP_CM_STORE : ZIP_CM_DEFLATE, i % 2 == 1);
        assert_holds(open_flawless(package.data, package.size), &built, true);
        assert_bank_spans_tile(package.data, package.size);
        free(package.data);
    }
    free_bank(&built);
}

/// Changes a field of the last member in both of its headers. `field` is its place in the local one.
static void restate(built_bank package, size_t field, size_t width, uint64_t value)
{
    size_t central = package.size - 4;
    while (memcmp(package.data + central, "PK\1\2", 4) != 0) {
        central--;
    }
    poke_bank(&package, central + field + 2, width, value);
    poke_bank(&package, peek_bank(&package, central + 42, 4) + field, width, value);
}

static tw_error refusal_when_restated(const built_bank *built, size_t field, size_t width, uint64_t value)
{
    const built_bank package = package_of(built, "voice.nofs", ZIP_CM_DEFLATE, false);
    restate(package, field, width, value);
    const tw_error error = refusal_of(package.data, package.size);
    free(package.data);
    return error;
}

static void bad_packages_are_refused(void **state)
{
    (void)state;
    enum { FLAGS = 6, METHOD = 8, CRC = 14, STATED_SIZE = 22, ENCRYPTED = 1, PPMD = 98 };
    built_bank built = build_bank(default_bank_recipe());
    assert_int_equal(refusal_when_restated(&built, STATED_SIZE, 4, (512U << 20U) + 1).status, TW_ERR_LIMIT);
    assert_contains(refusal_when_restated(&built, STATED_SIZE, 4, built.size + 1).message, "another size");
    assert_contains(refusal_when_restated(&built, STATED_SIZE, 4, built.size - 1).message, "another size");
    assert_contains(refusal_when_restated(&built, CRC, 4, 1).message, "damaged (CRC");
    assert_contains(refusal_when_restated(&built, FLAGS, 2, ENCRYPTED).message, "encrypted");
    assert_int_equal(refusal_when_restated(&built, METHOD, 2, PPMD).status, TW_ERR_UNSUPPORTED);

    built_bank package = package_of(&built, "other.nofs", ZIP_CM_DEFLATE, false);
    assert_contains(refusal_of(package.data, package.size).message, "voice.nofs");
    free(package.data);

    package = package_of(&built, "voice.nofs", ZIP_CM_DEFLATE, true);
    for (size_t size = 0; size < package.size; size += size < 2 * (size_t)BANK_PACKAGE_PREFIX_SIZE ? 1 : 97) {
        refusal_of(package.data, size);
    }
    free(package.data);
    free_bank(&built);
}

static void files_open_as_memory_does(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    const built_bank package = package_of(&built, "voice.nofs", ZIP_CM_DEFLATE, true);
    enter_empty_folder("bank_open");
    save_bytes("voice.nofs", built.data, built.size);
    save_bytes("voice.svpk", package.data, package.size);
    save_bytes("empty.nofs", "", 0);
    tw_bank *bank = NULL;
    assert_int_equal(tw_bank_open_file("voice.nofs", NULL, &bank, NULL), TW_OK);
    assert_holds(bank, &built, false);
    assert_int_equal(tw_bank_open_file("voice.svpk", NULL, &bank, NULL), TW_OK);
    assert_holds(bank, &built, true);
    assert_int_equal(tw_bank_open_file("absent.nofs", NULL, &bank, NULL), TW_ERR_IO);
    assert_null(bank);
    assert_int_equal(tw_bank_open_file(".", NULL, &bank, NULL), TW_ERR_IO);
    assert_int_not_equal(tw_bank_open_file("empty.nofs", NULL, &bank, NULL), TW_OK);
    assert_int_equal(tw_bank_open_file(NULL, NULL, &bank, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_bank_open_file("voice.nofs", NULL, NULL, NULL), TW_ERR_ARGUMENT);
    tw_bank_close(NULL);
    free(package.data);
    free_bank(&built);
}

static void null_pointers_give_none(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    tw_bank *bank = open_built(&built);
    const void *found[] = {
        tw_bank_get_info(NULL),         tw_bank_property_at(NULL, 0),   tw_bank_value(NULL, ".name").data,
        tw_bank_value(bank, NULL).data, tw_bank_setting_at(NULL, 0),    tw_bank_section_at(NULL, 0),
        tw_bank_record_at(NULL, 0, 0),  tw_bank_dictionary_at(NULL, 0), tw_bank_voice(NULL),
        tw_voice_array_at(NULL, 0)};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        assert_null(found[i]);
    }
    char hex[TW_DIGEST_TEXT_SIZE] = "unset";
    tw_bank_digest(NULL, TW_DIGEST_FILE, hex);
    assert_string_equal(hex, "");
    tw_bank_digest(bank, TW_DIGEST_FILE, NULL);
    assert_false(tw_bank_same_backbone(bank, NULL) || tw_bank_same_backbone(NULL, bank));
    tw_bank_diff(bank, NULL, NULL, NULL);
    tw_bank_close(bank);
    free_bank(&built);
}

static void other_formats_are_not_taken_for_banks(void **state)
{
    (void)state;
    const char json[] = "{\"name\": \"Test Voice\", \"styles\": []}";
    const tw_error error = refusal_of(json, strlen(json));
    assert_int_equal(error.status, TW_ERR_UNKNOWN_FORMAT);
    assert_contains(error.message, "JSON");
    const char text[] = "This is long enough to hold a bank's header.";
    assert_int_equal(refusal_of(text, strlen(text)).status, TW_ERR_UNKNOWN_FORMAT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_banks_read_back_as_written),
        cmocka_unit_test(properties_have_their_hashes_and_values),
        cmocka_unit_test(settings_have_all_three_types),
        cmocka_unit_test(layers_have_their_fields),
        cmocka_unit_test(unusual_containers_open),
        cmocka_unit_test(a_parametric_bank_has_properties_and_settings_only),
        cmocka_unit_test(a_section_of_unknown_form_is_opaque),
        cmocka_unit_test(packages_open_with_and_without_a_prefix),
        cmocka_unit_test(bad_packages_are_refused),
        cmocka_unit_test(files_open_as_memory_does),
        cmocka_unit_test(null_pointers_give_none),
        cmocka_unit_test(other_formats_are_not_taken_for_banks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
