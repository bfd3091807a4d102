// Comparing two banks.
#include "bank/singers.h"

#include <math.h>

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_TWO_SINGERS(one_changed_bit_is_one_difference),
        WITH_TWO_SINGERS(the_scrambled_words_of_a_voice_array_are_compared_too),
        WITH_TWO_SINGERS(arrays_have_a_distance_and_a_cosine),
        WITH_TWO_SINGERS(another_singer_differs_in_no_tensor),
        WITH_TWO_SINGERS(another_style_or_language_does_not_shift_the_comparison),
        WITH_TWO_SINGERS(a_superseded_record_is_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
