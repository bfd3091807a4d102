// A bank's voice as the editor's JSON: writing it, and reading it.
#include "bank/singers.h"
#include "support/shell.h"

#include <math.h>

static void assert_hex(json_object *object, const char *key, size_t offset, size_t count)
{
    assert_string_equal(text_member(object, key), donor_hex(offset, count, true));
}

static void assert_digest_member(json_object *json, const char *key, tw_digest which)
{
    char hex[65];
    tw_bank_digest(donor.bank, which, hex);
    const char *stated = text_member(json, key);
    assert_int_equal(strlen(stated), strlen(hex));
    for (size_t i = 0; hex[i] != '\0'; i++) {
        assert_int_equal((unsigned char)stated[i] | 0x20U, hex[i]); // In either case.
    }
}

static void the_export_is_the_editors_json(void **state)
{
    (void)state;
    const built_bank *built = &donor.built;
    json_object *json = json_of(donor.bank);
    assert_string_equal(text_member(json, "name"), "Donor");
    assert_string_equal(text_member(json, "vendor"), "Synthetic Test Data");
    assert_string_equal(text_member(json, "version"), "101");
    assert_string_equal(text_member(json, "language"), "japanese");
    assert_string_equal(text_member(json, "phoneset"), "romaji");
    assert_string_equal(json_object_to_json_string_ext(member(json, "support_languages"), JSON_C_TO_STRING_PLAIN),
                        "[\"mandarin\",\"english\",\"japanese\"]");
    assert_hex(json, "pitch", built->pitch.values_offset, 32);
    assert_hex(json, "timing", built->timing.values_offset, 128);
    assert_int_equal(json_object_array_length(member(json, "styles")), 4);
    assert_hex(style_named(json, "(base)"), "data", built->base.values_offset, 32);
    assert_hex(style_named(json, "(default)"), "data", built->default_style.values_offset, 32);
    assert_hex(style_named(json, "Power"), "data", built->styles[0].values_offset, 32);
    assert_hex(style_named(json, "Soft"), "data", built->styles[1].values_offset, 32);
    assert_hex(style_named(json, "Soft"), "extra", built->scalars.values_offset + 4, 1);
    assert_digest_member(json, "sing_model", TW_DIGEST_SING_MODEL);
    assert_digest_member(json, "backbone_sha256", TW_DIGEST_BACKBONE);
    json_object_put(json);
    assert_int_equal(tw_bank_write_voice(donor.bank, refuse_bytes, NULL, NULL), TW_ERR_IO);
}

static void any_name_gives_valid_json(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
    recipe.name = "Caf\xC3\xA9 \"a\\b\"\n\1";
    replace(&donor, build_bank(recipe));
    json_object *json = json_of(donor.bank);
    assert_string_equal(text_member(json, "name"), recipe.name);
    json_object_put(json);
    recipe.name = "Not \xFF\xC3 UTF-8";
    replace(&donor, build_bank(recipe));
    json_object_put(json_of(donor.bank));
}

static const tw_voice_array *array_named(const tw_voice *voice, tw_blob name)
{
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(voice, i)) != NULL; i++) {
        if (array->name.size == name.size && memcmp(array->name.data, name.data, name.size) == 0) {
            break;
        }
    }
    return array;
}

/// Frees `voice`.
static void assert_is_donors(tw_voice *voice)
{
    for (size_t i = 0; i < 6; i++) {
        const tw_voice_array *expected = tw_voice_array_at(tw_bank_voice(donor.bank), i);
        const tw_voice_array *array = array_named(voice, expected->name);
        assert_non_null(array);
        assert_int_equal(array->part, expected->part);
        assert_int_equal(array->count, expected->count);
        assert_memory_equal(array->values, expected->values, expected->count * sizeof(float));
        assert_true(i < 4 ? isnan(array->scalar) : array->scalar == expected->scalar);
        assert_true(array->section == 0 && array->record == 0);
    }
    assert_null(tw_voice_array_at(voice, 6));
    tw_voice_free(voice);
}

static void an_export_loads_as_the_same_voice(void **state)
{
    (void)state;
    assert_is_donors(loaded(json_of(donor.bank)));
    written text = {0};
    assert_int_equal(tw_bank_write_voice(donor.bank, collect_bytes, &text, NULL), TW_OK);
    enter_empty_folder("bank_voice");
    save_bytes("voice.json", text.data, text.size);
    free(text.data);
    tw_voice *voice = NULL;
    assert_int_equal(tw_voice_load_file("voice.json", &voice, NULL), TW_OK);
    assert_is_donors(voice);
    assert_int_equal(tw_voice_load_file("absent.json", &voice, NULL), TW_ERR_IO);
    assert_null(voice);
    tw_voice_free(NULL);
}

static json_object *add_style(json_object *json, const char *name, const built_record *vector)
{
    json_object *style = json_object_new_object();
    set_text(style, "name", name);
    set_text(style, "data", donor_hex(vector->values_offset, 32, false));
    json_object_array_add(member(json, "styles"), style);
    return style;
}

static void the_other_spellings_load_too(void **state)
{
    (void)state;
    const built_bank *built = &donor.built;
    json_object *json = json_tokener_parse("{\"styles\": [], \"unknown\": [1]}");
    set_text(json, "duration_style", donor_hex(built->timing.values_offset, 128, false));
    set_text(json, "f0_style", donor_hex(built->pitch.values_offset, 32, false));
    json_object_object_add(add_style(json, "Power", &built->styles[0]), "extra",
                           json_object_new_double((double)peek_bank_float(built, built->scalars.values_offset)));
    add_style(json, "(default)", &built->default_style);
    json_object *soft = add_style(json, "Soft", &built->styles[1]);
    set_text(soft, "extra", donor_hex(built->scalars.values_offset + 4, 1, false));
    add_style(json, "(base)", &built->base);
    assert_is_donors(loaded(json));
}

static void malformed_json_is_refused(void **state)
{
    (void)state;
    const char *const texts[] = {"", "[]", "{", "{'pitch':7}", "{'styles':{}}", "{'styles':[7]}", "{'styles':[{}]}"};
    tw_voice *voice = NULL;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        char *text = unquote(texts[i]);
        assert_int_not_equal(tw_voice_load_memory(text, strlen(text), &voice, NULL), TW_OK);
        assert_null(voice);
        free(text);
    }
    const char *const changes[][2] = {
        {"data", "0000803G"}, {"data", "0000803"}, {"data", "000080"}, {"extra", "803F"}, {"name", "Power"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        json_object *json = json_of(donor.bank);
        set_text(style_named(json, "Soft"), changes[i][0], changes[i][1]);
        assert_int_not_equal(load(json, &voice), TW_OK);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_TWO_SINGERS(the_export_is_the_editors_json),    WITH_TWO_SINGERS(any_name_gives_valid_json),
        WITH_TWO_SINGERS(an_export_loads_as_the_same_voice), WITH_TWO_SINGERS(the_other_spellings_load_too),
        WITH_TWO_SINGERS(malformed_json_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
