// The arrays that make a bank one singer: the editor's JSON, copying and blending, and comparing two banks.
#include "bank/opening.h"
#include "support/shell.h"

#include <math.h>

enum { MAX_HEX = 1025 };

typedef struct singer {
    built_bank built;
    tw_bank *bank;
} singer;

/// Every test starts with these. The donor has the target's backbone, with its records elsewhere, and the same styles
/// in the other order.
static singer target, donor;

static void dismiss(singer *who)
{
    tw_bank_close(who->bank);
    free_bank(&who->built);
    who->bank = NULL;
}

static void replace(singer *who, built_bank built)
{
    dismiss(who);
    *who = (singer){built, open_built(&built)};
}

static bank_recipe donor_recipe(void)
{
    static const char *const STYLES[] = {"Power", "Soft", NULL};
    bank_recipe recipe = default_bank_recipe();
    recipe.name = "Donor";
    recipe.voice_seed = 2;
    recipe.vocoder_seed = 2;
    recipe.styles = STYLES;
    recipe.language_count = 3;
    recipe.extra_records = 5;
    return recipe;
}

static int set_up(void **state)
{
    (void)state;
    replace(&target, build_bank(default_bank_recipe()));
    replace(&donor, build_bank(donor_recipe()));
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    dismiss(&target);
    dismiss(&donor);
    return 0;
}

static json_object *json_of(const tw_bank *bank)
{
    written text = {0};
    assert_int_equal(tw_bank_write_voice(bank, collect_bytes, &text, NULL), TW_OK);
    json_object *json = parse_standard_json(text.data, text.size);
    free(text.data);
    return json;
}

static json_object *style_named(json_object *json, const char *name)
{
    json_object *styles = member(json, "styles");
    for (size_t i = 0; i < json_object_array_length(styles); i++) {
        if (strcmp(text_member(json_object_array_get_idx(styles, i), "name"), name) == 0) {
            return json_object_array_get_idx(styles, i);
        }
    }
    fail_msg("There is no style %s", name);
    return NULL;
}

/// The result lasts until the next call.
static const char *donor_hex(size_t offset, size_t count, bool upper_case)
{
    static char hex[MAX_HEX];
    spell_hex(donor.built.data + offset, 4 * count, upper_case, hex);
    return hex;
}

static void assert_hex(json_object *object, const char *key, size_t offset, size_t count)
{
    assert_string_equal(text_member(object, key), donor_hex(offset, count, true));
}

static void set_text(json_object *object, const char *key, const char *text)
{
    json_object_object_add(object, key, json_object_new_string(text));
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

/// Releases `json`.
static tw_status load(json_object *json, tw_voice **voice)
{
    const char *text = json_object_to_json_string(json);
    const tw_status status = tw_voice_load_memory(text, strlen(text), voice, NULL);
    assert_int_equal(*voice != NULL, status == TW_OK);
    json_object_put(json);
    return status;
}

static tw_voice *loaded(json_object *json)
{
    tw_voice *voice = NULL;
    assert_int_equal(load(json, &voice), TW_OK);
    return voice;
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

static tw_edit_options editing(unsigned parts, double amount)
{
    tw_edit_options options = TW_EDIT_OPTIONS_INIT;
    options.parts = parts;
    options.amount = amount;
    return options;
}

static void mix_floats(built_bank *expected, size_t to, size_t from, size_t count, double amount)
{
    for (size_t i = 0; i < 4 * count; i += 4) {
        const double own = (double)peek_bank_float(expected, to + i);
        const double other = (double)peek_bank_float(&donor.built, from + i);
        poke_bank_float(expected, to + i, (float)((1 - amount) * own + amount * other));
    }
}

static void mix_style(built_bank *expected, size_t to, size_t from, double amount)
{
    mix_floats(expected, expected->styles[to].values_offset, donor.built.styles[from].values_offset, 32, amount);
    mix_floats(expected, expected->scalars.values_offset + 4 * to, donor.built.scalars.values_offset + 4 * from, 1,
               amount);
}

static built_bank expected_edit(unsigned parts, double amount)
{
    built_bank expected = build_bank(default_bank_recipe());
    const built_record *to[] = {&expected.pitch, &expected.timing, &expected.base, &expected.default_style};
    const built_record *from[] = {&donor.built.pitch, &donor.built.timing, &donor.built.base,
                                  &donor.built.default_style};
    for (size_t i = 0; i < COUNT_OF(to); i++) {
        if ((parts & (1U << i)) != 0) {
            mix_floats(&expected, to[i]->values_offset, from[i]->values_offset, to[i]->rows, amount);
        }
    }
    if ((parts & TW_VOICE_STYLES) != 0) {
        mix_style(&expected, 0, 1, amount);
        mix_style(&expected, 1, 0, amount);
    }
    return expected;
}

/// Compares every byte of the edited target, and frees `expected`.
static void assert_edit(const tw_voice *voice, const tw_edit_options *options, built_bank expected)
{
    written file = {0};
    tw_error error;
    if (tw_bank_write_edited(target.bank, voice, options, collect_bytes, &file, &error) != TW_OK) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(file.size, expected.size);
    assert_memory_equal(file.data, expected.data, expected.size);
    tw_bank_close(open_flawless(file.data, file.size));
    free(file.data);
    free_bank(&expected);
}

static void only_the_chosen_floats_differ(void **state)
{
    (void)state;
    assert_edit(tw_bank_voice(donor.bank), NULL, expected_edit(TW_VOICE_PITCH | TW_VOICE_BASE | TW_VOICE_DEFAULT, 1));
    tw_voice *from_json = loaded(json_of(donor.bank));
    for (unsigned parts = 1; parts <= TW_VOICE_ALL; parts++) {
        const tw_edit_options options = editing(parts, 1);
        assert_edit(tw_bank_voice(donor.bank), &options, expected_edit(parts, 1));
        assert_edit(from_json, &options, expected_edit(parts, 1));
    }
    tw_voice_free(from_json);
}

static void blending_is_linear(void **state)
{
    (void)state;
    for (int quarters = 0; quarters <= 4; quarters++) {
        const tw_edit_options options = editing(TW_VOICE_ALL, quarters / 4.0);
        assert_edit(tw_bank_voice(donor.bank), &options, expected_edit(TW_VOICE_ALL, options.amount));
    }
}

static void a_banks_own_voice_changes_no_bit(void **state)
{
    (void)state;
    built_bank copies[2];
    for (size_t i = 0; i < 2; i++) {
        copies[i] = build_bank(default_bank_recipe());
        poke_bank_float(&copies[i], copies[i].base.values_offset, -0.0F);
        poke_bank_float(&copies[i], copies[i].base.values_offset + 4, 0x1p-149F);
    }
    replace(&target, copies[0]);
    tw_voice *voice = loaded(json_of(target.bank));
    const tw_edit_options options = editing(TW_VOICE_ALL, 1);
    assert_edit(voice, &options, copies[1]);
    tw_voice_free(voice);
}

static tw_edit_options editing_with_findings(unsigned parts, findings *found)
{
    tw_edit_options options = editing(parts, 1);
    options.on_warning = record_finding;
    options.context = found;
    found->count = 0;
    return options;
}

static void styles_that_one_side_lacks_are_left_with_a_warning(void **state)
{
    (void)state;
    bank_recipe recipe = donor_recipe();
    recipe.styles = (const char *const[]){"Power", "Softer", NULL};
    replace(&donor, build_bank(recipe));
    built_bank expected = build_bank(default_bank_recipe());
    mix_style(&expected, 1, 0, 1);
    findings found;
    const tw_edit_options options = editing_with_findings(TW_VOICE_STYLES, &found);
    assert_edit(tw_bank_voice(donor.bank), &options, expected);
    assert_int_equal(found.count, 2);
}

static void what_a_voice_omits_is_left(void **state)
{
    (void)state;
    json_object *json = json_of(donor.bank);
    json_object_object_del(json, "pitch");
    json_object_object_del(style_named(json, "Soft"), "extra");
    tw_voice *voice = loaded(json);
    built_bank expected = expected_edit(TW_VOICE_ALL - TW_VOICE_PITCH, 1);
    const size_t scalar = expected.scalars.values_offset;
    poke_bank_float(&expected, scalar, peek_bank_float(&target.built, scalar));
    findings found;
    const tw_edit_options options = editing_with_findings(TW_VOICE_ALL, &found);
    assert_edit(voice, &options, expected);
    assert_true(found.count > 0);
    tw_voice_free(voice);
}

static void assert_edit_refused(const tw_voice *voice, tw_edit_options options, tw_status expected)
{
    written file = {0};
    assert_int_equal(tw_bank_write_edited(target.bank, voice, &options, collect_bytes, &file, NULL), expected);
    assert_int_equal(file.size, 0);
}

static void another_backbone_is_refused(void **state)
{
    (void)state;
    bank_recipe recipe = donor_recipe();
    recipe.backbone_seed = 2;
    replace(&donor, build_bank(recipe));
    const tw_edit_options options = editing(TW_VOICE_ALL, 1);
    assert_edit_refused(tw_bank_voice(donor.bank), options, TW_ERR_INVALID);
    tw_voice *voice = loaded(json_of(donor.bank));
    assert_edit_refused(voice, options, TW_ERR_INVALID);
    tw_voice_free(voice);

    // The editor's own files do not say which backbone they are for.
    json_object *json = json_of(donor.bank);
    json_object_object_del(json, "backbone_sha256");
    voice = loaded(json);
    assert_edit(voice, &options, expected_edit(TW_VOICE_ALL, 1));
    tw_voice_free(voice);
}

/// Either the loading or the edit may be what refuses it.
static void assert_json_never_applies(json_object *json)
{
    tw_voice *voice = NULL;
    const tw_status status = load(json, &voice);
    if (status == TW_OK) {
        assert_edit_refused(voice, editing(TW_VOICE_ALL, 1), TW_ERR_INVALID);
    } else {
        assert_int_equal(status, TW_ERR_INVALID);
    }
    tw_voice_free(voice);
}

static void another_length_is_refused(void **state)
{
    (void)state;
    json_object *json = json_of(donor.bank);
    set_text(json, "pitch", donor_hex(donor.built.timing.values_offset, 33, true));
    assert_json_never_applies(json);
    bank_recipe recipe = donor_recipe();
    recipe.quirk = QUIRK_SHORT_BASE;
    replace(&donor, build_bank(recipe));
    assert_edit_refused(tw_bank_voice(donor.bank), editing(TW_VOICE_ALL, 1), TW_ERR_INVALID);
}

static void values_that_are_not_finite_are_refused(void **state)
{
    (void)state;
    json_object *json = json_of(donor.bank);
    set_text(style_named(json, "Soft"), "extra", "0000807F");
    assert_json_never_applies(json);
    json = json_of(donor.bank);
    json_object_object_add(style_named(json, "Soft"), "extra", json_object_new_double(1e300));
    assert_json_never_applies(json);
    for (int i = 0; i < 3; i++) {
        built_bank built = build_bank(donor_recipe());
        const size_t offset = i == 0 ? built.scalars.values_offset : built.styles[1].values_offset + 124;
        poke_bank_float(&built, offset, i == 2 ? NAN : -INFINITY);
        replace(&donor, built);
        assert_edit_refused(tw_bank_voice(donor.bank), editing(TW_VOICE_ALL, 1), TW_ERR_INVALID);
    }
}

static void a_voice_without_the_parts_is_refused(void **state)
{
    (void)state;
    json_object *json = json_of(donor.bank);
    json_object_object_del(json, "timing");
    tw_voice *voice = loaded(json);
    assert_edit_refused(voice, editing(TW_VOICE_TIMING, 1), TW_ERR_INVALID);
    tw_voice_free(voice);
    bank_recipe recipe = default_bank_recipe();
    recipe.parametric = true;
    replace(&donor, build_bank(recipe));
    assert_edit_refused(tw_bank_voice(donor.bank), editing(TW_VOICE_ALL, 1), TW_ERR_INVALID);
}

static void bad_options_and_failed_writes_are_reported(void **state)
{
    (void)state;
    const tw_voice *voice = tw_bank_voice(donor.bank);
    assert_edit_refused(voice, editing(TW_VOICE_ALL, 1.01), TW_ERR_ARGUMENT);
    assert_edit_refused(voice, editing(TW_VOICE_ALL, -0.01), TW_ERR_ARGUMENT);
    assert_edit_refused(voice, editing(TW_VOICE_ALL, (double)NAN), TW_ERR_ARGUMENT);
    assert_edit_refused(NULL, editing(TW_VOICE_ALL, 1), TW_ERR_ARGUMENT);
    assert_int_equal(tw_bank_write_edited(target.bank, voice, NULL, refuse_bytes, NULL, NULL), TW_ERR_IO);
}

typedef struct changes {
    size_t total, of_kind[TW_CHANGE_SCRAMBLED + 1];
    tw_bank_difference last[TW_CHANGE_SCRAMBLED + 1];
    tw_bank_change latest;
} changes;

static void record_change(void *context, const tw_bank_difference *difference)
{
    changes *found = context;
    assert_true(difference->change >= found->latest || difference->change >= TW_CHANGE_SECTION);
    found->latest = difference->change;
    found->total++;
    found->of_kind[difference->change]++;
    found->last[difference->change] = *difference;
}

static changes changes_to(built_bank built)
{
    replace(&donor, built);
    changes found = {0};
    changes backwards = {0};
    tw_bank_diff(target.bank, donor.bank, record_change, &found);
    tw_bank_diff(donor.bank, target.bank, record_change, &backwards);
    assert_memory_equal(found.of_kind, backwards.of_kind, sizeof found.of_kind);
    return found;
}

/// The one difference that flipping a bit of the target makes.
static tw_bank_difference only_change(size_t offset, tw_bank_change expected)
{
    built_bank built = build_bank(default_bank_recipe());
    built.data[offset] ^= 1U;
    const changes found = changes_to(built);
    assert_int_equal(found.of_kind[expected], 1);
    assert_int_equal(found.total, 1);
    return found.last[expected];
}

static void assert_record_change(const built_record *record, size_t offset, tw_bank_change expected)
{
    const tw_bank_difference difference = only_change(offset, expected);
    assert_int_equal(difference.section, record->section);
    assert_int_equal(difference.record, record->index);
    assert_ptr_equal(difference.record_a, record_of(target.bank, record));
    assert_ptr_equal(difference.record_b, record_of(donor.bank, record));
}

static void one_changed_bit_is_one_difference(void **state)
{
    (void)state;
    const built_bank *built = &target.built;
    assert_int_equal(changes_to(build_bank(default_bank_recipe())).total, 0);
    tw_bank_difference found = only_change(built_property_named(built, ".name")->value_offset, TW_CHANGE_PROPERTY);
    assert_blob_text(found.name, ".name");
    assert_blob_text(found.a, "Test Voice");
    assert_blob_text(found.b, "Uest Voice");
    only_change(built->size - 5, TW_CHANGE_PROPERTY);
    found = only_change(built_setting_named(built, "ac_thop")->value_offset + 8, TW_CHANGE_SETTING);
    assert_blob_text(found.name, "ac_thop");
    assert_true(found.setting_a->numbers[1] == 48000 && found.setting_b->numbers[1] > 48000);
    assert_blob_text(only_change(built->pitch.values_offset, TW_CHANGE_VOICE).name, "pitch");
    assert_blob_text(only_change(built->scalars.values_offset + 4, TW_CHANGE_VOICE).name, "Power");
    const built_record *dictionary = first_built_record(built, 2, "_psv2");
    found = only_change(dictionary->payload_offset + dictionary->payload_size - 1, TW_CHANGE_DICTIONARY);
    assert_blob_text(found.name, "japanese-phones");
    for (size_t section = 0; section < 4; section++) {
        const built_record *tensor = first_built_record(built, section, "prim4");
        assert_record_change(tensor, tensor->payload_offset + 4, TW_CHANGE_V4);
        assert_record_change(tensor, tensor->payload_offset + 16, TW_CHANGE_TENSOR);
        assert_record_change(tensor, tensor->values_offset + 29, TW_CHANGE_TENSOR);
        assert_record_change(tensor + 1, tensor[1].values_offset, TW_CHANGE_TENSOR);
    }
    const built_record *layer = first_built_record(built, 2, "modl1");
    assert_record_change(layer, layer->payload_offset + 16, TW_CHANGE_RECORD);
    layer = first_built_record(built, 2, "moda0");
    assert_record_change(layer, layer->offset + 8, TW_CHANGE_RECORD);
    layer = first_built_record(built, 1, "modl0");
    assert_record_change(layer, layer->offset + 15, TW_CHANGE_SCRAMBLED);
    assert_int_equal(only_change(built->sections[3].offset + 4, TW_CHANGE_SECTION).section, 3);
}

static void the_scrambled_words_of_a_voice_array_are_compared_too(void **state)
{
    (void)state;
    assert_record_change(&target.built.pitch, target.built.pitch.offset + 4, TW_CHANGE_SCRAMBLED);
    assert_record_change(&target.built.timing, target.built.timing.offset + 15, TW_CHANGE_SCRAMBLED);
}

static void arrays_have_a_distance_and_a_cosine(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    double energy = 0;
    for (size_t i = 0; i < 32; i++) {
        const float value = peek_bank_float(&built, built.base.values_offset + 4 * i);
        poke_bank_float(&built, built.base.values_offset + 4 * i, -2 * value);
        energy += (double)value * (double)value;
    }
    const tw_bank_difference opposite = changes_to(built).last[TW_CHANGE_VOICE];
    assert_true(fabs(opposite.distance - 3 * sqrt(energy)) < 1e-5 && fabs(opposite.cosine + 1) < 1e-6);
    const tw_bank_difference shorter = changes_to(bank_with_quirk(QUIRK_SHORT_TIMING)).last[TW_CHANGE_VOICE];
    assert_true(isnan(shorter.distance) && isnan(shorter.cosine));
}

static void another_singer_differs_in_no_tensor(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
    recipe.voice_seed = 2;
    const changes found = changes_to(build_bank(recipe));
    const built_section *sections = target.built.sections;
    assert_int_equal(found.of_kind[TW_CHANGE_PROPERTY], 2);
    assert_int_equal(found.of_kind[TW_CHANGE_SETTING], 3);
    assert_int_equal(found.of_kind[TW_CHANGE_VOICE], 6);
    assert_int_equal(found.of_kind[TW_CHANGE_V4], 2);
    const size_t scrambled = sections[0].record_count + sections[1].record_count + sections[3].record_count;
    assert_int_equal(found.of_kind[TW_CHANGE_SCRAMBLED], scrambled);
    assert_int_equal(found.total, 13 + scrambled);
}

static void another_style_or_language_does_not_shift_the_comparison(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
    recipe.styles = (const char *const[]){"Soft", "Power", "Airy", NULL};
    recipe.language_count = 3;
    const changes found = changes_to(build_bank(recipe));
    assert_blob_text(found.last[TW_CHANGE_VOICE].name, "Airy");
    assert_null(found.last[TW_CHANGE_VOICE].array_a);
    assert_int_equal(found.of_kind[TW_CHANGE_DICTIONARY], 2);
    assert_int_equal(found.of_kind[TW_CHANGE_TENSOR] + found.of_kind[TW_CHANGE_V4], 0);
}

static void a_superseded_record_is_no_difference(void **state)
{
    (void)state;
    assert_int_equal(changes_to(bank_with_quirk(QUIRK_STALE_NAME_FIRST)).total, 0);
}

#define WITH_TWO_SINGERS(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_TWO_SINGERS(the_export_is_the_editors_json),
        WITH_TWO_SINGERS(any_name_gives_valid_json),
        WITH_TWO_SINGERS(an_export_loads_as_the_same_voice),
        WITH_TWO_SINGERS(the_other_spellings_load_too),
        WITH_TWO_SINGERS(malformed_json_is_refused),
        WITH_TWO_SINGERS(only_the_chosen_floats_differ),
        WITH_TWO_SINGERS(blending_is_linear),
        WITH_TWO_SINGERS(a_banks_own_voice_changes_no_bit),
        WITH_TWO_SINGERS(styles_that_one_side_lacks_are_left_with_a_warning),
        WITH_TWO_SINGERS(what_a_voice_omits_is_left),
        WITH_TWO_SINGERS(another_backbone_is_refused),
        WITH_TWO_SINGERS(another_length_is_refused),
        WITH_TWO_SINGERS(values_that_are_not_finite_are_refused),
        WITH_TWO_SINGERS(a_voice_without_the_parts_is_refused),
        WITH_TWO_SINGERS(bad_options_and_failed_writes_are_reported),
        WITH_TWO_SINGERS(one_changed_bit_is_one_difference),
        WITH_TWO_SINGERS(the_scrambled_words_of_a_voice_array_are_compared_too),
        WITH_TWO_SINGERS(arrays_have_a_distance_and_a_cosine),
        WITH_TWO_SINGERS(another_singer_differs_in_no_tensor),
        WITH_TWO_SINGERS(another_style_or_language_does_not_shift_the_comparison),
        WITH_TWO_SINGERS(a_superseded_record_is_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
