// Shortest decimals: known answers, and every kind of float against the C library.
#include "support/rng.h"
#include "support/test.h"
#include "json/decimal.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void known_numbers_have_their_text(void **state)
{
    (void)state;
    static const struct {
        float value;
        const char *text;
    } floats[] = {{0, "0"},
                  {-0.0F, "-0.0"},
                  {1, "1"},
                  {-1200, "-1200"},
                  {0.1F, "0.1"},
                  {0.0001F, "0.0001"},
                  {1e-5F, "1e-5"},
                  {12.375F, "12.375"},
                  {1e10F, "1e10"},
                  {0x1p-149F, "1e-45"},
                  {FLT_MAX, "3.4028235e38"},
                  {0x1p90F, "1.2379401e27"}};
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        const tw_decimal decimal = tw_decimal_of_float(floats[i].value);
        assert_string_equal(decimal.text, floats[i].text);
    }
    static const struct {
        double value;
        const char *text;
    } doubles[] = {
        {48000, "48000.0"}, {0, "0.0"}, {0.1 + 0.2, "0.30000000000000004"}, {5e-324, "5e-324"}, {-1e300, "-1e300"}};
    for (size_t i = 0; i < COUNT_OF(doubles); i++) {
        const tw_decimal decimal = tw_decimal_of_double(doubles[i].value);
        assert_string_equal(decimal.text, doubles[i].text);
    }
}

static int significant_digits(const char *text)
{
    int count = 0;
    int through_last_nonzero = 0;
    for (; *text != '\0' && *text != 'e'; text++) {
        count += *text >= '0' && *text <= '9' && (count > 0 || *text != '0');
        through_last_nonzero = *text >= '1' && *text <= '9' ? count : through_last_nonzero;
    }
    return through_last_nonzero;
}

static void random_numbers_read_back_and_no_shorter_one_does(void **state)
{
    (void)state;
    rng random = {1};
    for (int i = 0; i < 50000; i++) {
        const uint64_t bits = rng_next(&random);
        // Every so often a subnormal, or a power of two, whose neighbours are not equally far.
        const uint32_t masks[] = {0x807FFFFF, 0xFF800000, UINT32_MAX, UINT32_MAX};
        const uint32_t float_bits = (uint32_t)bits & masks[i % 4];
        float single = 0;
        double wide = 0;
        memcpy(&single, &float_bits, sizeof single);
        memcpy(&wide, &bits, sizeof wide);
        if (!isfinite(single) || !isfinite(wide)) {
            continue;
        }
        const tw_decimal of_wide = tw_decimal_of_double(wide);
        const tw_decimal of_single = tw_decimal_of_float(single);
        const float again = (float)strtod(of_single.text, NULL);
        assert_true(strtod(of_wide.text, NULL) == wide);
        assert_memory_equal(&again, &single, sizeof single);
        for (int digits = 1; digits < significant_digits(of_single.text); digits++) {
            char shorter[400];
            snprintf(shorter, sizeof shorter, "%.*e", digits - 1, (double)single);
            assert_true((float)strtod(shorter, NULL) != single);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_numbers_have_their_text),
        cmocka_unit_test(random_numbers_read_back_and_no_shorter_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
