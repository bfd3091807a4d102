// The weights-only .namb of pedals.
#include "support/convert.h"
#include "support/spans.h"
#include "support/stock_models.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { FILE_SIZE = 7516, HEADER_SIZE = 32, WEIGHTS = 1871, AT_FLAGS = 6, AT_COUNT = 16, AT_CRC = 24 };

static json_object *stock(const char *name)
{
    const stock_shape *shape = stock_shapes;
    while (strcmp(shape->name, name) != 0) {
        shape++;
    }
    return stock_model(shape, 1);
}

static written pedal_file(void)
{
    json_object *json = stock("A2 lite");
    tw_model *model = load_json(json);
    const written file = write_model(model, options_for(TW_FORMAT_PEDAL_A2, NULL));
    tw_model_free(model);
    json_object_put(json);
    return file;
}

static tw_error load_error(written file, size_t size)
{
    tw_model *model = NULL;
    tw_error error;
    tw_model_load_memory(file.data, size, NULL, &model, &error);
    tw_model_free(model);
    return error;
}

static void the_file_is_a_header_and_the_weights(void **state)
{
    (void)state;
    static const uint8_t header[] = {'B', 'M', 'A', 'N', 1,    0,    3, 0xA2, 0x5C, 0x1D, 0, 0,
                                     32,  0,   0,   0,   0x4F, 0x07, 0, 0,    0,    0,    0, 0};
    const written file = pedal_file();
    assert_int_equal(file.size, FILE_SIZE);
    assert_memory_equal(file.data, header, sizeof header);
    const uint32_t crc = (uint32_t)crc32(crc32(0, file.data, AT_CRC), file.data + AT_CRC + 4, FILE_SIZE - AT_CRC - 4);
    assert_memory_equal(file.data + AT_CRC, &crc, sizeof crc);
    json_object *json = stock("A2 lite");
    for (size_t i = 0; i < WEIGHTS; i++) {
        const float weight =
            (float)json_object_get_double(json_object_array_get_idx(json_object_object_get(json, "weights"), i));
        assert_memory_equal(file.data + HEADER_SIZE + i * sizeof weight, &weight, sizeof weight);
    }
    free(assert_spans_tile(file));
    json_object_put(json);
    free(file.data);
}

static void it_loads_as_a2_lite_with_or_without_flags_and_checksum(void **state)
{
    (void)state;
    json_object *json = stock("A2 lite");
    json_object_object_add(json, "sample_rate", json_object_new_int(48000));
    tw_model *original = load_json(json);
    const written file = pedal_file();
    for (int bare = 0; bare < 2; bare++) {
        warning_log log;
        const tw_load_options options = logging_options(&log);
        tw_model *model = NULL;
        assert_int_equal(tw_model_load_memory(file.data, file.size, &options, &model, NULL), TW_OK);
        assert_int_equal(log.count, 0);
        assert_same_model(original, model, false);
        tw_model_info info = TW_MODEL_INFO_INIT;
        assert_int_equal(tw_model_get_info(model, &info, NULL), TW_OK);
        assert_int_equal(info.format, TW_FORMAT_PEDAL_A2);
        tw_model_free(converted(model, options_for(TW_FORMAT_NAM, NULL)));
        tw_model_free(model);
        memset(file.data + AT_FLAGS, 0, 2);
        memset(file.data + AT_CRC, 0, 4);
    }
    free(file.data);
    tw_model_free(original);
    json_object_put(json);
}

static void damage_and_other_shapes_are_named(void **state)
{
    (void)state;
    const written file = pedal_file();
    assert_contains(load_error(file, 3000).message, "has 3000 bytes and needs 7516");
    file.data[100] ^= 1;
    assert_int_equal(load_error(file, file.size).code, 1201);
    file.data[AT_COUNT]++;
    assert_contains(load_error(file, file.size).message, "use the .nam that it was made from");
    free(file.data);
}

static void assert_not_written(json_object *json, const char *way_out)
{
    tw_model *model = load_json(json);
    const tw_write_options options = options_for(TW_FORMAT_PEDAL_A2, NULL);
    tw_error error;
    assert_int_equal(tw_model_write(model, &options, refuse_bytes, NULL, &error), TW_ERR_UNSUPPORTED);
    assert_contains(error.message, way_out);
    tw_model_free(model);
    json_object_put(json);
}

static json_object *container_of_full_and_lite(void)
{
    char *text = unquote(CONTAINER(SUBMODEL(0.25, "0") "," SUBMODEL(1, "0")));
    json_object *json = json_tokener_parse(text);
    free(text);
    assert_int_equal(json_pointer_set(&json, "/config/submodels/0/model", stock("A2 full")), 0);
    assert_int_equal(json_pointer_set(&json, "/config/submodels/1/model", stock("A2 lite")), 0);
    return json;
}

static void only_a2_lite_at_48_khz_is_written(void **state)
{
    (void)state;
    assert_not_written(stock("A2 full"), "at quality 0");
    assert_not_written(stock("A1 nano"), "use the capture's A2 version");
    assert_not_written(container_of_full_and_lite(), "write it at quality 0.25");

    json_object *json = stock("A2 lite");
    assert_int_equal(json_pointer_set(&json, "/config/layers/0/activation", json_object_new_string("ReLU")), 0);
    assert_not_written(json, "LeakyReLU 0.01");
    json = stock("A2 lite");
    json_object_object_add(json, "sample_rate", json_object_new_int(44100));
    assert_not_written(json, "this model is for 44100 Hz");
}

static void dropped_metadata_is_listed(void **state)
{
    (void)state;
    json_object *json = container_of_full_and_lite();
    json_object_object_add(json, "metadata", json_tokener_parse("{\"name\": \"Amp\", \"loudness\": -9}"));
    tw_model *model = load_json(json);
    warning_log log;
    tw_write_options options = options_for(TW_FORMAT_PEDAL_A2, &log);
    options.quality = 1;
    free(write_model(model, options).data);
    assert_int_equal(log.count, 1);
    assert_contains(log.last.message, "dropped: name, loudness");
    tw_model_free(model);
    json_object_put(json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_is_a_header_and_the_weights),
        cmocka_unit_test(it_loads_as_a2_lite_with_or_without_flags_and_checksum),
        cmocka_unit_test(damage_and_other_shapes_are_named),
        cmocka_unit_test(only_a2_lite_at_48_khz_is_written),
        cmocka_unit_test(dropped_metadata_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
