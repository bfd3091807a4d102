// No cut and no damage makes a bank unsafe to use.
#include "bank/opening.h"
#include "cli/report/report.h"
#include "support/rng.h"

/// Reads every byte, so that a sanitiser sees a pointer or size that is wrong.
static bool touch_bytes(void *context, const void *data, size_t size)
{
    (void)context;
    const volatile uint8_t *bytes = data;
    for (size_t i = 0; i < size; i++) {
        (void)bytes[i];
    }
    return true;
}

static void touch_blobs(const tw_blob *blobs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        touch_bytes(NULL, blobs[i].data, blobs[i].size);
    }
}

static void touch_difference(void *context, const tw_bank_difference *difference)
{
    (void)context;
    touch_blobs((tw_blob[]){difference->name, difference->a, difference->b}, 3);
}

static void walk_lists(const tw_bank *bank)
{
    const tw_bank_property *property = NULL;
    for (size_t i = 0; (property = tw_bank_property_at(bank, i)) != NULL; i++) {
        touch_blobs((tw_blob[]){property->key, property->value}, 2);
    }
    const tw_bank_setting *setting = NULL;
    for (size_t i = 0; (setting = tw_bank_setting_at(bank, i)) != NULL; i++) {
        touch_blobs(&setting->name, 1);
        if (setting->type == TW_SETTING_STRING) {
            touch_blobs(setting->strings, setting->count);
        } else {
            touch_bytes(NULL, setting->numbers, setting->count * sizeof(double));
        }
    }
    const tw_bank_dictionary *dictionary = NULL;
    for (size_t i = 0; (dictionary = tw_bank_dictionary_at(bank, i)) != NULL; i++) {
        for (size_t table = 0; table < 4; table++) {
            touch_blobs(dictionary->tables[table], dictionary->lengths[table]);
        }
    }
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(tw_bank_voice(bank), i)) != NULL; i++) {
        touch_blobs(&array->name, 1);
        touch_bytes(NULL, array->values, array->count * sizeof(float));
    }
}

static void use_everything(const tw_bank *bank, const tw_bank *sound)
{
    walk_lists(bank);
    report_clipping clipping[5];
    report_count_clipping(bank, clipping);
    for (size_t section = 0; section < 4; section++) {
        const tw_bank_record *record = NULL;
        for (size_t i = 0; (record = tw_bank_record_at(bank, section, i)) != NULL; i++) {
            touch_blobs(&record->payload, 1);
        }
    }
    char hex[65];
    tw_bank_digest(bank, TW_DIGEST_ALL_SECTIONS, hex);
    tw_bank_export(bank, TW_READING_COLUMNS, touch_bytes, NULL, NULL);
    tw_bank_export(bank, TW_READING_RAW, touch_bytes, NULL, NULL);
    tw_bank_write_voice(bank, touch_bytes, NULL, NULL);
    tw_bank_diff(bank, sound, touch_difference, NULL);
    tw_bank_diff(sound, bank, touch_difference, NULL);
    tw_edit_options options = TW_EDIT_OPTIONS_INIT;
    options.parts = TW_VOICE_ALL;
    tw_bank_write_edited(bank, tw_bank_voice(sound), &options, touch_bytes, NULL, NULL);
    tw_bank_write_edited(sound, tw_bank_voice(bank), &options, touch_bytes, NULL, NULL);
}

static void check_span_is_inside(void *context, const tw_span *span)
{
    const size_t *size = context;
    assert_true(span->offset <= *size && span->size <= *size - span->offset);
}

static bool opens_and_is_usable(const built_bank *damaged, bool verify, const tw_bank *sound)
{
    size_t size = damaged->size;
    tw_bank_options options = TW_BANK_OPTIONS_INIT;
    options.verify = verify;
    options.on_span = check_span_is_inside;
    options.context = &size;
    tw_bank *bank = NULL;
    tw_error error;
    if (tw_bank_open_memory(damaged->data, size, &options, &bank, &error) != TW_OK) {
        assert_null(bank);
        assert_true(error.message[0] != '\0' && (size < 16 || error.offset <= (int64_t)size));
        return false;
    }
    use_everything(bank, sound);
    tw_bank_close(bank);
    return true;
}

static built_bank copy_of_start(const built_bank *built, size_t size)
{
    const built_bank copy = {.data = malloc(size), .size = size};
    if (copy.data == NULL) {
        abort();
    }
    memcpy(copy.data, built->data, size);
    return copy;
}

static void every_truncation_is_refused(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    tw_bank *sound = open_built(&built);
    for (size_t size = 1; size < built.size; size++) {
        built_bank cut = copy_of_start(&built, size);
        assert_false(opens_and_is_usable(&cut, false, sound));
        if (size >= 16) {
            // Hiding the cut from the first check lets the later ones meet it.
            poke_bank(&cut, 8, 8, size);
            assert_false(opens_and_is_usable(&cut, size % 4 == 0, sound));
        }
        free_bank(&cut);
    }
    tw_bank_close(sound);
    free_bank(&built);
}

/// Most bytes are padding or floats, so half of the damage is aimed at the words that begin a record.
static size_t place_to_damage(const built_bank *built, rng *random)
{
    if (rng_chance(random, 0.5)) {
        const built_section *section = &built->sections[rng_chance(random, 0.6) ? 2 : rng_between(random, 0, 3)];
        return section->records[rng_between(random, 0, section->record_count - 1)].offset +
               4 * rng_between(random, 1, 9);
    }
    return rng_chance(random, 0.1) ? rng_between(random, 0, 260) : rng_between(random, 0x1000, built->size - 4);
}

static void damaged_banks_are_refused_or_safe_to_use(void **state)
{
    (void)state;
    static const uint32_t WORDS[] = {0, 1, 2, 3, 32, 0x10000, 0x40000000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    built_bank built = build_bank(default_bank_recipe());
    tw_bank *sound = open_built(&built);
    size_t opened = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        rng random = {seed};
        built_bank damaged = copy_of_start(&built, built.size);
        for (uint64_t i = 0; i <= seed % 3; i++) {
            const size_t offset = place_to_damage(&built, &random);
            if (rng_chance(&random, 0.5)) {
                poke_bank(&damaged, offset, 4, WORDS[rng_between(&random, 0, COUNT_OF(WORDS) - 1)]);
            } else {
                damaged.data[offset] ^= (uint8_t)(1U << rng_between(&random, 0, 7));
            }
        }
        const bool plain = opens_and_is_usable(&damaged, false, sound);
        const bool verified = opens_and_is_usable(&damaged, true, sound);
        assert_true(plain || !verified);
        opened += plain;
        free_bank(&damaged);
    }
    assert_in_range(opened, 100, 900);
    tw_bank_close(sound);
    free_bank(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(damaged_banks_are_refused_or_safe_to_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
