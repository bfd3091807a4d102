// TONE3000's format: its bytes, its three revisions, and damage.
#include "support/convert.h"
#include "support/namb_writer.h"
#include "support/random_model.h"
#include "support/rng.h"
#include "support/spans.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void put_u32(written file, size_t offset, size_t value)
{
    namb_put_u32(&(namb_file){.bytes = file.data}, offset, (uint32_t)value);
}

static written sealed(written file)
{
    put_u32(file, 24, crc32_z(crc32_z(0, file.data, 24), file.data + 28, file.size - 28));
    return file;
}

static written encode(const char *quoted)
{
    tw_model *model = model_from(quoted);
    const written file = write_model(model, options_for(TW_FORMAT_TONE3000, NULL));
    tw_model_free(model);
    return file;
}

/// Like assert_refused(), this frees the file.
static void assert_holds(written file, const char *quoted)
{
    tw_model *expected = model_from(quoted);
    tw_model *found = NULL;
    assert_int_equal(tw_model_load_memory(file.data, file.size, NULL, &found, NULL), TW_OK);
    assert_same_model(expected, found, true);
    free(assert_spans_tile(file));
    tw_model_free(expected);
    tw_model_free(found);
    free(file.data);
}

static void assert_refused(written file, int code, const char *cause)
{
    tw_model *model = NULL;
    tw_error error;
    assert_int_not_equal(tw_model_load_memory(file.data, file.size, NULL, &model, &error), TW_OK);
    assert_contains(error.message, cause);
    assert_int_equal(error.code, code);
    free(file.data);
}

static void a_linear_model_has_these_bytes(void **state)
{
    (void)state;
    const char *model = FILTER(",'metadata':{'input_level_dbu':2}");
    uint8_t expected[100] = {
        'B',         'M',         'A',      'N',         1,    [8] = 100,   [12] = 92, [16] = 2, [20] = 12, // header
        [33] = 5,    4,           2,        [42] = 0xF0, 0xBF, [59] = 0x40, // 0.5.4; rate -1; 2 dBu
        [82] = 8,    [84] = 2,    [89] = 1, 1,                              // 2 taps, mono
        [95] = 0x3F, [99] = 0xC0,                                           // 0.5, -2
    };
    sealed((written){expected, sizeof expected});
    written file = encode(model);
    assert_int_equal(file.size, sizeof expected);
    assert_memory_equal(file.data, expected, sizeof expected);
    collect_bytes(&file, "\xFF\xFF\xFF", 3); // As in a flash image.
    assert_holds(file, model);
}

static void the_earlier_revisions_are_read(void **state)
{
    (void)state;
    enum { ARRAY_AT = 88, KERNEL_AT = ARRAY_AT + 10, LIST_AT = ARRAY_AT + 64 };
    const char *model =
        WAVENET_WITH("'layers':[" ARRAY(",'kernel_size':2") "]},'weights':[1,2,3,4,5,6,7,8,9],'x':null,'y':{");
    written second = encode(model);
    second.data[KERNEL_AT] = 0;
    assert_holds(sealed(second), model);

    written first = encode(model);
    first.data[KERNEL_AT] = 2;
    memmove(first.data + LIST_AT, first.data + LIST_AT + 2, 5);
    first.data[82] = (uint8_t)(first.data[82] - 2);
    put_u32(first, 20, first.data[20] - 2U);
    assert_holds(sealed(first), model);
}

static written with_byte(const char *model, size_t offset, uint8_t value)
{
    const written file = encode(model);
    file.data[offset] = value;
    return sealed(file);
}

static void each_fault_is_named(void **state)
{
    (void)state;
    written file = encode(FILTER(""));
    file.size--;
    assert_refused(file, 1204, "has 99 bytes and needs 100");
    file = encode(FILTER(""));
    file.data[40]++;
    assert_refused(file, 1201, "checksum");
    file = encode(FILTER(""));
    namb_put_f32(&(namb_file){.bytes = file.data}, 96, NAN);
    assert_refused(sealed(file), 1212, "weight 1 is NaN");
    assert_refused(with_byte(FILTER(""), 33, 9), 0, "newer");
    assert_refused(with_byte(FILTER(""), 4, 2), 1203, "version 2 of TONE3000's format");
    assert_refused(with_byte(FILTER(""), 4, 3), 1203, "look for an update");
    assert_refused(with_byte(FILTER(""), 80, 4), 0, "architecture 4");
    assert_refused(with_byte(FILTER(""), 82, 9), 0, "stated size");
    assert_refused(with_byte(FILTER(""), 84, 3), 0, "needs 3 weights, but the file has 2");
    assert_refused(with_byte(WAVENET(""), 85, 1), 0, "post-stack head");
    assert_refused(with_byte(WAVENET(""), 88 + 14, 0), 0, "at least 1");
    assert_refused(with_byte(WAVENET(""), 88 + 66, 11), 0, "activation 11");
}

static void check_span_is_inside(void *context, const tw_span *span)
{
    written *file = context;
    assert_true(span->offset + span->size <= file->size);
}

static void damaged_configs_are_refused_or_convert(void **state)
{
    (void)state;
    size_t tried = 0;
    size_t refused = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        json_object *json = random_model((random_kind)(seed % RANDOM_CONTAINER), seed);
        tw_model *model = load_json(json);
        const tw_write_options options = options_for(TW_FORMAT_TONE3000, NULL);
        written file = {0};
        tw_model_write(model, &options, collect_bytes, &file, NULL);
        rng random = {seed};
        for (int trial = 0; file.size > 0 && trial < 40; trial++, tried++) {
            const size_t at = rng_between(&random, 28, file.data[12] + 256U * file.data[13] - 1);
            const uint8_t before = file.data[at];
            file.data[at] = (uint8_t)rng_between(&random, 0, trial % 2 == 0 ? 3 : 255);
            const tw_load_options loading = {sizeof loading, false, NULL, check_span_is_inside, &file, NULL};
            tw_model *damaged = NULL;
            refused += tw_model_load_memory(sealed(file).data, file.size, &loading, &damaged, NULL) != TW_OK;
            if (damaged != NULL) {
                tw_model_free(converted(damaged, options_for(TW_FORMAT_NAMB, NULL)));
            }
            tw_model_free(damaged);
            file.data[at] = before;
        }
        free(file.data);
        tw_model_free(model);
        json_object_put(json);
    }
    assert_true(tried >= 1000);
    assert_in_range(refused, tried / 10, tried - tried / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_linear_model_has_these_bytes),
        cmocka_unit_test(the_earlier_revisions_are_read),
        cmocka_unit_test(each_fault_is_named),
        cmocka_unit_test(damaged_configs_are_refused_or_convert),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
