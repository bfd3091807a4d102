// Copying and blending one singer's arrays into another's bank.
#include "bank/singers.h"

#include <math.h>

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

static void paired_styles_go_across_names(void **state)
{
    (void)state;
    const tw_voice *voice = tw_bank_voice(donor.bank);
    tw_edit_options options = editing(0, 0.25);
    options.style_pairs = (const tw_style_pair[]){{"Power", "Soft"}, {"Soft", "Soft"}};
    options.style_pair_count = 1;
    built_bank expected = build_bank(default_bank_recipe());
    mix_style(&expected, 0, 0, 0.25);
    assert_edit(voice, &options, expected);

    options.parts = TW_VOICE_PITCH | TW_VOICE_STYLES; // The pair wins over the style of the same name.
    expected = expected_edit(TW_VOICE_PITCH, 0.25);
    mix_style(&expected, 0, 0, 0.25);
    mix_style(&expected, 1, 0, 0.25);
    assert_edit(voice, &options, expected);

    options.style_pair_count = 2;
    assert_edit_refused(voice, options, TW_ERR_ARGUMENT);
    options.style_pair_count = 1;
    static const tw_style_pair unknown[] = {{"Loud", "Soft"}, {"Soft", "Loud"}, {"pitch", "Soft"}};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        options.style_pairs = &unknown[i];
        assert_edit_refused(voice, options, TW_ERR_INVALID);
    }
    options.style_pairs = NULL;
    assert_edit_refused(voice, options, TW_ERR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_TWO_SINGERS(only_the_chosen_floats_differ),
        WITH_TWO_SINGERS(blending_is_linear),
        WITH_TWO_SINGERS(a_banks_own_voice_changes_no_bit),
        WITH_TWO_SINGERS(styles_that_one_side_lacks_are_left_with_a_warning),
        WITH_TWO_SINGERS(paired_styles_go_across_names),
        WITH_TWO_SINGERS(what_a_voice_omits_is_left),
        WITH_TWO_SINGERS(another_backbone_is_refused),
        WITH_TWO_SINGERS(another_length_is_refused),
        WITH_TWO_SINGERS(values_that_are_not_finite_are_refused),
        WITH_TWO_SINGERS(a_voice_without_the_parts_is_refused),
        WITH_TWO_SINGERS(bad_options_and_failed_writes_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
