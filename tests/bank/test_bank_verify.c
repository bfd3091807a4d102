// Each of the 25 checks of a bank, broken in turn: 1 to 14 are invariants, which fail, and the rest only warn.
#include "bank/opening.h"

#include <math.h>

enum { LAST_INVARIANT = 14, INDEX_BLOCK = 16, CHAIN_START = 0x1010 };

/// Where a finding may point.
typedef struct region {
    size_t start, end;
} region;

/// Every test starts from this, and the last step of each case restores it.
static built_bank built;

static void rebuild(bank_quirk quirk)
{
    free_bank(&built);
    built = bank_with_quirk(quirk);
}

static int set_up(void **state)
{
    (void)state;
    rebuild(QUIRK_NONE);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    free_bank(&built);
    return 0;
}

static bool is_of_check(const tw_error *finding, int check)
{
    char prefix[24];
    snprintf(prefix, sizeof prefix, "check %d: ", check);
    return strncmp(finding->message, prefix, strlen(prefix)) == 0;
}

static void assert_error_is_first_failure(const findings *found, tw_status status, const tw_error *error)
{
    for (size_t i = 0; i < found->count; i++) {
        if (found->items[i].status != TW_OK) {
            assert_int_equal(status, found->items[i].status);
            assert_int_equal(error->offset, found->items[i].offset);
            assert_string_equal(error->message, found->items[i].message);
            return;
        }
    }
    assert_int_equal(status, TW_OK);
}

static tw_status verify(findings *found)
{
    const tw_bank_options options = finding_options(true, found);
    tw_bank *bank = NULL;
    tw_error error = {0};
    const tw_status status = tw_bank_open_memory(built.data, built.size, &options, &bank, &error);
    assert_int_equal(bank != NULL, status == TW_OK);
    tw_bank_close(bank);
    assert_error_is_first_failure(found, status, &error);
    return status;
}

static tw_status assert_found(int check, region where)
{
    findings found;
    const tw_status status = verify(&found);
    const bool must_fail = check <= LAST_INVARIANT;
    for (size_t i = 0; i < found.count && (status != TW_OK) == must_fail; i++) {
        const tw_error *finding = &found.items[i];
        const bool inside = finding->offset >= (int64_t)where.start && finding->offset < (int64_t)where.end;
        if (is_of_check(finding, check) && (finding->status != TW_OK) == must_fail && (inside || !must_fail)) {
            rebuild(QUIRK_NONE);
            return finding->status;
        }
    }
    for (size_t i = 0; i < found.count; i++) {
        print_error("Status %d at %lld: %s\n", (int)found.items[i].status, (long long)found.items[i].offset,
                    found.items[i].message);
    }
    fail_msg("Expected check %d, from %zu to %zu", check, where.start, where.end);
    return status;
}

static void assert_warns(int check)
{
    assert_found(check, (region){0, built.size});
}

static void add_to_word(size_t offset, int amount)
{
    poke_bank(&built, offset, 4, (uint64_t)((int64_t)peek_bank(&built, offset, 4) + amount));
}

static const built_property *property(const char *key)
{
    return built_property_named(&built, key);
}

static const built_setting *setting(const char *name)
{
    return built_setting_named(&built, name);
}

static const built_record *record(const char *name)
{
    return first_built_record(&built, 2, name);
}

static region in_property(const char *key)
{
    return (region){property(key)->offset, property(key)->offset + property(key)->size};
}

static region in_record(const built_record *damaged)
{
    return (region){damaged->offset, damaged->payload_offset + damaged->payload_size};
}

/// With the byte after it, where a reader runs out.
static region up_to_end(region where)
{
    return (region){where.start, where.end + 1};
}

static region in_section(size_t section)
{
    return (region){built.sections[section].offset, built.sections[section].offset + built.sections[section].size};
}

static size_t index_entry(size_t slot)
{
    return BANK_INDEX_START + slot * BANK_INDEX_ENTRY_SIZE;
}

static size_t entry_of(const char *key)
{
    return index_entry((size_t)property(key)->slot);
}

static region in_entry(size_t entry)
{
    return (region){entry, entry + BANK_INDEX_ENTRY_SIZE};
}

static void a_sound_bank_has_no_findings(void **state)
{
    (void)state;
    tw_bank_close(open_flawless(built.data, built.size));
}

static void check_1_header(void **state)
{
    (void)state;
    add_to_word(8, 1);
    assert_found(1, (region){8, 16});
    poke_bank(&built, 12, 4, 1);
    assert_found(1, (region){8, 16});
    built.data[1] ^= 1U;
    assert_found(1, (region){0, 4});
}

static void check_2_index_block(void **state)
{
    (void)state;
    const region index = {INDEX_BLOCK, CHAIN_START};
    poke_bank(&built, INDEX_BLOCK + 4, 2, 1);
    assert_found(2, index);
    add_to_word(CHAIN_START - 4, 1);
    assert_found(2, index);
    poke_bank(&built, INDEX_BLOCK, 4, built.size);
    assert_found(2, index);
    poke_bank(&built, INDEX_BLOCK, 4, 0);
    assert_found(2, index);
}

static void check_3_chain_record(void **state)
{
    (void)state;
    add_to_word(in_property(".vendor").end - 4, 1);
    assert_found(3, in_property(".vendor"));
    add_to_word(property(".vendor")->value_offset - 4, -1);
    assert_found(3, in_property(".vendor"));
    poke_bank(&built, property(".vendor")->offset + 6, 2, 0xFFFF);
    assert_found(3, in_property(".vendor"));
}

static void check_4_chain_tiles(void **state)
{
    (void)state;
    built.size = property("\1two")->offset + 3;
    poke_bank(&built, 8, 8, built.size);
    assert_found(4, in_property("\1two"));
    built.size -= 10;
    poke_bank(&built, 8, 8, built.size);
    assert_found(4, in_property("\1two"));
}

static void check_5_index_entry(void **state)
{
    (void)state;
    const size_t entry = entry_of(".vendor");
    add_to_word(entry, 1);
    assert_found(5, in_entry(entry));
    add_to_word(entry + 4, 1);
    assert_found(5, in_entry(entry));
    poke_bank(&built, entry + 8, 4, 0x80000000);
    assert_found(5, in_entry(entry));

    // The hash of this key without sign extension.
    poke_bank(&built, entry_of("\x91"), 4, (uint32_t)((2166136261U ^ 0x91U) * 16777619U));
    assert_found(5, in_entry(entry_of("\x91")));
}

static void check_6_key_indexed_twice(void **state)
{
    (void)state;
    const size_t last_slot = index_entry(338);
    memcpy(built.data + last_slot, built.data + entry_of(".name"), BANK_INDEX_ENTRY_SIZE);
    assert_found(6, (region){INDEX_BLOCK, CHAIN_START});
    rebuild(QUIRK_STALE_NAME_FIRST);
    memcpy(built.data + last_slot, built.data + entry_of(".name"), 4);
    poke_bank(&built, last_slot + 4, 8, built.properties[0].offset);
    assert_found(6, (region){INDEX_BLOCK, in_property(".name").end});
}

static void check_7_configuration(void **state)
{
    (void)state;
    const size_t blob = property("\x91")->value_offset;
    add_to_word(blob, 1);
    assert_found(7, in_property("\x91"));
    add_to_word(blob + 4, 1);
    assert_found(7, in_property("\x91"));
    add_to_word(blob + 4, -1);
    assert_found(7, in_property("\x91"));
    poke_bank(&built, blob + 4, 4, UINT32_MAX);
    assert_found(7, in_property("\x91"));
    poke_bank(&built, setting("ac_thop")->value_offset - 4, 4, 0x20000000);
    assert_found(7, in_property("\x91"));
}

static void check_8_sections_are_named(void **state)
{
    (void)state;
    const char *const models[] = {"model_duration", "model_timbre_pred", "model_vocoder"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        built.data[setting(models[i])->value_offset + 10] ^= 0x40U;
        assert_found(8, in_property("\x91"));
    }
    for (size_t section = 0; section < 4; section++) {
        add_to_word(built.sections[section].offset, 1);
        assert_found(8, in_section(section));
    }
}

static const built_record *last_record(size_t section)
{
    return &built.sections[section].records[built.sections[section].record_count - 1];
}

static void check_9_sections_walk(void **state)
{
    (void)state;
    for (size_t section = 0; section < 4; section++) {
        poke_bank(&built, last_record(section)->offset, 4, 0x7FCA42FF);
        assert_found(9, in_record(last_record(section)));
        add_to_word(last_record(section)->offset + 16, 1);
        assert_found(9, in_record(last_record(section)));
        add_to_word(last_record(section)->offset + 16, -4);
        assert_found(9, in_record(last_record(section)));
    }
}

static void either_marker_is_accepted_anywhere(void **state)
{
    (void)state;
    for (size_t i = 0; i < built.sections[2].record_count; i++) {
        built.data[built.sections[2].records[i].offset + 1] ^= 1U;
    }
    tw_bank_close(open_flawless(built.data, built.size));
}

static void check_10_tree(void **state)
{
    (void)state;
    built.data[record("moda0")->offset + 5] = 0x07;
    assert_found(10, in_record(record("moda0")));
    built.data[record("moda0")->offset + 11] = 0xC0;
    assert_found(10, in_record(record("moda0")));
    add_to_word(record("_rldtg0")->offset + 12, -1);
    assert_found(10, in_section(2));
    add_to_word(record("_rldtg0")->offset + 12, 1);
    assert_found(10, up_to_end(in_section(2)));
}

static void check_11_tensor_sizes(void **state)
{
    (void)state;
    add_to_word(record("prim4")->payload_offset + 12, 1);
    assert_found(11, in_record(record("prim4")));
    add_to_word(record("prim4")->values_offset - 4, 1);
    assert_found(11, in_record(record("prim4")));

    // As many integers as before, but fewer rows than scales.
    poke_bank(&built, record("prim4")->values_offset - 8, 4, record("prim4")->columns);
    poke_bank(&built, record("prim4")->values_offset - 4, 4, record("prim4")->rows);
    assert_found(11, in_record(record("prim4")));
    add_to_word(record("prim1")->payload_offset, -1);
    assert_found(11, in_record(record("prim1")));
    add_to_word(record("prim0")->payload_offset + 4, 1);
    assert_found(11, in_record(record("prim0")));

    // The right sizes in 32-bit arithmetic.
    add_to_word(record("prim1")->payload_offset, 0x40000000);
    assert_found(11, in_record(record("prim1")));
    add_to_word(record("prim0")->payload_offset, 0x40000000);
    assert_found(11, in_record(record("prim0")));
}

static void check_12_numbers(void **state)
{
    (void)state;
    for (size_t section = 0; section < 4; section++) {
        const built_record *tensor = first_built_record(&built, section, "prim4");
        poke_bank_float(&built, tensor->values_offset - 12, section % 2 == 0 ? NAN : INFINITY);
        assert_found(12, in_record(tensor));
    }
    poke_bank_float(&built, built.base.values_offset + 124, -INFINITY);
    assert_found(12, in_record(&built.base));
    poke_bank_float(&built, record("prim0")->values_offset + 44, NAN);
    assert_found(12, in_record(record("prim0")));

    // So small a scale that the floats of its row cannot tell the integers apart.
    poke_bank_float(&built, record("prim4")->payload_offset + 16, 0x1p-145F);
    assert_found(12, in_record(record("prim4")));
    poke_bank_float(&built, record("prim4")->payload_offset + 16, 0);
    tw_bank_close(open_flawless(built.data, built.size));
}

static void check_13_tables(void **state)
{
    (void)state;
    poke_bank(&built, record("_psv2")->payload_offset, 4, UINT32_MAX);
    assert_found(13, in_record(record("_psv2")));
    add_to_word(in_record(record("_psv2")).end - 8, -1);
    assert_found(13, in_record(record("_psv2")));
    add_to_word(record("_stbkv1")->payload_offset, -1);
    assert_found(13, in_record(record("_stbkv1")));
    add_to_word(record("_stbkv1")->payload_offset, 1);
    assert_found(13, up_to_end(in_record(record("_stbkv1"))));
    rebuild(QUIRK_SHORT_CLASS_TABLE);
    assert_found(13, in_record(record("_psv2")));
    rebuild(QUIRK_SHORT_SHARED_TABLE);
    assert_found(13, in_record(record("_psv2")));
}

static void check_14_style_block(void **state)
{
    (void)state;
    const bank_quirk quirks[] = {QUIRK_MISSING_STYLE_VECTOR, QUIRK_EXTRA_SCALAR, QUIRK_NO_SCALARS};
    for (size_t i = 0; i < COUNT_OF(quirks); i++) {
        rebuild(quirks[i]);
        assert_found(14, (region){record("_stbkv1")->offset, in_section(2).end});
    }
}

static void check_15_container(void **state)
{
    (void)state;
    poke_bank(&built, 4, 4, 11);
    assert_warns(15);
    rebuild(QUIRK_LONG_INDEX);
    assert_warns(15);
    built.data[index_entry(100)] = 1;
    assert_warns(15);
    built.data[index_entry(339)] = 1;
    assert_warns(15);
    rebuild(QUIRK_STALE_NAME_LAST);
    assert_warns(15);
    memset(built.data + entry_of(".name"), 0, BANK_INDEX_ENTRY_SIZE);
    assert_warns(15);
}

static void check_16_settings(void **state)
{
    (void)state;
    built.data[setting("ac_thop")->offset + 10] ^= (unsigned)('a' ^ 'A');
    assert_warns(16);
    add_to_word(setting("ac_thop")->offset + 4, 100);
    assert_warns(16);
    built.data[setting("language")->value_offset] = 'x';
    assert_warns(16);
    built.data[property(".phoneset")->value_offset] = 'x';
    assert_warns(16);
}

/// Changes a byte of section 3's key everywhere that the file has it, and the key's hash.
static void rename_vocoder(size_t position)
{
    const built_property *vocoder = &built.properties[built.sections[3].property];
    uint8_t *key = built.data + vocoder->offset + 8;
    key[position] ^= 1U;
    built.data[setting("model_vocoder")->value_offset + position] ^= 1U;
    poke_bank(&built, index_entry((size_t)vocoder->slot), 4, bank_key_hash(key, vocoder->key_size));
}

static void check_17_architectures_and_keys(void **state)
{
    (void)state;
    const char *const names[] = {"model_duration_arch", "model_timbre_arch", "model_vocoder_arch"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        built.data[setting(names[i])->value_offset] = 'x';
        assert_warns(17);
    }
    rename_vocoder(7);
    assert_warns(17);
    rename_vocoder(24);
    assert_warns(17);
}

static void check_18_section_forms(void **state)
{
    (void)state;
    poke_bank(&built, built.sections[2].offset + 4, 4, TW_SECTION_SCRAMBLED);
    assert_warns(18);
}

static void check_19_layer_children(void **state)
{
    (void)state;
    rebuild(QUIRK_SECOND_BIAS);
    assert_warns(19);

    // The bias becomes the layer's sibling.
    add_to_word(record("modl0")->offset + 12, -1);
    add_to_word(record("modm0")->offset + 12, 1);
    assert_warns(19);
}

static void check_20_convolutions(void **state)
{
    (void)state;
    add_to_word(record("modl1")->payload_offset + 8, 1);
    assert_warns(20);
    poke_bank(&built, record("modl1")->payload_offset, 4, 5);
    poke_bank(&built, record("modl1")->payload_offset + 8, 4, 4);
    assert_warns(20);
}

static void check_21_voice_arrays(void **state)
{
    (void)state;
    const bank_quirk quirks[] = {QUIRK_SHORT_BASE, QUIRK_SHORT_TIMING, QUIRK_LATE_PITCH};
    for (size_t i = 0; i < COUNT_OF(quirks); i++) {
        rebuild(quirks[i]);
        assert_warns(21);
    }
}

static void check_22_style_names(void **state)
{
    (void)state;
    built.data[property(".timbre_styles")->value_offset] = 'T';
    assert_warns(22);
    memcpy(built.data + property(".timbre_styles")->value_offset, (const char[10]){"Soft  Soft"}, 10);
    assert_warns(22);
}

/// The end of the last name in a dictionary's third table, which the two class names follow.
static size_t end_of_shared_names(const built_record *dictionary)
{
    return in_record(dictionary).end - (4 + 4 + strlen("vowel") + 4 + strlen("stop"));
}

static void check_23_dictionaries(void **state)
{
    (void)state;
    built.data[property(".multi")->value_offset + 3] = ' ';
    assert_warns(23);
    built.data[end_of_shared_names(record("_psv2")) - 1] = 'x';
    assert_warns(23);
    const built_record *all = record("_psv2") + 2;
    built.data[all->payload_offset + 4 + strlen("multiphone") + 8] = 'x';
    assert_warns(23);
}

static void check_24_features(void **state)
{
    (void)state;
    add_to_word(record("_ftmfv2")->payload_offset, -1);
    assert_warns(24);
    poke_bank_float(&built, record("_ftmfv2")->payload_offset + 24, 0.01F);
    assert_warns(24);
}

static void check_25_trailers(void **state)
{
    (void)state;
    rebuild(QUIRK_SHORT_TRAILER);
    assert_warns(25);
}

static void assert_unsupported(void)
{
    findings found;
    const tw_bank_options options = finding_options(false, &found);
    tw_bank_close(open_bytes(built.data, built.size, &options));
    assert_true(found.count > 0);
    assert_int_equal(found.items[0].status, TW_OK);
    assert_int_equal(verify(&found), TW_ERR_UNSUPPORTED);
    for (size_t i = 0; i < found.count; i++) {
        assert_true(found.items[i].status == TW_OK || found.items[i].status == TW_ERR_UNSUPPORTED);
    }
    rebuild(QUIRK_NONE);
}

static void unknown_blob_types_are_unsupported_and_not_damage(void **state)
{
    (void)state;
    poke_bank(&built, setting("synthetic_strings")->offset, 4, 3);
    assert_unsupported();

    // This one hides the entries that name the sections.
    poke_bank(&built, setting("ac_thop")->offset, 4, 3);
    assert_unsupported();
}

static void unknown_encodings_are_unsupported_and_not_damage(void **state)
{
    (void)state;
    for (const char *type = "359"; *type != '\0'; type++) {
        built.data[record("prim4")->offset + 8] = (uint8_t)*type;
        assert_unsupported();
    }
    poke_bank(&built, record("prim4")->payload_offset, 4, 8);
    assert_unsupported();
    poke_bank(&built, record("prim4")->payload_offset + 8, 4, 1);
    assert_unsupported();
}

static void verifying_goes_on_after_a_failure(void **state)
{
    (void)state;
    add_to_word(entry_of(".vendor"), 1);
    add_to_word(record("prim1")->payload_offset, 1);
    poke_bank_float(&built, built.base.values_offset, NAN);
    findings found;
    assert_int_not_equal(verify(&found), TW_OK);
    const int checks[] = {5, 11, 12};
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        size_t count = 0;
        for (size_t item = 0; item < found.count; item++) {
            count += is_of_check(&found.items[item], checks[i]);
        }
        assert_int_equal(count, 1);
    }
}

#define ON_A_SOUND_BANK(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_SOUND_BANK(a_sound_bank_has_no_findings),
        ON_A_SOUND_BANK(check_1_header),
        ON_A_SOUND_BANK(check_2_index_block),
        ON_A_SOUND_BANK(check_3_chain_record),
        ON_A_SOUND_BANK(check_4_chain_tiles),
        ON_A_SOUND_BANK(check_5_index_entry),
        ON_A_SOUND_BANK(check_6_key_indexed_twice),
        ON_A_SOUND_BANK(check_7_configuration),
        ON_A_SOUND_BANK(check_8_sections_are_named),
        ON_A_SOUND_BANK(check_9_sections_walk),
        ON_A_SOUND_BANK(either_marker_is_accepted_anywhere),
        ON_A_SOUND_BANK(check_10_tree),
        ON_A_SOUND_BANK(check_11_tensor_sizes),
        ON_A_SOUND_BANK(check_12_numbers),
        ON_A_SOUND_BANK(check_13_tables),
        ON_A_SOUND_BANK(check_14_style_block),
        ON_A_SOUND_BANK(check_15_container),
        ON_A_SOUND_BANK(check_16_settings),
        ON_A_SOUND_BANK(check_17_architectures_and_keys),
        ON_A_SOUND_BANK(check_18_section_forms),
        ON_A_SOUND_BANK(check_19_layer_children),
        ON_A_SOUND_BANK(check_20_convolutions),
        ON_A_SOUND_BANK(check_21_voice_arrays),
        ON_A_SOUND_BANK(check_22_style_names),
        ON_A_SOUND_BANK(check_23_dictionaries),
        ON_A_SOUND_BANK(check_24_features),
        ON_A_SOUND_BANK(check_25_trailers),
        ON_A_SOUND_BANK(unknown_blob_types_are_unsupported_and_not_damage),
        ON_A_SOUND_BANK(unknown_encodings_are_unsupported_and_not_damage),
        ON_A_SOUND_BANK(verifying_goes_on_after_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
