// The synthetic banks of the corpus, made by another writer: everything in their truth files is reproduced.
#include "bank/opening.h"
#include "cli/report/report.h"

#include <math.h>
#include <unistd.h>

enum { MAX_HEX = 1025 };

static size_t number(json_object *object, const char *key)
{
    return (size_t)json_object_get_int64(member(object, key));
}

static size_t length(json_object *list)
{
    return json_object_array_length(list);
}

static json_object *item(json_object *list, size_t index)
{
    return json_object_array_get_idx(list, index);
}

static void assert_blob_hex(tw_blob blob, const char *expected, bool upper_case)
{
    char hex[MAX_HEX];
    assert_true(2 * blob.size < sizeof hex);
    spell_hex(blob.data, blob.size, upper_case, hex);
    assert_string_equal(hex, expected);
}

static size_t offset_of(const tw_bank *bank, tw_blob blob)
{
    return (size_t)(blob.data - tw_bank_get_info(bank)->file.data);
}

static void check_digests(const tw_bank *bank, json_object *digests)
{
    static const char *const KEYS[] = {"backbone_sha256", "all_sections_sha256", "section3_md5", "file_sha256"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        char hex[65];
        tw_bank_digest(bank, (tw_digest)i, hex);
        assert_string_equal(hex, text_member(digests, KEYS[i]));
    }
}

static void check_chain(const tw_bank *bank, json_object *chain, json_object *texts)
{
    size_t text_count = 0;
    for (size_t i = 0; i < length(chain); i++) {
        json_object *truth = item(chain, i);
        const tw_bank_property *property = tw_bank_property_at(bank, i);
        assert_non_null(property);
        assert_blob_hex(property->key, text_member(truth, "key_hex"), false);
        assert_int_equal(property->offset, number(truth, "offset"));
        assert_int_equal(property->size, number(truth, "size"));
        assert_int_equal(offset_of(bank, property->value), number(truth, "value_offset"));
        assert_int_equal(property->value.size, number(truth, "value_size"));
        assert_int_equal(property->hash, number(truth, "hash"));
        assert_int_equal(property->index_slot, number(truth, "index_slot"));
        if (property->is_text) {
            const char *key = text_member(truth, "key");
            assert_blob_text(tw_bank_value(bank, key), text_member(texts, key));
            text_count++;
        }
    }
    assert_null(tw_bank_property_at(bank, length(chain)));
    assert_int_equal(text_count, json_object_object_length(texts));
}

static void check_setting(const tw_bank_setting *setting, json_object *truth)
{
    assert_non_null(setting);
    assert_int_equal(setting->index, number(truth, "index"));
    assert_blob_text(setting->name, text_member(truth, "name"));
    assert_int_equal(setting->type, number(truth, "type"));
    const bool binary = json_object_object_get_ex(truth, "values_hex", NULL) != 0;
    json_object *values = member(truth, binary ? "values_hex" : "values");
    assert_int_equal(setting->count, length(values));
    for (size_t i = 0; i < setting->count; i++) {
        if (binary) {
            assert_blob_hex(setting->strings[i], json_object_get_string(item(values, i)), false);
        } else if (setting->type == TW_SETTING_STRING) {
            assert_blob_text(setting->strings[i], json_object_get_string(item(values, i)));
        } else {
            assert_true(setting->numbers[i] == json_object_get_double(item(values, i)));
        }
    }
}

static bool has_printable_tag(const tw_bank *bank, const tw_bank_record *record)
{
    const uint8_t *tag = tw_bank_get_info(bank)->file.data + record->offset + 4;
    for (size_t i = 0; i < 4; i++) {
        if (tag[i] < 0x20 || tag[i] > 0x7E) {
            return false;
        }
    }
    return true;
}

static void check_section(const tw_bank *bank, size_t index, json_object *truth, size_t false_header)
{
    const tw_bank_section *section = tw_bank_section_at(bank, index);
    assert_non_null(section);
    assert_blob_hex(section->key, text_member(truth, "key_hex"), false);
    assert_int_equal(section->offset, number(truth, "offset"));
    assert_int_equal(section->value.size, number(truth, "size"));
    assert_int_equal(section->form, number(truth, "second_word"));
    assert_int_equal(section->record_count, number(truth, "records"));
    size_t printable = 0;
    size_t holding_false_header = 0;
    for (size_t i = 0; i < section->record_count; i++) {
        const tw_bank_record *record = tw_bank_record_at(bank, index, i);
        printable += has_printable_tag(bank, record);
        holding_false_header += false_header - offset_of(bank, record->payload) < record->payload.size;
        assert_true(section->form == TW_SECTION_READABLE || record->name[0] == '\0');
    }
    assert_int_equal(printable, number(truth, "printable_tags"));
    assert_int_equal(holding_false_header, 1);
}

static void check_block(const tw_bank *bank, json_object *truth)
{
    const size_t index = number(truth, "record");
    const tw_bank_record *block = tw_bank_record_at(bank, 2, index);
    assert_string_equal(block->name, "_ncwnv0");
    assert_int_equal(block->field_count, 3);
    for (size_t i = 0; i < 3; i++) {
        assert_true(block->fields[i] == json_object_get_double(item(member(truth, "widths"), i)));
    }
    assert_int_equal(tw_bank_record_at(bank, 2, index + 1)->child_count, number(truth, "sub_blocks"));
}

static void check_tree(const tw_bank *bank, json_object *truth)
{
    json_object *kinds = json_object_new_object();
    size_t roots = 0;
    size_t leaves = 0;
    size_t max_depth = 0;
    const size_t count = tw_bank_section_at(bank, 2)->record_count;
    for (size_t i = 0; i < count; i++) {
        const tw_bank_record *record = tw_bank_record_at(bank, 2, i);
        roots += record->depth == 0;
        leaves += record->child_count == 0;
        max_depth = record->depth > max_depth ? record->depth : max_depth;
        const int so_far = json_object_get_int(json_object_object_get(kinds, record->name));
        json_object_object_add(kinds, record->name, json_object_new_int(so_far + 1));
    }
    assert_int_equal(count, number(truth, "consumed"));
    assert_int_equal(roots, number(truth, "roots"));
    assert_int_equal(leaves, number(truth, "leaves"));
    assert_int_equal(max_depth, number(truth, "max_depth"));
    assert_true(json_object_equal(kinds, member(truth, "kinds")));
    json_object_put(kinds);
    for (size_t i = 0; i < length(member(truth, "blocks")); i++) {
        check_block(bank, item(member(truth, "blocks"), i));
    }
}

static const tw_bank_record *located(const tw_bank *bank, json_object *truth)
{
    const tw_bank_record *record = tw_bank_record_at(bank, number(truth, "section"), number(truth, "record"));
    assert_non_null(record);
    assert_int_equal(record->offset, number(truth, "offset"));
    assert_int_equal(offset_of(bank, record->payload), number(truth, "payload_offset"));
    assert_int_equal(record->payload.size, number(truth, "payload_size"));
    return record;
}

/// Returns the size of its payload.
static size_t check_array(const tw_bank *bank, size_t index, const char *name, json_object *truth)
{
    const tw_voice_array *array = tw_voice_array_at(tw_bank_voice(bank), index);
    assert_non_null(array);
    assert_blob_text(array->name, name);
    const tw_bank_record *record = located(bank, truth);
    assert_ptr_equal(tw_bank_record_at(bank, array->section, array->record), record);
    assert_blob_hex((tw_blob){record->payload.data + 4, record->payload.size - 4}, text_member(truth, "hex"), true);
    assert_int_equal(array->count, length(member(truth, "values")));
    for (size_t i = 0; i < array->count; i++) {
        assert_true((double)array->values[i] == json_object_get_double(item(member(truth, "values"), i)));
    }
    return record->payload.size;
}

static void check_voice(const tw_bank *bank, json_object *truth)
{
    static const char *const NAMES[] = {"pitch", "timing", "base", "default"};
    json_object *arrays = member(truth, "per_voice");
    json_object *styles = member(truth, "styles");
    size_t bytes = located(bank, member(arrays, "scalars"))->payload.size +
                   located(bank, member(arrays, "style_names"))->payload.size;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        bytes += check_array(bank, i, NAMES[i], member(arrays, NAMES[i]));
    }
    for (size_t i = 0; i < length(styles); i++) {
        bytes += check_array(bank, 4 + i, text_member(item(styles, i), "name"), item(styles, i));
        assert_true((double)tw_voice_array_at(tw_bank_voice(bank), 4 + i)->scalar ==
                    json_object_get_double(member(item(styles, i), "scalar")));
    }
    assert_null(tw_voice_array_at(tw_bank_voice(bank), 4 + length(styles)));
    assert_int_equal(bytes, number(truth, "per_voice_bytes"));
}

static void check_dictionary(const tw_bank_dictionary *dictionary, json_object *truth)
{
    assert_non_null(dictionary);
    assert_int_equal(dictionary->record, number(truth, "record"));
    assert_blob_text(dictionary->name, text_member(truth, "name"));
    for (size_t table = 0; table < 4; table++) {
        json_object *strings = item(member(truth, "tables"), table);
        assert_int_equal(dictionary->lengths[table], length(strings));
        for (size_t i = 0; i < length(strings); i++) {
            assert_blob_text(dictionary->tables[table][i], json_object_get_string(item(strings, i)));
        }
    }
}

static void check_counts(const report_clipping *counts, json_object *truth)
{
    static const char *const ORDERS[] = {"column", "row"};
    static const int LEVELS[] = {32767, 30000, 16384};
    assert_int_equal(counts->tensors, number(truth, "tensors"));
    assert_int_equal(counts->rows, number(truth, "rows"));
    assert_int_equal(counts->elements, number(truth, "elements"));
    assert_int_equal(counts->at_minus_32768, number(truth, "at_minus_32768"));
    assert_int_equal(counts->at_plus_32767, number(truth, "at_plus_32767"));
    for (size_t reading = 0; reading < COUNT_OF(ORDERS); reading++) {
        for (size_t level = 0; level < COUNT_OF(LEVELS); level++) {
            char key[48];
            snprintf(key, sizeof key, "%s_major_rows_ge_%d", ORDERS[reading], LEVELS[level]);
            assert_int_equal(counts->rows_reaching[reading][level], number(truth, key));
        }
    }
}

static void check_clipping(const tw_bank *bank, json_object *truth)
{
    report_clipping counts[5];
    report_count_clipping(bank, counts);
    for (size_t section = 0; section < 4; section++) {
        check_counts(&counts[section], item(member(truth, "sections"), section));
    }
    check_counts(&counts[4], member(truth, "total"));
}

static void check_sum(const tw_bank_record *record, tw_reading reading, json_object *truth)
{
    float values[1024];
    assert_true(record->columns <= COUNT_OF(values));
    double sum = 0;
    for (size_t row = 0; row < record->rows; row++) {
        assert_int_equal(tw_bank_read_row(record, reading, row, values, NULL), TW_OK);
        for (size_t column = 0; column < record->columns; column++) {
            sum += (double)values[column];
        }
    }
    assert_true(fabs(sum - json_object_get_double(truth)) < 1e-4);
}

static void check_tensor(const tw_bank *bank, json_object *truth)
{
    const tw_bank_record *record = located(bank, truth);
    assert_int_equal(record->kind, TW_RECORD_QUANTISED);
    assert_int_equal(record->rows, number(truth, "rows"));
    assert_int_equal(record->columns, number(truth, "cols"));
    assert_int_equal(record->v4, number(truth, "v4"));
    check_sum(record, TW_READING_COLUMNS, member(truth, "sum_column_major_32768"));
    check_sum(record, TW_READING_REFERENCE, member(truth, "sum_row_major_32767"));
}

static void check_float_array(const tw_bank *bank, json_object *truth)
{
    const tw_bank_record *record = located(bank, truth);
    json_object *shape = member(truth, "shape");
    assert_int_equal(record->kind, length(shape) == 1 ? TW_RECORD_VECTOR : TW_RECORD_MATRIX);
    assert_int_equal(record->rows, json_object_get_int(item(shape, 0)));
    assert_int_equal(record->columns, length(shape) == 1 ? 1 : json_object_get_int(item(shape, 1)));
    check_sum(record, TW_READING_COLUMNS, member(truth, "sum"));
}

static void check_lists(const tw_bank *bank, json_object *truth)
{
    json_object *list = member(truth, "config");
    for (size_t i = 0; i < length(list); i++) {
        check_setting(tw_bank_setting_at(bank, i), item(list, i));
    }
    assert_null(tw_bank_setting_at(bank, length(list)));
    list = member(truth, "sections");
    for (size_t i = 0; i < length(list); i++) {
        const size_t false_header = (size_t)json_object_get_int64(item(member(truth, "false_header_offsets"), i));
        check_section(bank, i, item(list, i), false_header);
    }
    list = member(truth, "dictionaries");
    for (size_t i = 0; i < length(list); i++) {
        check_dictionary(tw_bank_dictionary_at(bank, i), item(list, i));
    }
    assert_null(tw_bank_dictionary_at(bank, length(list)));
    list = member(truth, "tensors");
    for (size_t i = 0; i < length(list); i++) {
        check_tensor(bank, item(list, i));
    }
    list = member(truth, "float_arrays");
    for (size_t i = 0; i < length(list); i++) {
        check_float_array(bank, item(list, i));
    }
}

static tw_bank *open_path(const char *path)
{
    findings found;
    const tw_bank_options options = finding_options(true, &found);
    tw_bank *bank = NULL;
    tw_error error;
    if (tw_bank_open_file(path, &options, &bank, &error) != TW_OK) {
        fail_msg("%s: %s", path, error.message);
    }
    if (found.count > 0) {
        fail_msg("%s: %s", path, found.items[0].message);
    }
    return bank;
}

static void check_bank(const char *path, const char *truth_path)
{
    json_object *truth = json_object_from_file(truth_path);
    assert_non_null(truth);
    tw_bank *bank = open_path(path);
    const tw_bank_info *info = tw_bank_get_info(bank);
    assert_int_equal(info->file.size, number(truth, "file_size"));
    assert_int_equal(info->packaged, strstr(path, ".svpk") != NULL);
    check_digests(bank, member(truth, "digests"));
    check_chain(bank, member(truth, "chain"), member(truth, "properties"));
    check_lists(bank, truth);
    check_tree(bank, member(truth, "tree"));
    check_voice(bank, truth);
    check_clipping(bank, member(truth, "clipping"));
    assert_bank_spans_tile(info->file.data, info->file.size);
    tw_bank_close(bank);
    json_object_put(truth);
}

static void alto_is_reproduced(void **state)
{
    (void)state;
    check_bank("alto.nofs", "alto.json");
}

static void tenor_is_reproduced_from_its_bank_and_its_package(void **state)
{
    (void)state;
    check_bank("tenor.nofs", "tenor.json");
    check_bank("tenor.svpk", "tenor.json");
}

static void count_backbone_change(void *context, const tw_bank_difference *difference)
{
    size_t *counts = context;
    if (difference->change >= TW_CHANGE_SECTION && difference->section < 3) {
        counts[difference->change]++;
    }
}

static void alto_and_tenor_share_a_backbone(void **state)
{
    (void)state;
    tw_bank *alto = open_path("alto.nofs");
    tw_bank *tenor = open_path("tenor.nofs");
    assert_true(tw_bank_same_backbone(alto, tenor));
    size_t counts[TW_CHANGE_SCRAMBLED + 1] = {0};
    tw_bank_diff(alto, tenor, count_backbone_change, counts);
    assert_int_equal(counts[TW_CHANGE_V4], 51);
    assert_int_equal(counts[TW_CHANGE_TENSOR] + counts[TW_CHANGE_RECORD] + counts[TW_CHANGE_SECTION], 0);
    tw_bank_close(alto);
    tw_bank_close(tenor);
}

int main(void)
{
    if (chdir(CORPUS "/nofs") != 0) {
        puts("Skipped: there is no corpus at " CORPUS "/nofs");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alto_is_reproduced),
        cmocka_unit_test(tenor_is_reproduced_from_its_bank_and_its_package),
        cmocka_unit_test(alto_and_tenor_share_a_backbone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
