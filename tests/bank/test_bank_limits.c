// Each limit on banks: what is just inside opens, and what is just outside is refused by name.
#include "bank/limits.h"
#include "bank/opening.h"
#include "support/shell.h"

enum { USUAL_INDEX_SLOTS = 339, FIXED_ARRAYS = 4 };

static built_bank crowded(bank_crowd crowd, uint64_t voice_seed)
{
    bank_recipe recipe = default_bank_recipe();
    recipe.crowd = crowd;
    recipe.voice_seed = voice_seed;
    return build_bank(recipe);
}

static void assert_refused(bank_crowd crowd, const char *what)
{
    built_bank built = crowded(crowd, 1);
    findings found;
    const tw_bank_options options = finding_options(true, &found);
    tw_bank *bank = NULL;
    assert_int_equal(tw_bank_open_memory(built.data, built.size, &options, &bank, NULL), TW_ERR_LIMIT);
    assert_int_equal(found.count, 1); // What is left unread is not taken for damage.
    assert_contains(found.items[0].message, what);
    free_bank(&built);
}

static void assert_opens(bank_crowd crowd)
{
    built_bank built = crowded(crowd, 1);
    tw_bank_close(open_built(&built));
    free_bank(&built);
}

#define ASSERT_LIMIT(member, most, what) \
    (assert_opens((bank_crowd){.member = (most)}), assert_refused((bank_crowd){.member = (most) + 1}, what))

static void counts_stop_at_their_limits(void **state)
{
    (void)state;
    built_bank usual = build_bank(default_bank_recipe());
    ASSERT_LIMIT(blocks, TW_BANK_MAX_BLOCKS - usual.property_count - 1, "chain records");
    ASSERT_LIMIT(properties, TW_BANK_MAX_PROPERTIES - usual.property_count, "properties");
    ASSERT_LIMIT(index_slots, TW_BANK_MAX_BLOCKS - USUAL_INDEX_SLOTS, "index slots");
    ASSERT_LIMIT(settings, TW_BANK_MAX_LIST - usual.setting_count, "settings");
    ASSERT_LIMIT(styles, TW_BANK_MAX_LIST - usual.style_count - FIXED_ARRAYS, "per-voice arrays");
    ASSERT_LIMIT(dictionaries, TW_BANK_MAX_LIST - default_bank_recipe().language_count - 1, "dictionaries");
    ASSERT_LIMIT(tensors, TW_BANK_MAX_RECORDS - usual.sections[2].record_count, "records in a section");
    ASSERT_LIMIT(nesting, TW_BANK_MAX_DEPTH - 2, "deeper");
    free_bank(&usual);
}

static void values_and_text_share_their_limits(void **state)
{
    (void)state;
    enum { LONG_NAME = 60000, MOST_NAMES = TW_BANK_MAX_TEXT_BYTES / LONG_NAME, HALF = TW_BANK_MAX_VALUES / 2 };
    assert_opens((bank_crowd){.settings = 1, .numbers = TW_BANK_MAX_VALUES - 1000});
    assert_refused((bank_crowd){.settings = 1, .numbers = HALF, .dictionaries = 1, .symbols = HALF / 3},
                   "strings and numbers");
    // A property and a dictionary have two names each.
    const size_t each = MOST_NAMES / 6;
    bank_crowd crowd = {
        .properties = each, .settings = each, .styles = each, .dictionaries = each, .name_size = LONG_NAME};
    assert_opens(crowd);
    crowd.styles += MOST_NAMES % 6 + 1;
    assert_refused(crowd, "bytes of text");
}

static void a_voice_is_exported_with_only_so_many_languages(void **state)
{
    (void)state;
    for (size_t over = 0; over < 2; over++) {
        built_bank built = crowded((bank_crowd){.languages = TW_BANK_MAX_LIST - 2 + over}, 1);
        tw_bank *bank = open_built(&built);
        written text = {0};
        assert_int_equal(tw_bank_write_voice(bank, collect_bytes, &text, NULL), over ? TW_ERR_LIMIT : TW_OK);
        free(text.data);
        tw_bank_close(bank);
        free_bank(&built);
    }
}

static tw_status load_voice_with(const char *head, const char *piece, size_t count, const char *tail)
{
    written text = {0};
    collect_bytes(&text, head, strlen(head));
    for (size_t i = 0; i < count; i++) {
        collect_bytes(&text, piece, strlen(piece));
    }
    collect_bytes(&text, tail, strlen(tail));
    tw_voice *voice = NULL;
    const tw_status status = tw_voice_load_memory(text.data, text.size, &voice, NULL);
    tw_voice_free(voice);
    free(text.data);
    return status;
}

static void files_and_json_have_limits(void **state)
{
    (void)state;
    assert_int_equal(load_voice_with("{\"styles\":[", "0,", TW_BANK_MAX_LIST - 1, "0]}"), TW_ERR_INVALID);
    assert_int_equal(load_voice_with("{\"styles\":[", "0,", TW_BANK_MAX_LIST, "0]}"), TW_ERR_LIMIT);
    assert_int_equal(load_voice_with("{\"a\":", "[", 1000, ""), TW_ERR_LIMIT);
    enter_empty_folder("bank_limits");
    run("printf '\\200\\365' >large.nofs && truncate -s 513M large.nofs && printf PK >large.svpk && "
        "truncate -s 513M large.svpk && printf '{ ' >large.json && truncate -s 5M large.json",
        0, NULL);
    tw_bank *bank = NULL;
    tw_voice *voice = NULL;
    assert_int_equal(tw_bank_open_file("large.nofs", NULL, &bank, NULL), TW_ERR_LIMIT);
    assert_int_equal(tw_bank_open_file("large.svpk", NULL, &bank, NULL), TW_ERR_LIMIT);
    assert_int_equal(tw_voice_load_file("large.json", &voice, NULL), TW_ERR_LIMIT);
    run("rm large.*", 0, NULL);
}

/// A local header's signature, a directory of zeros, and the records that end an archive.
static tw_status open_archive(size_t directory_size, size_t entries, bool zip64, size_t ends)
{
    built_bank zip = {.data = calloc(4 + directory_size + 76 + 22 * ends, 1), .size = 4 + directory_size};
    assert_non_null(zip.data);
    poke_bank(&zip, 0, 4, 0x04034B50);
    if (zip64) {
        poke_bank(&zip, zip.size, 4, 0x06064B50);
        poke_bank(&zip, zip.size + 32, 8, entries);
        poke_bank(&zip, zip.size + 40, 8, directory_size);
        poke_bank(&zip, zip.size + 56, 4, 0x07064B50);
        poke_bank(&zip, zip.size + 64, 8, zip.size);
        zip.size += 76;
    }
    for (size_t i = 0; i < ends; i++, zip.size += 22) {
        poke_bank(&zip, zip.size, 4, 0x06054B50);
        poke_bank(&zip, zip.size + 10, 2, zip64 ? 0 : entries);
        poke_bank(&zip, zip.size + 12, 4, zip64 ? 0 : directory_size);
    }
    const tw_status status = refusal_of(zip.data, zip.size).status;
    free_bank(&zip);
    return status;
}

static void a_zip_directory_is_bounded_before_it_is_read(void **state)
{
    (void)state;
    for (int zip64 = 0; zip64 < 2; zip64++) {
        assert_int_equal(open_archive(TW_BANK_MAX_DIRECTORY_BYTES, 1, zip64, 1), TW_ERR_DAMAGED);
        assert_int_equal(open_archive(TW_BANK_MAX_DIRECTORY_BYTES + 1, 1, zip64, 1), TW_ERR_LIMIT);
        assert_int_equal(open_archive(100, zip64 ? 1000000 : 60000, zip64, 1), TW_ERR_LIMIT);
    }
    assert_int_equal(open_archive(100, 1, false, TW_BANK_MAX_DIRECTORIES), TW_ERR_DAMAGED);
    assert_int_equal(open_archive(100, 1, false, TW_BANK_MAX_DIRECTORIES + 1), TW_ERR_LIMIT);
}

static void count_change(void *context, const tw_bank_difference *difference)
{
    ((size_t *)context)[difference->change]++;
}

static void assert_changes(const built_bank *first, const built_bank *second, size_t settings, size_t arrays,
                           size_t dictionaries)
{
    tw_bank *a = open_built(first);
    tw_bank *b = open_built(second);
    size_t changes[TW_CHANGE_SCRAMBLED + 1] = {0};
    tw_bank_diff(a, b, count_change, changes);
    assert_int_equal(changes[TW_CHANGE_SETTING], settings);
    assert_int_equal(changes[TW_CHANGE_VOICE], arrays);
    assert_int_equal(changes[TW_CHANGE_DICTIONARY], dictionaries);
    tw_bank_close(a);
    tw_bank_close(b);
}

static void crowds_are_matched_by_name_and_then_in_order(void **state)
{
    (void)state;
    for (int same_names = 0; same_names < 2; same_names++) {
        bank_crowd crowd = {.settings = 300, .styles = 200, .dictionaries = 100, .same_names = same_names};
        built_bank few = crowded(crowd, 1);
        crowd = (bank_crowd){.settings = 303, .styles = 202, .dictionaries = 101, .same_names = same_names};
        built_bank more = crowded(crowd, 1);
        assert_changes(&few, &few, 0, 0, 0);
        // The scalars are drawn after the styles, so those of the longer list all differ.
        assert_changes(&few, &more, 3, 202 + few.style_count, 1);
        assert_changes(&more, &few, 3, 202 + few.style_count, 1);

        tw_bank *bank = open_built(&few);
        tw_edit_options options = TW_EDIT_OPTIONS_INIT;
        options.parts = TW_VOICE_ALL;
        written copy = {0};
        assert_int_equal(tw_bank_write_edited(bank, tw_bank_voice(bank), &options, collect_bytes, &copy, NULL), TW_OK);
        assert_memory_equal(copy.data, few.data, few.size);
        free(copy.data);
        tw_bank_close(bank);
        free_bank(&few);
        free_bank(&more);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_stop_at_their_limits),
        cmocka_unit_test(values_and_text_share_their_limits),
        cmocka_unit_test(a_voice_is_exported_with_only_so_many_languages),
        cmocka_unit_test(files_and_json_have_limits),
        cmocka_unit_test(a_zip_directory_is_bounded_before_it_is_read),
        cmocka_unit_test(crowds_are_matched_by_name_and_then_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
