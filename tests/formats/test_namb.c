// The .namb reader: versions, layouts, the header's rules, and the specification's error codes.
#include "model/model.h"
#include "support/convert.h"
#include "support/namb_writer.h"
#include "support/random_model.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float TAPS[] = {0.5F, -2};

static namb_file quoted_file(int version, int layout, const char *quoted, const float *floats, size_t count)
{
    char *json = unquote(quoted);
    const namb_file file = namb_from_parts(version, layout, json, 0, floats, count);
    free(json);
    return file;
}

#define WEIGHTLESS(more) \
    "{'version':'0.5.4','architecture':'Linear','config':{'receptive_field':2,'bias':false}" more "}"

static namb_file filter_file(int version)
{
    return quoted_file(version, 0, WEIGHTLESS(",'weights':[]"), TAPS, 2);
}

/// Like assert_refused(), this frees the file.
static tw_model *load(namb_file file, warning_log *log)
{
    const tw_load_options options = logging_options(log);
    tw_model *model = NULL;
    tw_error error;
    const tw_status status = tw_model_load_memory(file.bytes, file.size, &options, &model, &error);
    free(file.bytes);
    if (status != TW_OK) {
        fail_msg("%s %s", error.path, error.message);
    }
    return model;
}

static void assert_refused(namb_file file, bool strict, int code, int64_t offset, const char *cause)
{
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.strict = strict;
    tw_model *model = NULL;
    tw_error error;
    assert_int_not_equal(tw_model_load_memory(file.bytes, file.size, &options, &model, &error), TW_OK);
    free(file.bytes);
    assert_contains(error.message, cause);
    assert_int_equal(error.code, code);
    assert_int_equal(error.offset, offset);
}

static namb_file with_byte(int version, size_t offset, uint8_t value)
{
    namb_file file = filter_file(version);
    file.bytes[offset] = value;
    namb_seal(&file);
    return file;
}

static namb_file with_float(namb_file file, size_t offset, float value)
{
    namb_put_f32(&file, offset, value);
    namb_seal(&file);
    return file;
}

static void assert_round_trip(random_kind kind, uint64_t seed, int version, int layout)
{
    json_object *json = random_model(kind, seed);
    tw_model *expected = load_json(json);
    warning_log log;
    tw_model *found = load(namb_from_model(version, layout, json, seed % 5), &log);
    assert_int_equal(found->network.architecture, expected->network.architecture);
    assert_true(tw_model_sample_rate(found) == tw_model_sample_rate(expected));
    assert_int_equal(found->network.weight_count, expected->network.weight_count);
    assert_memory_equal(found->network.weights, expected->network.weights, found->network.weight_count * sizeof(float));
    tw_model_free(found);
    tw_model_free(expected);
    json_object_put(json);
}

static void random_models_read_back_from_every_layout(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        assert_round_trip((random_kind)(seed % RANDOM_KIND_COUNT), seed, 1, 0);
        assert_round_trip((random_kind)(seed % RANDOM_KIND_COUNT), seed, 2, 0);
        assert_round_trip(RANDOM_LSTM, seed, 2, 1);
        assert_round_trip(RANDOM_PLAIN_WAVENET, seed, 2, 2);
    }
}

static void the_gate_major_example_reads_as_the_specification_says(void **state)
{
    (void)state;
    const float stored[39] = {1,  4,  2,  5,  3,  6,  7,  10, 8,  11, 9,  12, 13, 16, 14, 17, 15, 18, 19, 22,
                              20, 23, 21, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39};
    // As the existing encoder writes it: with nulls, and with no input_size.
    const char *json = "{'version':'0.5.4','architecture':'LSTM','weights':[],'sample_rate':null,"
                       "'config':{'layers':[],'in_channels':null,'head':null,'num_layers':1,'hidden_size':2}}";
    warning_log log;
    tw_model *model = load(quoted_file(2, 1, json, stored, COUNT_OF(stored)), &log);
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        assert_true(model->network.weights[i] == (float)(i + 1));
    }
    tw_model_free(model);
}

static void a_file_without_json_is_a1_standard(void **state)
{
    (void)state;
    float *floats = zeroed_samples(13802);
    for (int layout = 0; layout <= 2; layout += 2) {
        warning_log log;
        tw_model *model = load(namb_from_parts(2, layout, "", (size_t)layout, floats, 13802), &log);
        assert_int_equal(model->network.wavenet.arrays[0].channels, 16);
        assert_int_equal(model->network.wavenet.arrays[1].channels, 8);
        tw_model_free(model);
    }
    // The specification's minimal header, with the CRC that its errata give.
    const namb_file minimal = namb_from_parts(2, 0, "", 0, floats, 0);
    assert_memory_equal(minimal.bytes + 24, "\x6F\x24\xA9\x3D", 4);
    assert_refused(minimal, false, 0, -1, "needs 13802 weights, but the file has 0");
    assert_refused(namb_from_parts(2, 2, "", 0, floats, 100), false, 0, -1, "needs 13802 weights");
    free(floats);
}

static void the_header_rate_wins_unless_it_stands_for_unknown(void **state)
{
    (void)state;
    static const struct {
        const char *json;
        float header;
        double expected;
    } cases[] = {
        {WEIGHTLESS(""), 48000, 0},
        {WEIGHTLESS(""), 44100, 44100},
        {WEIGHTLESS(",'sample_rate':48000"), 48000, 48000},
        {WEIGHTLESS(",'sample_rate':96000"), 48000, 48000},
        {WEIGHTLESS(",'sample_rate':44100.001"), 44100.001F, 44100.001},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        warning_log log;
        tw_model *model = load(with_float(quoted_file(2, 0, cases[i].json, TAPS, 2), 64, cases[i].header), &log);
        assert_true(tw_model_sample_rate(model) == cases[i].expected);
        tw_model_free(model);
    }
}

static void assert_loads_with(namb_file file, const char *warning)
{
    warning_log log;
    tw_model *model = load(file, &log);
    assert_memory_equal(model->network.weights, TAPS, sizeof TAPS);
    assert_int_equal(log.count, warning != NULL);
    assert_contains(log.last.message, warning != NULL ? warning : "");
    tw_model_free(model);
}

static void oddities_load_with_a_warning(void **state)
{
    (void)state;
    assert_loads_with(filter_file(1), NULL);
    assert_loads_with(filter_file(2), NULL);
    assert_loads_with(with_byte(1, 7, 0xFF), NULL); // Version 1 has no flags.
    assert_loads_with(with_byte(2, 6, 2), NULL);    // A layout for another architecture.
    assert_loads_with(quoted_file(2, 0, WEIGHTLESS(",'weights':[7,8,9]"), TAPS, 2), NULL);
    assert_loads_with(with_byte(1, 6, 2), "v1 has no layouts");
    assert_loads_with(with_byte(2, 6, 3), "layout 3 is unknown");
    assert_loads_with(with_byte(2, 7, 0x81), "reserved bits");
    assert_loads_with(with_byte(1, 8, 0xFF), "reserved header field");
}

static void v1_without_a_crc_is_deprecated_and_refused_when_strict(void **state)
{
    (void)state;
    namb_file file = filter_file(1);
    namb_put_u32(&file, 24, 0);
    assert_loads_with(file, "deprecated");
    file = filter_file(1);
    namb_put_u32(&file, 24, 0);
    assert_refused(file, true, 1205, 24, "no checksum");
}

static void each_fault_has_its_code(void **state)
{
    (void)state;
    assert_refused(with_byte(2, 0, 'N'), false, 1202, -1, "magic");
    assert_refused(with_byte(2, 4, 3), false, 1203, 4, "version 3");
    assert_refused(with_byte(2, 12, 79), false, 1204, 12, "start at byte 79");
    assert_refused(with_byte(2, 15, 0xFF), false, 1204, 12, "outside");
    assert_refused(with_byte(2, 7, 0), false, 1205, 7, "flags are 0x00");
    assert_refused(with_byte(2, 7, 3), false, 0, 7, "quantised");
    assert_refused(with_byte(2, 81, '?'), false, 0, 81, "malformed");
    assert_refused(with_byte(2, 80, '['), false, 0, 80, "JSON object");
    assert_refused(with_float(filter_file(2), 64, 0), false, 1213, 64, "sample_rate is");
    assert_refused(with_float(filter_file(2), 64, NAN), false, 1213, 64, "sample_rate is");
    assert_refused(with_float(filter_file(2), 72, INFINITY), false, 1213, 72, "output_level_dbu is inf");
    assert_refused(quoted_file(2, 0, WEIGHTLESS(""), TAPS, 1), false, 0, -1, "needs 2 weights");

    namb_file file = filter_file(2);
    const int64_t end = (int64_t)file.size;
    assert_refused(with_float(file, file.size - 4, NAN), false, 1212, end - 4, "weight 1 is NaN");
    file = filter_file(2);
    file.size = 79;
    assert_refused(file, false, 1204, 79, "cut off");
    file = filter_file(2);
    file.size += 3;
    namb_seal(&file);
    assert_refused(file, false, 1204, end, "inside a weight");
    for (int version = 1; version <= 2; version++) {
        file = filter_file(version);
        file.bytes[file.size - 1] ^= 1U;
        assert_refused(file, false, 1201, 24, "damaged");
    }
}

static void assert_cut(namb_file whole, size_t size, int code, const char *needs)
{
    char message[96];
    snprintf(message, sizeof message, "has %zu bytes and needs %s, so it is cut off", size, needs);
    const namb_file cut = {malloc(size), size, whole.weights_offset};
    assert_non_null(cut.bytes);
    memcpy(cut.bytes, whole.bytes, size);
    assert_refused(cut, false, code, (int64_t)size, message);
}

/// The file must have two bytes of padding or more. This frees it.
static void assert_every_cut_is_sized(namb_file file)
{
    char needs[32];
    snprintf(needs, sizeof needs, "%zu", file.size);
    assert_cut(file, file.size - 1, 1201, needs);
    assert_cut(file, file.size - 4, 1201, needs);
    assert_cut(file, file.weights_offset, 1201, needs);
    assert_cut(file, file.weights_offset - 1, 1204, needs);
    snprintf(needs, sizeof needs, "at least %zu", file.weights_offset);
    assert_cut(file, 90, 1204, needs);
    assert_cut(file, 80, 1204, needs);
    free(file.bytes);
}

static void a_cut_off_file_says_how_many_bytes_it_has_and_needs(void **state)
{
    (void)state;
    static const struct {
        random_kind kind;
        int version, layout;
    } cases[] = {{RANDOM_LSTM, 1, 0}, {RANDOM_LSTM, 2, 1}, {RANDOM_PLAIN_WAVENET, 2, 0}, {RANDOM_PLAIN_WAVENET, 2, 2}};
    size_t gated = 0;
    for (size_t seed = 0; seed < 5 * COUNT_OF(cases); seed++) {
        const size_t i = seed % COUNT_OF(cases);
        json_object *json = random_model(cases[i].kind, seed);
        assert_every_cut_is_sized(namb_from_model(cases[i].version, cases[i].layout, json, 2));
        gated += cases[i].layout == 2 && strstr(json_object_to_json_string(json), "\"gated\": true") != NULL;
        json_object_put(json);
    }
    assert_true(gated > 0);
    char *packed = unquote("{'version':'0.7.0','architecture':'SlimmableContainer','weights':'tonewright-packed-1',"
                           "'config':{'submodels':[{'max_value':1,'model':" WEIGHTLESS("") "}]}}");
    assert_every_cut_is_sized(namb_from_parts(2, 0, packed, 2, TAPS, 2));
    free(packed);
}

static void keep_span(void *last, const tw_span *span)
{
    *(tw_span *)last = *span;
}

static tw_span last_span_of(namb_file file, size_t size)
{
    tw_span last = {0};
    const tw_load_options options = {.size = sizeof options, .on_span = keep_span, .context = &last};
    tw_model *model = NULL;
    tw_model_load_memory(file.bytes, size, &options, &model, NULL);
    tw_model_free(model);
    return last;
}

static void a_cut_is_sized_without_a_checksum_and_in_the_last_span(void **state)
{
    (void)state;
    json_object *json = random_model(RANDOM_LSTM, 1);
    namb_file file = namb_from_model(1, 0, json, 2);
    namb_put_u32(&file, 24, 0);
    char needs[32];
    snprintf(needs, sizeof needs, "%zu", file.size);
    assert_cut(file, file.size - 8, 1204, needs);
    assert_cut(file, file.weights_offset, 1204, needs);

    assert_int_equal(last_span_of(file, file.size).missing, 0);
    const tw_span late = last_span_of(file, file.size - 8);
    assert_true(late.offset == file.size - 8 && late.size == 0 && late.missing == 8 && !late.may_miss_more);
    const tw_span early = last_span_of(file, 30);
    assert_true(early.missing == 50 && early.may_miss_more);
    free(file.bytes);
    json_object_put(json);
}

static void damage_that_changes_the_apparent_size_is_not_called_a_cut(void **state)
{
    (void)state;
    namb_file file = filter_file(2);
    file.bytes[80] = 0; // No JSON would mean A1 standard, which is far longer.
    assert_refused(file, false, 1201, 24, "checksum");
    file = filter_file(2);
    namb_put_u32(&file, 12, (uint32_t)file.weights_offset + 4);
    assert_refused(file, false, 1201, 24, "checksum");
}

static void no_damage_to_a_v2_file_goes_unnoticed(void **state)
{
    (void)state;
    const namb_file file = filter_file(2);
    tw_model *model = NULL;
    for (size_t i = 0; i < file.size; i++) {
        assert_int_not_equal(tw_model_load_memory(file.bytes, i, NULL, &model, NULL), TW_OK);
        for (unsigned bit = 0; bit < 8; bit++) {
            file.bytes[i] ^= (uint8_t)(1U << bit);
            assert_int_not_equal(tw_model_load_memory(file.bytes, file.size, NULL, &model, NULL), TW_OK);
            file.bytes[i] ^= (uint8_t)(1U << bit);
        }
    }
    free(file.bytes);
}

static void record_span_name(void *context, const tw_span *span)
{
    collect_bytes(context, span->name, strlen(span->name));
    collect_bytes(context, " ", 1);
}

static void assert_spans_end_with(namb_file file, const char *ending)
{
    written names = {0};
    const tw_load_options options = {sizeof options, false, NULL, record_span_name, &names, NULL};
    tw_model *model = NULL;
    assert_int_not_equal(tw_model_load_memory(file.bytes, file.size, &options, &model, NULL), TW_OK);
    assert_true(names.size >= strlen(ending));
    assert_string_equal((const char *)names.data + names.size - strlen(ending), ending);
    free(names.data);
    free(file.bytes);
}

static void a_damaged_file_has_spans_as_far_as_it_parses(void **state)
{
    (void)state;
    namb_file file = filter_file(2);
    file.size = 7;
    assert_spans_end_with(file, "file header magic version layout_type missing ");
    file = filter_file(2);
    file.size--;
    assert_spans_end_with(file, "output_level_dbu reserved json weights taps.weight missing ");
}

static void the_header_levels_win_unless_they_stand_for_unknown(void **state)
{
    (void)state;
    warning_log log;
    tw_model *model = load(with_float(filter_file(2), 68, 18.3F), &log);
    tw_model_info info = TW_MODEL_INFO_INIT;
    tw_model_get_info(model, &info, NULL);
    assert_true(info.input_level_dbu == 18.3 && isnan(info.output_level_dbu));
    assert_string_equal(info.metadata_json, "{\"input_level_dbu\":18.3}");
    tw_size_info played = TW_SIZE_INFO_INIT;
    assert_int_equal(tw_model_get_size(model, 1, &played, NULL), TW_OK);
    assert_true(played.input_level_dbu == 18.3 && isnan(played.output_level_dbu));
    tw_model_free(model);
}

static void the_interleaved_example_reads_as_the_specification_says(void **state)
{
    (void)state;
    // Its six outputs and three taps, with the six inputs that a real layer then has.
    const char *json = "{'version':'0.5.4','architecture':'WaveNet','config':{'head_scale':1,'layers':[{'input_size':1,"
                       "'condition_size':1,'channels':6,'kernel_size':3,'dilations':[1],'activation':'Tanh',"
                       "'head_size':1,'head_bias':false}]}}";
    enum { RECHANNEL = 6, PADDED = 2 * 3 * 6 * 4, COUNT = RECHANNEL + PADDED + 6 + 6 + 36 + 6 + 6 + 1 };
    float stored[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        stored[i] = (float)i - RECHANNEL;
    }
    warning_log log;
    tw_model *model = load(quoted_file(2, 2, json, stored, COUNT), &log);
    const float *conv = model->network.weights + RECHANNEL; // [output][input][tap]
    assert_true(conv[0] == 0 && conv[18] == 1 && conv[3] == 4 && conv[1] == 24);
    assert_true(conv[72] == 72 && conv[90] == 73 && conv[75] == 76); // Outputs 4 and 5, beside two lanes of padding.
    assert_true(conv[108] == PADDED);
    tw_model_free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_models_read_back_from_every_layout),
        cmocka_unit_test(the_gate_major_example_reads_as_the_specification_says),
        cmocka_unit_test(a_file_without_json_is_a1_standard),
        cmocka_unit_test(the_header_rate_wins_unless_it_stands_for_unknown),
        cmocka_unit_test(oddities_load_with_a_warning),
        cmocka_unit_test(v1_without_a_crc_is_deprecated_and_refused_when_strict),
        cmocka_unit_test(each_fault_has_its_code),
        cmocka_unit_test(a_cut_off_file_says_how_many_bytes_it_has_and_needs),
        cmocka_unit_test(a_cut_is_sized_without_a_checksum_and_in_the_last_span),
        cmocka_unit_test(damage_that_changes_the_apparent_size_is_not_called_a_cut),
        cmocka_unit_test(no_damage_to_a_v2_file_goes_unnoticed),
        cmocka_unit_test(a_damaged_file_has_spans_as_far_as_it_parses),
        cmocka_unit_test(the_header_levels_win_unless_they_stand_for_unknown),
        cmocka_unit_test(the_interleaved_example_reads_as_the_specification_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
