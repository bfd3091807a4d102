// A bank's tensors: their two readings, digests and export.
#include "bank/opening.h"

#include <math.h>
#include <md5.h>
#include <sha2.h>

enum { MAX_COLUMNS = 64 };

static int integer_at(const built_bank *built, const built_record *tensor, size_t index)
{
    const int bits = (int)peek_bank(built, tensor->values_offset + 2 * index, 2);
    return bits < 0x8000 ? bits : bits - 0x10000;
}

static void assert_row(const tw_bank_record *record, tw_reading reading, size_t row, float a, float b, float c)
{
    float values[3];
    assert_int_equal(tw_bank_read_row(record, reading, row, values, NULL), TW_OK);
    assert_true(values[0] == a && values[1] == b && values[2] == c);
}

static void both_readings_give_known_values(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    const built_record *tensor =
        set_tensor(&built, (const int16_t[]){-32768, 1, 2, 3, 4, 16384, 6, 7, 8, 9, 32767, 11, 12, 13, -14},
                   (const float[]){2, 32767, 0, 32767, 32768});
    tw_bank *bank = open_built(&built);
    const tw_bank_record *record = record_of(bank, tensor);
    assert_row(record, TW_READING_COLUMNS, 0, -2, 1, 32767.0F / 16384);
    assert_row(record, TW_READING_COLUMNS, 2, 0, 0, 0);
    assert_row(record, TW_READING_COLUMNS, 4, 4, 9, -14);
    assert_row(record, TW_READING_REFERENCE, 1, 3, 4, 16384);
    assert_row(record, TW_READING_REFERENCE, 3, 9, 32767, 11);
    tw_bank_close(bank);
    free_bank(&built);
}

static void float_matrices_are_row_after_row_in_both_readings(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    const built_record *matrix = first_built_record(&built, 0, "prim0");
    for (size_t i = 0; i < 6; i++) {
        poke_bank_float(&built, matrix->values_offset + 4 * i, (float)i);
    }
    tw_bank *bank = open_built(&built);
    assert_row(record_of(bank, matrix), TW_READING_COLUMNS, 1, 3, 4, 5);
    assert_row(record_of(bank, matrix), TW_READING_REFERENCE, 0, 0, 1, 2);
    float value = 0;
    assert_int_equal(tw_bank_read_row(record_of(bank, &built.base), TW_READING_COLUMNS, 31, &value, NULL), TW_OK);
    assert_true(value == peek_bank_float(&built, built.base.values_offset + 124));
    tw_bank_close(bank);
    free_bank(&built);
}

static void rows_that_do_not_exist_are_refused(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    tw_bank *bank = open_built(&built);
    const tw_bank_record *tensor = record_of(bank, first_built_record(&built, 2, "prim4"));
    const tw_bank_record *layer = record_of(bank, first_built_record(&built, 2, "modl1"));
    float values[MAX_COLUMNS];
    assert_int_equal(tw_bank_read_row(tensor, TW_READING_COLUMNS, tensor->rows, values, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_bank_read_row(tensor, TW_READING_RAW, 0, values, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_bank_read_row(layer, TW_READING_COLUMNS, 0, values, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_bank_read_row(NULL, TW_READING_COLUMNS, 0, values, NULL), TW_ERR_ARGUMENT);
    tw_bank_close(bank);
    free_bank(&built);
}

static void assert_requantises(const tw_bank *bank, const built_bank *built, const built_record *tensor)
{
    float by_columns[MAX_COLUMNS];
    float by_rows[MAX_COLUMNS];
    assert_true(tensor->columns <= MAX_COLUMNS);
    for (size_t row = 0; row < tensor->rows; row++) {
        const double scale = (double)peek_bank_float(built, scale_offset(tensor, row));
        assert_int_equal(tw_bank_read_row(record_of(bank, tensor), TW_READING_COLUMNS, row, by_columns, NULL), TW_OK);
        assert_int_equal(tw_bank_read_row(record_of(bank, tensor), TW_READING_REFERENCE, row, by_rows, NULL), TW_OK);
        for (size_t column = 0; column < tensor->columns; column++) {
            assert_int_equal(lround((double)by_columns[column] * 32768 / scale),
                             integer_at(built, tensor, column * tensor->rows + row));
            assert_int_equal(lround((double)by_rows[column] * 32767 / scale),
                             integer_at(built, tensor, row * tensor->columns + column));
        }
    }
}

static built_bank bank_of_size(size_t weight_bytes)
{
    bank_recipe recipe = default_bank_recipe();
    recipe.weight_bytes = weight_bytes;
    return build_bank(recipe);
}

static void dequantising_then_requantising_is_exact(void **state)
{
    (void)state;
    built_bank built = bank_of_size(250000);
    tw_bank *bank = open_flawless(built.data, built.size);
    size_t tensor_count = 0;
    for (size_t section = 0; section < 4; section++) {
        for (size_t i = 0; i < built.sections[section].record_count; i++) {
            if (built.sections[section].records[i].kind == BUILT_QUANTISED) {
                assert_requantises(bank, &built, &built.sections[section].records[i]);
                tensor_count++;
            }
        }
    }
    assert_int_equal(tensor_count, 437);
    tw_bank_close(bank);
    free_bank(&built);
}

static void digest_integers(const built_bank *built, size_t section_count, char hex[65])
{
    SHA2_CTX context;
    SHA256Init(&context);
    for (size_t section = 0; section < section_count; section++) {
        for (size_t i = 0; i < built->sections[section].record_count; i++) {
            const built_record *record = &built->sections[section].records[i];
            if (record->kind == BUILT_QUANTISED) {
                SHA256Update(&context, built->data + record->values_offset, (size_t)2 * record->rows * record->columns);
            }
        }
    }
    SHA256End(&context, hex);
}

static void assert_digest(const tw_bank *bank, tw_digest which, const char *expected)
{
    char hex[65];
    tw_bank_digest(bank, which, hex);
    assert_string_equal(hex, expected);
}

static void digests_agree_with_libmd(void **state)
{
    (void)state;
    for (size_t weight_bytes = 0; weight_bytes <= 200000; weight_bytes += 100000) {
        built_bank built = bank_of_size(weight_bytes);
        tw_bank *bank = open_built(&built);
        char hex[65];
        digest_integers(&built, 3, hex);
        assert_digest(bank, TW_DIGEST_BACKBONE, hex);
        digest_integers(&built, 4, hex);
        assert_digest(bank, TW_DIGEST_ALL_SECTIONS, hex);
        assert_digest(bank, TW_DIGEST_SING_MODEL,
                      MD5Data(built.data + built.sections[3].offset, built.sections[3].size, hex));
        assert_digest(bank, TW_DIGEST_FILE, SHA256Data(built.data, built.size, hex));
        tw_bank_close(bank);
        free_bank(&built);
    }
}

/// Frees `other`.
static bool shares_default_backbone(built_bank other)
{
    built_bank built = build_bank(default_bank_recipe());
    tw_bank *a = open_built(&built);
    tw_bank *b = open_built(&other);
    char digests[2][65];
    tw_bank_digest(a, TW_DIGEST_BACKBONE, digests[0]);
    tw_bank_digest(b, TW_DIGEST_BACKBONE, digests[1]);
    const bool same = strcmp(digests[0], digests[1]) == 0;
    assert_int_equal(tw_bank_same_backbone(a, b), same);
    assert_int_equal(tw_bank_same_backbone(b, a), same);
    tw_bank_close(a);
    tw_bank_close(b);
    free_bank(&built);
    free_bank(&other);
    return same;
}

static void the_backbone_is_the_integers_of_three_sections(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
    recipe.voice_seed = 2;
    recipe.vocoder_seed = 2;
    recipe.extra_records = 3;
    recipe.language_count = 4;
    assert_true(shares_default_backbone(build_bank(recipe)));
    for (size_t section = 0; section < 4; section++) {
        built_bank other = build_bank(recipe);
        other.data[first_built_record(&other, section, "prim4")->values_offset + 29] ^= 1U;
        assert_int_equal(shares_default_backbone(other), section == 3);
    }
    assert_false(shares_default_backbone(bank_of_size(1)));
}

typedef struct tensor_file {
    written bytes;
    json_object *header;
    built_bank body; ///< What follows the header, in a form that can be peeked at.
    size_t names_seen, bytes_seen;
} tensor_file;

static tensor_file export_of(const tw_bank *bank, tw_reading reading)
{
    tensor_file file = {0};
    assert_int_equal(tw_bank_export(bank, reading, collect_bytes, &file.bytes, NULL), TW_OK);
    const size_t header_size = peek_bank(&(built_bank){.data = file.bytes.data}, 0, 8);
    assert_true(8 + header_size < file.bytes.size);
    file.header = parse_standard_json(file.bytes.data + 8, header_size);
    file.body.data = file.bytes.data + 8 + header_size;
    file.body.size = file.bytes.size - 8 - header_size;
    file.names_seen = json_object_object_get_ex(file.header, "__metadata__", NULL) ? 1 : 0;
    return file;
}

static size_t number_in(json_object *entry, const char *key, size_t index)
{
    return (size_t)json_object_get_int64(json_object_array_get_idx(member(entry, key), index));
}

/// Returns where its data starts. With `inner` of 0, it must have one dimension.
static size_t assert_entry(tensor_file *file, const built_record *record, const char *suffix, size_t outer,
                           size_t inner)
{
    char name[64];
    snprintf(name, sizeof name, "section%zu.record%zu%s", record->section, record->index, suffix);
    json_object *entry = member(file->header, name);
    const bool integers = strcmp(suffix, ".q") == 0;
    assert_string_equal(text_member(entry, "dtype"), integers ? "I16" : "F32");
    assert_int_equal(json_object_array_length(member(entry, "shape")), inner > 0 ? 2 : 1);
    assert_int_equal(number_in(entry, "shape", 0), outer);
    assert_true(inner == 0 || number_in(entry, "shape", 1) == inner);
    const size_t start = number_in(entry, "data_offsets", 0);
    const size_t size = outer * (inner > 0 ? inner : 1) * (integers ? 2 : 4);
    assert_int_equal(number_in(entry, "data_offsets", 1), start + size);
    assert_true(start + size <= file->body.size);
    file->names_seen++;
    file->bytes_seen += size;
    return start;
}

static void assert_dequantised(tensor_file *file, const built_bank *built, const built_record *tensor, bool by_columns)
{
    const size_t start = assert_entry(file, tensor, "", tensor->rows, tensor->columns);
    for (size_t i = 0; i < (size_t)tensor->rows * tensor->columns; i++) {
        const size_t row = i / tensor->columns;
        const int integer = integer_at(built, tensor, by_columns ? i % tensor->columns * tensor->rows + row : i);
        const double scale = (double)peek_bank_float(built, scale_offset(tensor, row));
        const double expected = integer * scale / (by_columns ? 32768 : 32767);
        if (!(fabs((double)peek_bank_float(&file->body, start + 4 * i) - expected) <= fabs(expected) * 0x1p-22)) {
            fail_msg("Value %zu of section %zu, record %zu is wrong", i, tensor->section, tensor->index);
        }
    }
}

static void assert_exported(tensor_file *file, const built_bank *built, const built_record *record, tw_reading reading)
{
    const size_t count = (size_t)record->rows * record->columns;
    if (evident_kind(record) == BUILT_VECTOR || evident_kind(record) == BUILT_MATRIX) {
        const size_t start =
            assert_entry(file, record, "", record->rows, record->kind == BUILT_MATRIX ? record->columns : 0);
        assert_memory_equal(file->body.data + start, built->data + record->values_offset, 4 * count);
    } else if (record->kind == BUILT_QUANTISED && reading == TW_READING_RAW) {
        size_t start = assert_entry(file, record, ".q", record->columns, record->rows);
        assert_memory_equal(file->body.data + start, built->data + record->values_offset, 2 * count);
        start = assert_entry(file, record, ".scales", record->rows, 0);
        assert_memory_equal(file->body.data + start, built->data + scale_offset(record, 0), (size_t)4 * record->rows);
    } else if (record->kind == BUILT_QUANTISED) {
        assert_dequantised(file, built, record, reading == TW_READING_COLUMNS);
    }
}

static void assert_exports(size_t weight_bytes, tw_reading reading)
{
    built_bank built = bank_of_size(weight_bytes);
    tw_bank *bank = open_built(&built);
    tensor_file file = export_of(bank, reading);
    for (size_t section = 0; section < 4; section++) {
        for (size_t i = 0; i < built.sections[section].record_count; i++) {
            assert_exported(&file, &built, &built.sections[section].records[i], reading);
        }
    }
    assert_int_equal(json_object_object_length(file.header), file.names_seen);
    assert_int_equal(file.body.size, file.bytes_seen);
    json_object_put(file.header);
    free(file.bytes.data);
    tw_bank_close(bank);
    free_bank(&built);
}

static void export_has_every_tensor_in_each_reading(void **state)
{
    (void)state;
    const tw_reading readings[] = {TW_READING_COLUMNS, TW_READING_REFERENCE, TW_READING_RAW};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        assert_exports(0, readings[i]);
        assert_exports(300000, readings[i]);
    }
}

static void export_reports_a_failed_write_or_an_unknown_reading(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    tw_bank *bank = open_built(&built);
    assert_int_equal(tw_bank_export(bank, TW_READING_COLUMNS, refuse_bytes, NULL, NULL), TW_ERR_IO);
    assert_int_equal(tw_bank_export(bank, (tw_reading)3, refuse_bytes, NULL, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_bank_export(bank, TW_READING_COLUMNS, NULL, NULL, NULL), TW_ERR_ARGUMENT);
    tw_bank_close(bank);
    free_bank(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_readings_give_known_values),
        cmocka_unit_test(float_matrices_are_row_after_row_in_both_readings),
        cmocka_unit_test(rows_that_do_not_exist_are_refused),
        cmocka_unit_test(dequantising_then_requantising_is_exact),
        cmocka_unit_test(digests_agree_with_libmd),
        cmocka_unit_test(the_backbone_is_the_integers_of_three_sections),
        cmocka_unit_test(export_has_every_tensor_in_each_reading),
        cmocka_unit_test(export_reports_a_failed_write_or_an_unknown_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
