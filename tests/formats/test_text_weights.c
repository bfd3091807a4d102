// Weights that go straight from text into floats: the result is that of strtod(), and of json-c alone.
#include "formats/refusals.h"
#include "formats/weights_checks.h"
#include "support/convert.h"
#include "support/rng.h"
#include "support/tiny_models.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { LONGEST = 2048 };

/// Tries a number at the very end of a text, and with enough after it for the short cut.
static void assert_read_exactly(const char *number)
{
    char text[LONGEST + 64];
    const size_t sizes[] = {strlen(number), (size_t)snprintf(text, sizeof text, "%s,%032d", number, 1)};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const tw_bytes bytes = {(const uint8_t *)text, sizes[i]};
        float value = 0;
        if (tw_read_float(bytes, &value) != strlen(number) || !reads_like_strtod(bytes)) {
            fail_msg("%s was read as %a", number, (double)value);
        }
    }
}

static void edge_cases_equal_strtod(void **state)
{
    (void)state;
    // clang-format off
    static const char *const numbers[] = {
        "0", "-0", "-0.0", "-0e0", "0.0", "0e999999999999999999999", "007", "16777217", "999999999999999999",
        "1e-45", "7e-46", "7.1e-46", "1e-320", "-1e-999999999999999999999", "1E+2", "9.99999999999999999999999",
        "3.4028235e38", "3.4028235677973366e38", "3.4028235677973362e38", "1e309", "1e999999999999999999999",
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        assert_read_exactly(numbers[i]);
    }
}

static float random_float(rng *random)
{
    const uint32_t bits = (uint32_t)rng_between(random, 0, rng_chance(random, 0.2) ? 0x007FFFFF : 0x7F7FFFFE);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return rng_chance(random, 0.5) ? value : (float)rng_uniform(random, 0, 10);
}

static void numbers_near_a_midpoint_equal_strtod(void **state)
{
    (void)state;
    rng random = {1};
    for (int i = 0; i < 40000; i++) {
        const float below = random_float(&random);
        const double midpoint = ((double)below + (double)nextafterf(below, FLT_MAX)) / 2;
        // Half a double's step away, the rounding to a double decides the float. A wider long double holds that point.
        const long double step = (long double)(nextafter(midpoint, DBL_MAX) - midpoint);
        const long double near = (long double)midpoint + step * ((long double)rng_between(&random, 0, 8) - 4) / 2;
        const int digits = (int)rng_between(&random, 1, i % 4 == 0 ? 1000 : 26);
        char text[LONGEST];
        snprintf(text, sizeof text, i % 3 == 0 ? "%.*Le" : "%.*Lf", digits, i % 5 == 0 ? -near : near);
        assert_read_exactly(text);
        text[strcspn(text, "e") - 1] = '1'; // This breaks a tie, however far out it is.
        assert_read_exactly(text);
    }
}

static char *put_random_digits(rng *random, char *at, size_t most)
{
    const size_t count = rng_between(random, 1, most);
    const size_t zeros = rng_chance(random, 0.3) ? rng_between(random, 0, count) : 0;
    for (size_t i = 0; i < count; i++) {
        *at++ = (char)('0' + (i < zeros ? 0 : rng_between(random, 0, 9)));
    }
    return at;
}

static void random_digits_equal_strtod(void **state)
{
    (void)state;
    rng random = {2};
    for (int i = 0; i < 200000; i++) {
        const size_t most = i % 100 == 0 ? 900 : 26;
        char text[LONGEST] = "-";
        char *at = put_random_digits(&random, text + rng_between(&random, 0, 1), i % 3 == 0 ? most : 1);
        at = put_random_digits(&random, stpcpy(at, "."), most);
        if (rng_chance(&random, 0.5)) {
            snprintf(at, 16, "e%d", (int)rng_between(&random, 0, 4 * most) - 2 * (int)most);
        }
        assert_read_exactly(text);
    }
}

static void edited_texts_parse_as_with_json_c_alone(void **state)
{
    (void)state;
    // clang-format off
    static const char *const pieces[] = {
        "", ",", " ", "\n", "\f", "[", "]", "{", "}", ":", "\"", "'", "\\", "-", ".", "e", "0", "-0,", "1e39,", "NaN,",
        "-Infinity,", "null,", "[1],", "100000000000000000000,", "/*\"*/", "//\n", "\"weights\":[7,8.0],",
        "\"weights\":[],", "\"weigh\\u0074s\":[1,2],", "\"weights\\u0000\":[1],", "'weights':[0],",
        "{\"weights\":[3.50]},",
    };
    // clang-format on
    rng random = {3};
    for (int i = 0; i < 60000; i++) {
        char text[512] = "{\"a\":{\"weights\":[1.0,2e0],\"b\":\"\\\"weights\\\":[1]\"},\"weights\" : [ 0.25, -1.5e-3 ,"
                         "0.12345678901234567,3],\"c\":[{\"weights\":[4]},{\"weights\":[]}],\"d\":1}";
        for (size_t edits = rng_between(&random, 0, 3); edits > 0; edits--) {
            char *at = text + rng_between(&random, 0, strlen(text) - 1);
            char rest[sizeof text];
            stpcpy(rest, at + rng_chance(&random, 0.3));
            stpcpy(stpcpy(at, pieces[rng_between(&random, 0, COUNT_OF(pieces) - 1)]), rest);
        }
        const size_t size = i % 8 == 0 ? rng_between(&random, 0, strlen(text)) : strlen(text);
        if (!parses_like_json_c((tw_bytes){(const uint8_t *)text, size})) {
            fail_msg("%.*s", (int)size, text);
        }
    }
}

static void other_lists_named_weights_are_kept_as_written(void **state)
{
    (void)state;
    // A Linear model has no nested models, so these are unknown keys.
    tw_model *model = model_from(
        NEST(FILTER(",'metadata':{'weights':[0.123456789012,2.0,'a']},'config':{'receptive_field':2,'bias':false,"
                    "'condition_dsp':{'weights':[16777217]},'models':[{'weights':[1e-60]}]}")));
    const written file = write_model(model, options_for(TW_FORMAT_NAM, NULL));
    assert_contains((const char *)file.data, "{\"weights\":[0.123456789012,2.0,\"a\"]}");
    assert_contains((const char *)file.data, "{\"weights\":[16777217]},\"models\":[{\"weights\":[1e-60]}]");
    assert_contains((const char *)file.data, "\"weights\":[0.5,-2]");
    free(file.data);
    tw_model_free(model);
}

static void a_bad_weight_is_named_by_its_index(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {FILTER(",'weights':[1,2,1e39,4]"), TW_ERR_INVALID, "weights[2]", "finite"},
        {NEST(FILTER(",'weights':[1,'2']")), TW_ERR_INVALID, "config.submodels[0].model.weights[1]", "a string"},
    };
    assert_refused(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_cases_equal_strtod),
        cmocka_unit_test(numbers_near_a_midpoint_equal_strtod),
        cmocka_unit_test(random_digits_equal_strtod),
        cmocka_unit_test(edited_texts_parse_as_with_json_c_alone),
        cmocka_unit_test(other_lists_named_weights_are_kept_as_written),
        cmocka_unit_test(a_bad_weight_is_named_by_its_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
